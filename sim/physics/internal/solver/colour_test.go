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

	dealt, overflowed := map[int32]bool{}, 0
	for n := range s.touches.Batches {
		used := map[int32]bool{}
		for _, i := range slices.Compact(slices.Clone(s.touches.Batches[n].Items[:])) {
			c := &s.Contacts[i]
			if used[c.A] && c.A != 0 || used[c.B] || dealt[i] {
				t.Fatalf("batch %d shares a body or a contact: %v", n, s.touches.Batches[n].Items)
			}
			used[c.A] = true
			used[c.B] = true
			dealt[i] = true
			if s.colouring.colour(i) == overflow {
				overflowed++
			}
		}
	}
	if len(dealt) != contacts || overflowed == 0 || len(s.touches.Batches)-overflowed > contacts/lanes.Width+colours {
		t.Errorf("%d contacts are in %d batches, and %d overflowed", len(dealt), len(s.touches.Batches), overflowed)
	}
}
