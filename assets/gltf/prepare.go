package gltf

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// prepare returns JSON that is fit for the decoder, with the same lines. It holds it to the limits, as the document is
// far larger than its text. And it spells whole numbers plainly:
// glTF allows 1.0 and 1e0 for an index, and the decoder does not.
func prepare(text []byte) ([]byte, error) {
	var plain []byte // the text as far as copied, if any of that has changed
	depth, parts, copied := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i = endOfString(text, i)
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			depth++
			if depth > maxJSONDepth {
				return nil, errorAt(text, i, fmt.Sprintf("JSON is nested past the limit of %d deep", maxJSONDepth))
			}
			parts++
			if parts > maxJSONParts {
				return nil, errorAt(text, i,
					fmt.Sprintf("JSON is past the limit of %d million objects and lists", maxJSONParts/1_000_000))
			}
		case c >= '0' && c <= '9':
			start := i
			for i+1 < len(text) && strings.IndexByte("0123456789.eE+-", text[i+1]) >= 0 {
				i++
			}
			if whole, ok := wholeInDisguise(text[start : i+1]); ok {
				plain = strconv.AppendInt(append(plain, text[copied:start]...), whole, 10)
				copied = i + 1
			}
		}
	}
	if plain == nil {
		return text, nil
	}
	return append(plain, text[copied:]...), nil
}

func endOfString(text []byte, start int) (end int) {
	for end = start + 1; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return end
}

func wholeInDisguise(number []byte) (int64, bool) {
	if !bytes.ContainsAny(number, ".eE") {
		return 0, false
	}
	value, err := strconv.ParseFloat(string(number), 64)
	if err != nil || value != math.Floor(value) || value > math.MaxUint32 {
		return 0, false
	}
	return int64(value), true
}
