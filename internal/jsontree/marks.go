package jsontree

import (
	"bytes"
	"iter"
	"strings"
	"unsafe"
)

// marks yields each byte of text that is no space and in no comment, with its offset.
// Of a string, it yields the opening quote.
func marks(text []byte) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		for i := 0; i < len(text); i++ {
			switch mark, rest := text[i], text[i+1:]; {
			case mark == ' ' || mark == '\t' || mark == '\r' || mark == '\n':
			case mark == '/' && bytes.HasPrefix(rest, []byte("/")):
				comment, _, _ := bytes.Cut(rest, []byte("\n"))
				i += len(comment)
			case mark == '/' && bytes.HasPrefix(rest, []byte("*")):
				comment, _, closed := bytes.Cut(rest[1:], []byte("*/"))
				if !closed && !yield(i, mark) { // It is no comment, but a mistake.
					return
				}
				i += len(comment) + 3
			case !yield(i, mark):
				return
			case mark == '"':
				i += stringLength(view(rest)) + 1
			}
		}
	}
}

// stringLength returns how many bytes come before the quote that ends a string,
// or if that is missing, before the line's end.
func stringLength(rest string) (length int) {
	// Searching is far faster than stepping, and a buffer in a model is a string of megabytes.
	if text, _, _ := strings.Cut(rest, `"`); !strings.Contains(text, `\`) && !strings.Contains(text, "\n") {
		return len(text)
	}
	for ; length < len(rest) && rest[length] != '"' && rest[length] != '\n'; length++ {
		if rest[length] == '\\' {
			length++
		}
	}
	return min(length, len(rest))
}

// view returns bytes as a string without a copy. They must not change while it is in use.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

func opens(mark byte) bool  { return mark == '{' || mark == '[' }
func closes(mark byte) bool { return mark == '}' || mark == ']' }

// Blank reports whether text holds nothing but spaces and comments.
func Blank(text []byte) bool {
	for range marks(text) {
		return false
	}
	return true
}
