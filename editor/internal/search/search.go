// Package search is how the editor's search boxes match what is typed. It imports nothing of the project.
package search

import (
	"slices"
	"strings"
)

// Matches reports whether every word of a query is in a text, in any letter case.
func Matches(text, query string) bool {
	if query == "" {
		return true
	}
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// Filter returns the names that match a query, in their order, except that one which is the query comes first.
func Filter(names []string, query string) (matches []string) {
	for _, name := range names {
		if strings.EqualFold(name, query) {
			matches = slices.Insert(matches, 0, name)
		} else if Matches(name, query) {
			matches = append(matches, name)
		}
	}
	return matches
}

// Rank is lower for the likelier match: one that begins with the query, and then the one with less besides it.
func Rank(name, query string) int {
	const elsewhere = 1000
	if strings.HasPrefix(strings.ToLower(name), strings.ToLower(query)) {
		return len(name)
	}
	return len(name) + elsewhere
}
