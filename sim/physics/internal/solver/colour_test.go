package solver

import (
	"testing"

	"tumbledown/sim/geom"
)

func TestNoBatchSharesABodyThatCanBePushed(t *testing.T) {
	const bodies, contacts = 60, 700 // enough for the busiest to overflow
	var s Solver
	s.Reset()
	for range bodies {
		s.Bodies = append(s.Bodies, Body{Orientation: geom.NoTurn(), InverseMass: 1})
	}
	r := geom.Random(1)
	for range contacts {
		b := 1 + r.Below(bodies)
		a := r.Below(b)
		c := s.AddContact(int32(1 + r.Below(MaxPoints)))
		c.A, c.B, c.Normal = int32(a), int32(b), geom.Up(1)
	}
	s.Solve(4)

	packed := map[uint32]bool{}
	for _, place := range s.places {
		packed[place] = true
	}
	for n := range s.batches {
		k, used := &s.batches[n], map[int32]bool{}
		for i := range k.lanes {
			if used[k.a[i]] && k.a[i] != 0 || used[k.b[i]] {
				t.Fatalf("batch %d shares a body: %v and %v", n, k.a, k.b)
			}
			used[k.a[i]], used[k.b[i]] = true, true
		}
	}
	overflowed := s.colouring.overflowed()
	if len(packed) != contacts || overflowed == 0 || len(s.batches)-overflowed > contacts/width+colours {
		t.Errorf("%d contacts are in %d batches, and %d overflowed", len(packed), len(s.batches), overflowed)
	}
}
