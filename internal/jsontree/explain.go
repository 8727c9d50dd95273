package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// explain returns where text is wrong, and the cause in the terms of somebody who has typed it.
// It uses up plain, which is the text standardized.
func explain(text, plain []byte) (offset int, cause string) {
	syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(plain, &struct{}{}))
	_, err := hujson.Parse(abridge(plain, text, int(syntax.Offset)-1)) // Its errors tell more.
	if err == nil {
		return max(int(syntax.Offset)-1, 0), syntax.Error()
	}
	var line, column int
	// Its errors give their place only as text.
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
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

// abridge copies text over to, with the lists and objects that close before an offset emptied, to spare their trees.
func abridge(to, text []byte, before int) []byte {
	copy(to, text)
	var starts []int
	for offset, mark := range marks(text) {
		if offset >= before {
			break
		}
		if opens(mark) {
			starts = append(starts, offset)
		} else if last := len(starts) - 1; closes(mark) && last >= 0 {
			blank(to[starts[last]+1 : offset])
			starts = starts[:last]
		}
	}
	return append(to, '\n') // hujson wants even the last comment to end in a newline.
}

// explainWord says what is wrong with the string, number or other word that text starts with.
func explainWord(text []byte, word string) string {
	if text[0] != '"' {
		if unicode.IsLetter(rune(text[0])) {
			return fmt.Sprintf("%.40s is not in double quotes, and is no number, true, false or null", word)
		}
		return fmt.Sprintf("%.40s is no number; write one as 2, -0.5 or 1e3", word)
	}
	switch length := 1 + stringLength(view(text[1:])); {
	case !bytes.HasPrefix(text[length:], []byte(`"`)):
		return "a text has no closing quote on its line"
	case bytes.ContainsFunc(text[:length], unicode.IsControl):
		return `a text holds a tab or another control character; write a tab as \t`
	}
	return fmt.Sprintf(`in %.200s a backslash starts an escape; write / or \\ for it`, word)
}
