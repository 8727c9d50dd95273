package panel

import "strings"

// Matches reports whether every word of a search is in a text, in any letter case.
func Matches(text, search string) bool {
	if search == "" {
		return true
	}
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(search)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
