package ecs

import "slices"

// Listed returns the items of a list that is kept in an array: those before its first zero.
func Listed[T comparable](array []T) []T {
	var zero T
	if end := slices.Index(array, zero); end >= 0 {
		return array[:end]
	}
	return array
}
