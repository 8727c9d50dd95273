// Package jsontree reads JSON as people type it, with comments and trailing commas, into a tree
// whose every value can say where it stands in its file. It imports nothing from the project.
package jsontree

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// The limits, which are held before anything is parsed: the parser's recursion has none, and its tree is far larger than the text.
const (
	MaxDepth = 64      // of lists and objects
	MaxItems = 100_000 // in one of them
)

// ErrTooLong is the cause when a list or an object is past [MaxItems].
var ErrTooLong = fmt.Errorf("this list or object has more than %d items", MaxItems)

// Place is where something stands in a file.
type Place struct {
	File string // empty for text that comes from no file: its errors name no place
	Line int    // from 1; 0 if the file has no lines
}

// String returns FILE:LINE, or as much of that as is known.
func (p Place) String() string {
	if p.File == "" || p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Errorf returns an error that begins with the place.
func (p Place) Errorf(format string, args ...any) error {
	if p.File == "" {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%v: %w", p, fmt.Errorf(format, args...))
}

// Source is a piece of JSON, and the [Place] where it begins.
type Source struct {
	File string
	Line int
	Text []byte
}

// Parse reads the one value in source.
func Parse(source Source) (*Value, error) { return newReader(source).parse() }

// reader finds the lines of a source's offsets, which must come in order.
type reader struct {
	text    []byte
	file    *string // which all values share
	line    int
	offset  int
	inPlace bool // all of the text stands on one line of the file
}

func newReader(source Source) *reader {
	return &reader{text: source.Text, file: &source.File, line: source.Line, inPlace: source.Line == 0}
}

func (r *reader) at(offset int) Place {
	if !r.inPlace {
		r.line, r.offset = r.line+bytes.Count(r.text[r.offset:offset], []byte("\n")), offset
	}
	return Place{*r.file, r.line}
}

func (r *reader) parse() (*Value, error) {
	if offset, err := survey(r.text); err != nil {
		return nil, r.at(offset).Errorf("%w", err)
	}
	// hujson wants even the last comment to end in a newline.
	parsed, err := hujson.Parse(append(r.text[:len(r.text):len(r.text)], '\n'))
	if err != nil {
		offset, cause := explain(r.text, err)
		return nil, r.at(offset).Errorf("not valid JSON: %s", cause)
	}
	root := &Value{}
	r.convert(root, &parsed, parsed.StartOffset)
	return root, nil
}

var errNotUTF8 = errors.New("this text is not UTF-8; save the file as UTF-8")

// survey returns where text is not UTF-8 or passes a limit, and the cause.
func survey(text []byte) (offset int, err error) {
	if offset := notText(text); offset >= 0 {
		return offset, errNotUTF8
	}
	var open [MaxDepth]struct{ offset, commas int }
	depth := 0
	for offset, mark := range marks(text) {
		if closes(mark) {
			depth = max(depth-1, 0)
			continue
		}
		if depth > 0 {
			if in := &open[depth-1]; in.commas == MaxItems {
				return in.offset, ErrTooLong
			} else if mark == ',' {
				in.commas++
			}
		}
		if opens(mark) {
			if depth == MaxDepth {
				return offset, fmt.Errorf("JSON is nested more than %d deep", MaxDepth)
			}
			open[depth].offset, open[depth].commas = offset, 0
			depth++
		}
	}
	return 0, nil
}

// notText returns the offset of the first byte that is not UTF-8, or is zero as in UTF-16, or −1.
func notText(text []byte) int {
	for offset := 0; offset < len(text); {
		r, size := utf8.DecodeRune(text[offset:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return offset
		}
		offset += size
	}
	return -1
}

// convert fills v, which stands at an offset: a member's is that of its key.
func (r *reader) convert(v *Value, from *hujson.Value, offset int) {
	v.file, v.line = r.file, int32(r.at(offset).Line)
	switch from := from.Value.(type) {
	case *hujson.Object:
		v.Kind, v.Items = Object, make([]Value, len(from.Members))
		for i := range from.Members {
			member := &from.Members[i]
			v.Items[i].Key = member.Name.Value.(hujson.Literal).String()
			r.convert(&v.Items[i], &member.Value, member.Name.StartOffset)
		}
	case *hujson.Array:
		v.Kind, v.Items = List, make([]Value, len(from.Elements))
		for i := range from.Elements {
			r.convert(&v.Items[i], &from.Elements[i], from.Elements[i].StartOffset)
		}
	case hujson.Literal:
		v.Kind, v.Text = Kind(from.Kind()), from.String()
		if v.Kind == 'f' {
			v.Kind = Bool
		}
	}
	from.Value = nil // so that the two trees are not held whole at once
}
