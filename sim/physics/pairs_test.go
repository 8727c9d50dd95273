package physics

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

func TestInAStormEveryPairThatIsNearHasOneContact(t *testing.T) {
	r, l := geom.Random(1), newLab(t)
	l.Sleep = true
	ids := l.heap(8, 6)
	l.drop(Box(v(9, 0.2, 9)), geom.Up(8), 100) // It has more neighbours than a first search lists.
	l.trigger(cube(3), geom.Up(1))
	l.drop(cube(1), geom.Up(-1e5), 1) // It puts all the rest in one cell of the Morton curve.
	crowded := false
	for tick := range 80 {
		for range 20 {
			l.SetVelocity(ids[r.Below(len(ids))], randomVec(&r, 6))
		}
		l.run(1)
		if tick%8 != 7 {
			continue
		}
		l.findContacts()
		l.defragmentContacts()
		var want, got []pairKey
		for i, a := range store.All(&l.shapes) {
			crowded = crowded || a.crowded
			for j, b := range store.All(&l.shapes) {
				if i < j && a.padded.Overlaps(b.padded) && l.shouldCollide(a, b) {
					want = append(want, keyOf(i, j))
				}
			}
		}
		for _, slot := range l.active {
			c := l.contacts.At(slot)
			if e := l.pairOf(c.shapeA, c.shapeB); e.shapeA.padded.Overlaps(e.shapeB.padded) {
				got = append(got, c.key())
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("tick %d: %d contacts for %d pairs, or out of order", tick, len(got), len(want))
		}
	}
	audit(t, l.World)
	l.want("a crowd", crowded && len(l.active) > 1000)
}
