package jsontree

import (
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
		var series []string
		for item, err := range Series(source) {
			if wantPlaced(t, source, err); err == nil {
				series = append(series, item.Raw())
			}
		}
		if err == nil && v.Kind == Object && (len(series) != 1 || series[0] != v.Raw()) {
			t.Fatalf("%q is %s, and as a series %v", source.Text, v.Raw(), series)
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
