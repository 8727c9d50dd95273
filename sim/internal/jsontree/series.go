package jsontree

import (
	"bytes"
	"iter"
)

// Series yields the objects of a source one by one, so that a long one is never held whole. They may stand one to a
// line or over several, with or without commas between them, and in one list or none. It ends at its first error.
func Series(source Source) iter.Seq2[*Value, error] {
	return func(yield func(*Value, error) bool) {
		r, text := newReader(source), source.Text
		if offset := notText(text); offset >= 0 {
			yield(nil, r.at(offset).Errorf("%w", errNotUTF8))
			return
		}
		give := func(start, end int) bool {
			v, err := Parse(Source{File: source.File, Line: r.at(start).Line, Text: text[start:end]})
			if err == nil && v.Kind != Object {
				err = v.Want("an object, in { }")
			}
			return yield(v, err) && err == nil
		}
		// What is no whole object is explained by the rest of its line, and not by all the lines that it swallows.
		refuse := func(start int) {
			line, _, _ := bytes.Cut(text[start:], []byte("\n"))
			give(start, start+len(line))
		}
		depth, start, list, begun := 0, 0, -1, false
		for offset, mark := range marks(text) {
			switch {
			case depth == 0 && mark == '{':
				depth, start = 1, offset
			case depth > 0 && opens(mark):
				depth++
			case depth > 0 && closes(mark):
				if depth--; depth == 0 && !give(start, offset+1) {
					return
				}
			case depth > 0 || mark == ',':
			case mark == '[' && !begun:
				list = offset
			case mark == ']' && list >= 0:
				list = -1
			default:
				refuse(offset)
				return
			}
			begun = true
		}
		if depth > 0 {
			refuse(start)
		} else if list >= 0 {
			yield(nil, r.at(len(bytes.TrimRight(text, " \t\r\n"))).Errorf("not valid JSON: it ends before its list is closed"))
		}
	}
}
