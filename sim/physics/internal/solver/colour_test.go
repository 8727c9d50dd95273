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
	s.Reset(bodies, 4)
	for i := range bodies {
		s.Bodies[1+i] = Body{Motion: Motion{Orientation: geom.NoTurn()}, InverseMass: 1}
	}
	r := geom.Random(1)
	for i := range contacts {
		b := 1 + r.Below(bodies)
		a := r.Below(b)
		s.AddContact(int32(a), int32(b), int32(1+r.Below(MaxPoints)))
		s.Contacts[i] = Contact{Normal: geom.Up(1)}
		if i == contacts/2 { // Those that come after must not be left out.
			s.BatchContacts(1)
		}
	}
	s.BatchContacts(2)
	s.Solve(nil)

	batched, overflowed := map[int32]bool{}, len(s.contactColours.overflowed)
	for n := range s.contactWork.Batches {
		used := map[int32]bool{}
		for _, i := range slices.Compact(slices.Clone(s.contactWork.Batches[n].Items[:])) {
			c := &s.links[i]
			if used[c.a] && c.a != 0 || used[c.b] || batched[i] {
				t.Fatalf("batch %d shares a body or a contact: %v", n, s.contactWork.Batches[n].Items)
			}
			used[c.a] = true
			used[c.b] = true
			batched[i] = true
		}
	}
	batches := len(s.contactWork.Batches)
	if len(batched) != contacts || overflowed == 0 || batches-overflowed > contacts/lanes.Width+colours {
		t.Errorf("%d contacts are in %d batches, and %d overflowed", len(batched), batches, overflowed)
	}
}
