package jsontree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// explain returns where the parser's error is in text, and its cause in the terms of somebody who has typed it.
func explain(text []byte, err error) (offset int, cause string) {
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column) // Its errors give their place only as text.
	for range line - 1 {
		skipped, _, _ := bytes.Cut(text[min(offset, len(text)):], []byte("\n"))
		offset += len(skipped) + 1
	}
	offset = min(offset+max(column-1, 0), len(bytes.TrimRight(text, " \t\r\n")))
	next, _ := utf8.DecodeRune(text[offset:])
	cause = errors.Unwrap(err).Error()
	word, isWord := strings.CutPrefix(cause, "invalid literal: ")
	switch {
	case Blank(text):
		return 0, "there is nothing in it"
	case errors.Is(err, io.ErrUnexpectedEOF):
		return offset, "it ends before every bracket, quote and comment is closed"
	case isWord:
		return offset, explainWord(text[offset:], word)
	case next == '\'' || next > unicode.MaxASCII && unicode.Is(unicode.Quotation_Mark, next):
		return offset, fmt.Sprintf(`%c cannot quote text; use the straight double quote "`, next)
	case next == '#':
		return offset, "a comment starts with //, not #"
	case next > unicode.MaxASCII && (unicode.IsSpace(next) || !unicode.IsPrint(next)):
		return offset, fmt.Sprintf("the invisible character %U stands in column %d; delete it", next, column)
	case next == ':' && strings.HasSuffix(cause, "after top-level value"):
		return offset, "keys and their values need { } round them"
	}
	return offset, cause
}

// explainWord says what is wrong with the string, number or other word that text starts with.
func explainWord(text []byte, word string) string {
	if text[0] != '"' {
		if unicode.IsLetter(rune(text[0])) {
			return fmt.Sprintf("%.40s is not in double quotes, and is no number, true, false or null", word)
		}
		return fmt.Sprintf("%.40s is no number; write one as 2, -0.5 or 1e3", word)
	}
	switch length := 1 + stringLength(text[1:]); {
	case !bytes.HasPrefix(text[length:], []byte(`"`)):
		return "a text has no closing quote on its line"
	case bytes.ContainsFunc(text[:length], unicode.IsControl):
		return `a text holds a tab or another control character; write a tab as \t`
	}
	return fmt.Sprintf(`in %.200s a backslash starts an escape; write / or \\ for it`, word)
}
