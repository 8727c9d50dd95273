// Package jsontree reads JSON as people type it, with comments and trailing commas, into a tree
// whose every value can say where it stands in its file. It imports nothing from the project.
package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
	"unsafe"
)

// The limits, which are held before anything is parsed.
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

// Skim is [Parse] for a source that may be large, as a tree takes up to 40 times the room of its text. It finds the
// same errors, but leaves the Items of lists and objects nil. The methods of [Value] read them anew at each call.
func Skim(source Source) (*Value, error) { return newReader(source).skim() }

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
		r.line = r.line + bytes.Count(r.text[r.offset:offset], []byte("\n"))
		r.offset = offset
	}
	return Place{*r.file, r.line}
}

func (r *reader) parse() (*Value, error) {
	root, err := r.skim()
	if err == nil {
		root.readAll()
	}
	return root, err
}

func (r *reader) skim() (*Value, error) {
	if offset, err := survey(r.text); err != nil {
		return nil, r.at(offset).Errorf("%w", err)
	}
	plain := standardize(r.text)
	if !json.Valid(plain) {
		offset, cause := explain(r.text, plain)
		return nil, r.at(offset).Errorf("not valid JSON: %s", cause)
	}
	if r.inPlace {
		plain = bytes.ReplaceAll(plain, []byte("\n"), []byte(" "))
	}
	c := cursor{rest: unsafe.String(&plain[0], len(plain)), line: int32(r.line)} // Nothing else has these bytes.
	c.skipToValue()
	root := &Value{file: r.file, line: c.line}
	c.read(root)
	return root, nil
}

// standardize returns a copy of text with spaces in place of its comments and trailing commas.
func standardize(text []byte) []byte {
	plain := bytes.Clone(text)
	end := 0
	var last, beforeLast byte
	for offset, mark := range marks(text) {
		blank(plain[end:offset])
		if closes(mark) && last == ',' && !opens(beforeLast) {
			plain[end-1] = ' '
		}
		beforeLast = last
		last = mark
		end = offset + 1
		if mark == '"' {
			end = min(end+stringLength(text[end:])+1, len(text))
		}
	}
	blank(plain[end:])
	return plain
}

// blank turns all but the line ends into spaces.
func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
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
			open[depth].offset = offset
			open[depth].commas = 0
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
