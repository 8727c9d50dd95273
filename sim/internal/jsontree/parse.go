// Package jsontree reads JSON as people type it, with comments and trailing
// commas, into a tree whose every value can say where it stands in its file.
package jsontree

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// MaxDepth is how deep lists and objects may nest.
const MaxDepth = 64

// Source is a piece of JSON and where it comes from.
type Source struct {
	File string // empty for text that comes from no file: its errors name no place
	Line int    // of the text's start in its file, from 1; 0 if the file has no lines
	Text []byte
}

// Parse reads the one value in source.
func Parse(source Source) (*Value, error) {
	if offset := tooDeep(source.Text); offset >= 0 {
		return nil, source.errorAt(offset, fmt.Errorf("JSON is nested more than %d deep", MaxDepth))
	}
	// hujson wants even the last comment to end in a newline.
	parsed, err := hujson.Parse(append(bytes.Clone(source.Text), '\n'))
	if err != nil {
		var line int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &line) // Its errors give their place only as text.
		lines := 1 + bytes.Count(bytes.TrimSpace(source.Text), []byte("\n"))
		return nil, source.errorOn(min(line, lines)-1, fmt.Errorf("not valid JSON: %w", errors.Unwrap(err)))
	}
	root := &Value{}
	return root, root.convert(&source, &parsed)
}

// Blank reports whether text holds nothing but spaces and comments.
func Blank(text []byte) bool { return hujson.Extra(append(bytes.Clone(text), '\n')).IsValid() }

// tooDeep returns the offset at which text passes MaxDepth, or -1.
// It runs before the parser, whose recursion has no limit.
func tooDeep(text []byte) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case bytes.HasPrefix(rest, []byte("//")):
			comment, _, _ := bytes.Cut(rest, []byte("\n"))
			i += len(comment)
		case bytes.HasPrefix(rest, []byte("/*")):
			comment, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			i += len(comment) + 3
		case rest[0] == '[' || rest[0] == '{':
			if depth++; depth > MaxDepth {
				return i
			}
		case rest[0] == ']' || rest[0] == '}':
			depth--
		}
	}
	return -1
}

func (v *Value) convert(source *Source, from *hujson.Value) error {
	v.source, v.offset = source, from.StartOffset
	switch from := from.Value.(type) {
	case *hujson.Object:
		v.Kind, v.Items = Object, make([]Value, len(from.Members))
		for i := range from.Members {
			if err := v.Items[i].convert(source, &from.Members[i].Value); err != nil {
				return err
			}
			name := &from.Members[i].Name
			v.Items[i].Key, v.Items[i].offset = name.Value.(hujson.Literal).String(), name.StartOffset
		}
	case *hujson.Array:
		v.Kind, v.Items = List, make([]Value, len(from.Elements))
		for i := range from.Elements {
			if err := v.Items[i].convert(source, &from.Elements[i]); err != nil {
				return err
			}
		}
	case hujson.Literal:
		if !utf8.Valid(from) {
			return v.Errorf("this text is not UTF-8; save the file as UTF-8")
		}
		v.Kind, v.Text = Kind(from.Kind()), from.String()
		if v.Kind == 'f' {
			v.Kind = Bool
		}
	}
	return nil
}

func (s *Source) errorAt(offset int, cause error) error {
	return s.errorOn(bytes.Count(s.Text[:offset], []byte("\n")), cause)
}

func (s *Source) errorOn(linesIn int, cause error) error {
	switch {
	case s.File == "":
		return cause
	case s.Line == 0:
		return fmt.Errorf("%s: %w", s.File, cause)
	}
	return fmt.Errorf("%s:%d: %w", s.File, s.Line+linesIn, cause)
}
