package jsontree

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"tumbledown/sim/geom"
)

// The text is scanned before it is parsed, and the two must agree on where its strings and comments are.
func TestAMistypedTextIsReadOrRefusedOnOneOfItsLines(t *testing.T) {
	const good = "// {\n{\"a\": [1, -2.5, \"}\\\"\"], /* \" [\n */ \"b\": {\"c\": true,},\n}\n"
	slips := []string{"", "{", "}", "[", "]", `"`, `\`, "/", "*", ",", ":", "\n", "x", "“"}
	random := geom.Random(1)
	pick := func(count int) int { return int(random.Between(0, float32(count))) % count }
	for range 20_000 {
		text := []rune(good)
		for range 1 + pick(2) {
			at := pick(len(text))
			text = []rune(string(text[:at]) + slips[pick(len(slips))] + string(text[at+pick(2):]))
		}
		source := Source{File: "f", Line: 1, Text: []byte(string(text))}
		v, err := Parse(source)
		if _, refused := hujson.Parse([]byte(string(text) + "\n")); (err == nil) != (refused == nil) {
			t.Fatalf("%q gave %v, and the parser alone %v", source.Text, err, refused)
		}
		wantPlaced(t, source, err)
		if err == nil {
			wantAsTheLibraryReads(t, source, v)
		}
		var series []string
		for item, err := range Series(source) {
			wantPlaced(t, source, err)
			if err == nil {
				series = append(series, item.Raw())
			}
		}
		if err == nil && v.Kind == Object && (len(series) != 1 || series[0] != v.Raw()) {
			t.Fatalf("%q is %s, and as a series %v", source.Text, v.Raw(), series)
		}
	}
}

// wantAsTheLibraryReads compares every key, literal and line, of the tree and of the text skimmed.
func wantAsTheLibraryReads(t *testing.T, source Source, parsed *Value) {
	t.Helper()
	var same func(got *Value, want hujson.Value, offset int) bool
	same = func(got *Value, want hujson.Value, offset int) bool {
		items := got.Open().Items
		ok := got.Place().Line == 1+bytes.Count(source.Text[:offset], []byte("\n"))
		switch want := want.Value.(type) {
		case *hujson.Object:
			ok = ok && got.Kind == Object && len(items) == len(want.Members)
			for i, member := range want.Members {
				key := member.Name.Value.(hujson.Literal).String()
				ok = ok && items[i].Key == key && same(&items[i], member.Value, member.Name.StartOffset)
			}
		case *hujson.Array:
			ok = ok && got.Kind == List && len(items) == len(want.Elements)
			for i, element := range want.Elements {
				ok = ok && same(&items[i], element, element.StartOffset)
			}
		case hujson.Literal:
			ok = ok && got.Text == want.String()
		}
		return ok
	}
	want, _ := hujson.Parse([]byte(string(source.Text) + "\n"))
	skimmed, _ := Skim(source)
	if !same(parsed, want, want.StartOffset) || !same(skimmed, want, want.StartOffset) {
		t.Fatalf("%q is parsed as %s, and skimmed as %s", source.Text, parsed.Raw(), skimmed.Raw())
	}
}

func TestSkimmingBuildsNoTree(t *testing.T) {
	text := "[" + strings.Repeat(`{"a": [0, 0, 0], "b": "c"},`, 10_000)
	for _, ending := range []string{"]", "x]"} {
		source := Source{Text: []byte(text + ending)}
		// For a mistake, the library reads the lists and objects that are open there.
		most := map[string]float64{"]": 20, "x]": 10_100}[ending]
		if got := testing.AllocsPerRun(1, func() { _, _ = Skim(source) }); got > most {
			t.Errorf("ending in %s, it allocates %v times, want at most %v", ending, got, most)
		}
	}
}

func wantPlaced(t *testing.T, source Source, err error) {
	t.Helper()
	if err == nil {
		return
	}
	var line int
	_, _ = fmt.Sscanf(err.Error(), "f:%d:", &line)
	if line < 1 || line > 1+strings.Count(string(source.Text), "\n") || strings.Contains(err.Error(), "\n") {
		t.Fatalf("%q gave %q", source.Text, err)
	}
}
