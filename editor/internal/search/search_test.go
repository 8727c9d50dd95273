package search

import (
	"slices"
	"testing"
)

func TestEveryWordMustMatchAndTheExactNameComesFirst(t *testing.T) {
	names := []string{"Heavy crate", "crate_lid", "Crate", "barrel"}
	for query, want := range map[string][]string{
		"":           names,
		"crate":      {"Crate", "Heavy crate", "crate_lid"},
		"CRATE heav": {"Heavy crate"},
		"crate keg":  nil,
	} {
		if got := Filter(names, query); !slices.Equal(got, want) {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
}

func TestWhatBeginsWithTheQueryRanksFirstAndThenWhatIsShort(t *testing.T) {
	want := []string{"door", "Doorway arch", "a door", "Go to door"}
	if !slices.IsSortedFunc(want, func(a, b string) int { return Rank(a, "Doo") - Rank(b, "Doo") }) ||
		Rank(want[0], "Doo") == Rank(want[3], "Doo") {
		t.Errorf("%q are not in order", want)
	}
}
