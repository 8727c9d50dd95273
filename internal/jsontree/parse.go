// Package jsontree is the one reader of JSON as people type it, with comments and trailing commas.
//
// [Parse], [Skim] and [Series] give a tree whose every value can say where it stands in its file. [Set], [Remove] and
// [Merge] change values in a text, and leave every other byte as it was. [Decodable] and [FindFault] serve a format
// that encoding/json decodes into structs. Of the project, it imports only package problem.
package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"tumbledown/internal/problem"
)

// The limits, which are held before anything is parsed.
const (
	MaxDepth = 64      // of lists and objects
	MaxItems = 100_000 // in one of them
)

// ErrTooLong is the cause when a list or an object is past [MaxItems].
var ErrTooLong = fmt.Errorf("this list or object has more than %d items", MaxItems)

// Source is a piece of JSON in UTF-8, and where it begins.
type Source struct {
	File string // empty for text that comes from no file: its errors name no place
	Line int    // from 1; 0 if the file has no lines
	Text []byte

	inString bool // of the file, so all of it stands on one line
}

func (s Source) hasLines() bool { return s.Line > 0 && !s.inString }

// At returns where a byte of the text stands.
func (s Source) At(offset int) problem.Place {
	place := problem.Place{File: s.File, Line: s.Line}
	if s.hasLines() {
		place.Line += bytes.Count(s.Text[:offset], []byte("\n"))
	}
	return place
}

// Parse reads the one value in source.
func Parse(source Source) (*Value, error) {
	root, err := Skim(source)
	if err == nil {
		root.readAll()
	}
	return root, err
}

// Skim is [Parse] for a source that may be large, as a tree takes up to 40 times the room of its text. It finds the
// same errors, but leaves the Items of lists and objects nil. The methods of [Value] read them anew at each call.
func Skim(source Source) (*Value, error) {
	if offset, err := survey(source.Text); err != nil {
		return nil, source.At(offset).Wrap(err)
	}
	plain := standardize(source.Text)
	if !json.Valid(plain) {
		offset, cause := explain(source.Text, plain)
		return nil, source.At(offset).Errorf("not valid JSON: %s", cause)
	}
	if !source.hasLines() {
		plain = bytes.ReplaceAll(plain, []byte("\n"), []byte(" "))
	}
	return rootOf(plain, source.At(0)), nil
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
			end = min(end+stringLength(view(text[end:]))+1, len(text))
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
			in := &open[depth-1]
			if in.commas == MaxItems {
				return in.offset, ErrTooLong
			}
			if mark == ',' {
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
