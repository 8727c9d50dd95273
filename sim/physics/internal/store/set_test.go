package store

import (
	"slices"
	"testing"
)

func TestAListOfSlotsComesAndGoesAndLeavesTheRest(t *testing.T) {
	var s Set
	s.Add(5)
	s.Add(70)
	slots := []int32{1, 63, 64, 127, 300}
	s.AddAll(slots)
	if got := slices.Collect(s.All()); !slices.Equal(got, []int32{1, 5, 63, 64, 70, 127, 300}) {
		t.Errorf("with them, the set is %v", got)
	}
	s.RemoveAll(slots)
	if got := slices.Collect(s.All()); !slices.Equal(got, []int32{5, 70}) {
		t.Errorf("without them, it is %v", got)
	}
}
