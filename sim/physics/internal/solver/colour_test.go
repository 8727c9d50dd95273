package solver

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

func TestNoBatchSharesABodyThatCanBePushed(t *testing.T) {
	const bodies, contacts = 60, 700 // enough for the busiest to overflow
	var s Solver
	s.Reset(bodies, 4, 2)
	for i := range bodies {
		s.Bodies[1+i] = Body{Motion: Motion{Orientation: geom.NoTurn()}, InverseMass: 1}
	}
	r := geom.Random(1)
	for i := range contacts {
		b := 1 + r.Below(bodies)
		a := r.Below(b)
		c := Contact{A: int32(a), B: int32(b), Count: int32(1 + r.Below(MaxPoints)), Normal: geom.Up(1)}
		s.AddContact(c.A, c.B, c.Count)
		s.Contacts[i] = c
	}
	s.Solve(nil)

	batched, overflowed := map[int32]bool{}, len(s.contactColours.overflowed)
	for n := range s.contactWork.Batches {
		used := map[int32]bool{}
		for _, i := range slices.Compact(slices.Clone(s.contactWork.Batches[n].Items[:])) {
			c := &s.Contacts[i]
			if used[c.A] && c.A != 0 || used[c.B] || batched[i] {
				t.Fatalf("batch %d shares a body or a contact: %v", n, s.contactWork.Batches[n].Items)
			}
			used[c.A] = true
			used[c.B] = true
			batched[i] = true
		}
	}
	batches := len(s.contactWork.Batches)
	if len(batched) != contacts || overflowed == 0 || batches-overflowed > contacts/lanes.Width+colours {
		t.Errorf("%d contacts are in %d batches, and %d overflowed", len(batched), batches, overflowed)
	}
}
