package leveledit

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
)

func TestACutLeavesAllOfABoxButTheHoleAndNothingTwice(t *testing.T) {
	random := geom.Random(1)
	point := func() geom.Vec3 {
		return geom.V(float32(random.Below(6)), float32(random.Below(6)), float32(random.Below(6)))
	}
	someBox := func() geom.Box {
		corner := point()
		return geom.Box{Min: corner, Max: corner.Add(point()).Add(geom.V(1, 1, 1))}
	}
	volume := func(size geom.Vec3) float32 { return max(size.X, 0) * max(size.Y, 0) * max(size.Z, 0) }
	for range 1000 {
		box, hole := someBox(), someBox()
		rest := subtract(box, hole)
		total := volume(overlap(box, hole))
		for i, part := range rest {
			total += volume(part.Size())
			meets := func(other geom.Box) bool { return intersects(part, other) }
			if !box.Contains(part) || meets(hole) || slices.ContainsFunc(rest[:i], meets) {
				t.Fatalf("%v less %v is %v", box, hole, rest)
			}
		}
		if total != volume(box.Size()) {
			t.Fatalf("%v less %v is %v", box, hole, rest)
		}
	}
}
