package jsontree

import (
	"bytes"
	"iter"
)

// Series yields the objects of a source one by one, so that a long one is never held whole. They may stand one to a
// line or over several, with or without commas between them, and in one list or none. It ends at its first error.
func Series(source Source) iter.Seq2[*Value, error] {
	return func(yield func(*Value, error) bool) {
		text := source.Text
		if offset := notText(text); offset >= 0 {
			yield(nil, source.At(offset).Wrap(errNotUTF8))
			return
		}
		passed := 0 // The source moves on, so that no line is counted twice.
		for start, end := range pieces(text) {
			place := source.At(start - passed)
			source = Source{File: place.File, Line: place.Line, Text: text[start:]}
			passed = start
			if start == end {
				yield(nil, place.Errorf("not valid JSON: it ends before its list is closed"))
				return
			}
			v, err := Parse(Source{File: place.File, Line: place.Line, Text: text[start:end]})
			if err == nil && v.Kind != Object {
				err = v.Want("an object, in { }")
			}
			if !yield(v, err) || err != nil {
				return
			}
		}
	}
}

// pieces yields where each object of a series starts and ends. At anything else it yields the rest of that line and
// stops, since an object that is not closed would swallow the lines after it. A list that is not closed ends in an
// empty piece.
func pieces(text []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		restOfLine := func(start int) {
			line, _, _ := bytes.Cut(text[start:], []byte("\n"))
			yield(start, start+len(line))
		}
		var depth, start int
		last := -1
		inList := false
		for offset, mark := range marks(text) {
			switch {
			case depth == 0 && mark == '{':
				depth = 1
				start = offset
			case depth > 0 && opens(mark):
				depth++
			case depth > 0 && closes(mark):
				depth--
				if depth == 0 && !yield(start, offset+1) {
					return
				}
			case depth > 0 || mark == ',':
			case mark == '[' && last < 0, mark == ']' && inList:
				inList = !inList
			default:
				restOfLine(offset)
				return
			}
			last = offset
		}
		if depth > 0 {
			restOfLine(start)
		} else if inList {
			yield(last, last)
		}
	}
}
