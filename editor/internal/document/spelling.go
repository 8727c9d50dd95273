package document

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// spelling is how a file was saved, so that it is saved the same way again. The document itself is UTF-8 with LF.
type spelling struct {
	encoding encoding.Encoding
	newline  string
}

var plain = spelling{encoding.Nop, "\n"}

var byteOrderMarks = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func decode(data []byte) ([]byte, spelling, error) {
	s := plain
	for mark, marked := range byteOrderMarks {
		if bytes.HasPrefix(data, []byte(mark)) {
			s.encoding = marked
		}
	}
	text, err := s.encoding.NewDecoder().Bytes(data)
	for _, newline := range []string{"\r\n", "\r"} { // Mixed line ends stay in the text as they are.
		if count := bytes.Count(text, []byte(newline)); count > 0 &&
			bytes.Count(text, []byte("\n")) == count*strings.Count(newline, "\n") {
			return bytes.ReplaceAll(text, []byte(newline), []byte("\n")), spelling{s.encoding, newline}, err
		}
	}
	return text, s, err
}

func (s spelling) encode(text []byte) ([]byte, error) {
	return s.encoding.NewEncoder().Bytes(bytes.ReplaceAll(text, []byte("\n"), []byte(s.newline)))
}
