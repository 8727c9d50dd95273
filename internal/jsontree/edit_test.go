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
