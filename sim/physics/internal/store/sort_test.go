package store

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortKeysAgreesWithSorting(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var room []uint64
	for range 100 {
		keys, mask := make([]uint64, r.IntN(600)), r.Uint64()&r.Uint64()&r.Uint64()
		for i := range keys {
			keys[i] = r.Uint64() & mask
		}
		want := slices.Sorted(slices.Values(keys))
		SortKeys(keys, 0, &room)
		if !slices.Equal(keys, want) {
			t.Fatalf("%d keys of the bits %x are out of order", len(keys), mask)
		}
	}
}
