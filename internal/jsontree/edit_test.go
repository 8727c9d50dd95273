package jsontree

import (
	"strings"
	"testing"
)

func TestSetKeepsTheWritersLayout(t *testing.T) {
	for _, c := range []struct{ text, path, want string }{
		{`{"A": /* old */ 1 , "b": 2,}`, "a", `{"A": /* old */ 7 , "b": 2,}`},
		{`{}`, "a.b", `{"a": {"b": 7}}`},
		{`{"a": null}`, "a.b", `{"a": {"b": 7}}`},
		{`{"a": [1]}`, "a.5", `{"a": [1, 7]}`},
		{`{"a": 1, "A": 2}`, "A", `{"a": 1, "A": 7}`},
		{`{"prefab": 1}`, "name", `{"name": 7, "prefab": 1}`},
		{`{"position": 1, "components": 2}`, "scale", `{"position": 1, "scale": 7, "components": 2}`},
		{"{\n\t\"a\": 1 // one\n}", "b", "{\n\t\"a\": 1, // one\n\t\"b\": 7\n}"},
		{"{\n  \"a\": 1, // one\n}", "b", "{\n  \"a\": 1, // one\n  \"b\": 7,\n}"},
		{"{\"a\": 1 // one\n}", "b", "{\"a\": 1, // one\n \"b\": 7\n}"},
		{"{\n  // all\n  \"entities\": []\n} // end",
			"configs", "{\n  \"configs\": 7,\n  // all\n  \"entities\": []\n} // end"},
	} {
		if got := Set(c.text, strings.Split(c.path, "."), "7"); got != c.want {
			t.Errorf("setting %s in %q gave %q, want %q", c.path, c.text, got, c.want)
		}
	}
}

func TestRemoveTakesWhatItEmptiesButNoComment(t *testing.T) {
	for _, c := range []struct{ text, path, want string }{
		{`{"a": 1, "b": 2}`, "a", `{"b": 2}`},
		{`{"a": 1, "b": 2}`, "B", `{"a": 1}`},
		{`{"a": 1}`, "b.c", `{"a": 1}`},
		{`{"a": {"b": [1]}, "c": 2}`, "a.b.0", `{"c": 2}`},
		{"{\n  // why\n  \"a\": 1,\n  \"b\": 2\n}", "a", "{\n  // why\n  \"b\": 2\n}"},
		{"{\"a\": {\n  // why\n  \"b\": 1}}", "a.b", "{\"a\": {\n  // why\n  }}"},
	} {
		if got := Remove(c.text, strings.Split(c.path, "."), 0); got != c.want {
			t.Errorf("removing %s from %q gave %q, want %q", c.path, c.text, got, c.want)
		}
	}
}

func TestMergeMakesOnlyTheChange(t *testing.T) {
	const before = `{"a": 1, "map": {"x": 1, "Y": 1}}`
	for _, c := range []struct{ text, after, want string }{
		{`{"a": 5, /* mine */ "b": 2, "map": {}}`, `{"a": 1, "map": {}}`, `{"a": 5, /* mine */ "b": 2, "map": {}}`},
		{`{"a": 1, "A": 1.0,} // end`, `{"a": 2}`, `{"a": 2, "A": 2,} // end`},
		{"{\"a\": 1 // one\n}", "{\"a\": 1,\n\"b\": 2\n}", "{\"a\": 1, // one\n\"b\": 2\n}"},
		{`{}`, "{\n\t\"a\": 1\n}", "{\n\t\"a\": 1\n}"},
		{`{"map": {"Y": 1}}`, `{"map": {"Y": 1, "y": 2}}`, `{"map": {"Y": 1, "y": 2}}`},
		{"{\"map\": {\n// why\n\"X\": 1,\n\"Y\": 1}}", `{"map": {"Y": 1}}`, "{\"map\": {\n// why\n\"Y\": 1}}"},
		{`{"map": null}`, `{"map": {"x": 2}}`, `{"map": {"x": 2}}`},
	} {
		if got := Merge(c.text, before, c.after); got != c.want {
			t.Errorf("merging %q into %q gave %q, want %q", c.after, c.text, got, c.want)
		}
	}
}

func TestReplaceStringsLeavesKeysAndComments(t *testing.T) {
	const text = `{"a": ["\u0061", 1, {"b": "a"}], /* "a" */ "c": "d",} // "a"`
	got := ReplaceStrings(text, func(at Path, s string) string {
		return strings.ReplaceAll(s, "a", strings.Join(at, `"`))
	})
	if want := `{"a": ["a\"0", 1, {"b": "a\"2\"b"}], /* "a" */ "c": "d",} // "a"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnEditLeavesWhatIsNotJSON(t *testing.T) {
	for _, text := range []string{"", `{"a": [1`, `{"a": 1} 2`} {
		path := Path{"a"}
		if Set(text, path, "7") != text || Remove(text, path, 0) != text || Spaced(text) != text ||
			Get(text, path) != "" {
			t.Errorf("%q was changed", text)
		}
	}
}
