package jsontree

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/tailscale/hujson"
)

// Match returns which of words is word, in any letter case.
func Match(what, word string, words []string) (int, error) {
	for i := range words {
		if strings.EqualFold(word, words[i]) {
			return i, nil
		}
	}
	return 0, Unknown(what, word, words)
}

// Unknown returns the error for a word that is not one of known, and offers the nearest that is.
func Unknown(what, word string, known []string) error {
	nearest, least := "", -1
	typed := strings.ToLower(fmt.Sprintf("%.64s", word))
	for _, candidate := range known {
		lower := strings.ToLower(fmt.Sprintf("%.64s", candidate))
		distance := 2 * levenshtein.ComputeDistance(typed, lower)
		if !strings.HasPrefix(lower, typed) { // Of two as near, a word that was cut short is the likelier.
			distance++
		}
		if least < 0 || distance < least {
			nearest, least = candidate, distance
		}
	}
	if least < 0 {
		return fmt.Errorf("unknown %s %s; there are none", what, Quote(word))
	}
	return fmt.Errorf("unknown %s %s; the nearest is %s", what, Quote(word), Quote(nearest))
}

// OneSlipFrom reports whether typed is a word in small letters but for its case and one letter at most.
func OneSlipFrom(typed, word string) bool {
	return len(typed) <= len(word)+utf8.UTFMax && levenshtein.ComputeDistance(strings.ToLower(typed), word) <= 1
}

// Quote returns a user's text as it should stand in a message: quoted, on one line, and not endless.
func Quote(text string) string { return fmt.Sprintf("%.200q", text) }

// Encode returns text as a JSON string.
func Encode(text string) string { return string(hujson.String(text)) }
