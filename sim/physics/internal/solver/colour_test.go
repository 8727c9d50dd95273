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
	s.Reset()
	for range bodies {
		s.Bodies = append(s.Bodies, Body{Motion: Motion{Orientation: geom.NoTurn()}, InverseMass: 1})
	}
	r := geom.Random(1)
	for range contacts {
		b := 1 + r.Below(bodies)
		a := r.Below(b)
		s.Contacts = append(s.Contacts, Contact{
			A: int32(a), B: int32(b), Count: int32(1 + r.Below(MaxPoints)), Normal: geom.Up(1),
		})
	}
	s.Solve(4, nil)

	batched, overflowed := map[int32]bool{}, 0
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
			if s.colouring.colour(i) == overflow {
				overflowed++
			}
		}
	}
	batches := len(s.contactWork.Batches)
	if len(batched) != contacts || overflowed == 0 || batches-overflowed > contacts/lanes.Width+colours {
		t.Errorf("%d contacts are in %d batches, and %d overflowed", len(batched), batches, overflowed)
	}
}
