package physics

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// geometries gives a world's geometries in the order in which Restore asks: the monkey's owners are not unique.
func geometries(w *World) func(uint64) Geometry {
	var forms []Geometry
	for _, s := range store.All(&w.shapes) {
		forms = append(forms, Geometry{*w.formOf(s)})
	}
	return func(uint64) (next Geometry) {
		if len(forms) > 0 {
			next, forms = forms[0], forms[1:]
		}
		return next
	}
}

func TestARestoredWorldBehavesAsItsOriginal(t *testing.T) {
	for seed := range geom.Random(12) {
		m := newMonkey(t, seed, seed%3 == 2)
		for round := range 40 {
			twin := m
			twin.w = NewWorld()
			if err := twin.w.Restore(m.w.AppendState(nil), geometries(m.w)); err != nil {
				t.Fatalf("seed %d, round %d: %v", seed, round, err)
			}
			audit(t, twin.w)
			for range 15 {
				m.act()
				twin.act()
			}
			if owner, field, differs := m.w.Diff(twin.w); differs {
				t.Fatalf("seed %d, round %d: %s of %d differs", seed, round, field, owner)
			}
		}
	}
}

func TestFreezingStopsFarIslandsWholeAndNoOthers(t *testing.T) {
	l := newLab(t)
	near, tied := l.drop(cube(1), v(0, 50, 0), 1), l.drop(cube(1), v(30, 50, 0), 1)
	far, alsoFar := l.drop(cube(1), v(0, 50, 30), 1), l.drop(cube(1), v(0, 50, 32), 1)
	l.socket(near, tied, v(15, 50, 0))
	l.socket(far, alsoFar, v(0, 50, 31))
	l.run(5)
	before := l.AppendState(nil)
	beyond := l.Beyond(v(0, 50, 0), 10, nil)
	l.want("the far island", slices.Equal(beyond, []BodyID{far, alsoFar}))
	l.want("looking changes nothing", slices.Equal(before, l.AppendState(nil)))

	heights := [2]float32{l.at(tied).Y, l.at(far).Y}
	l.Freeze(beyond)
	l.run(5)
	audit(t, l.World)
	l.want("only the near island falls", l.at(tied).Y < heights[0] && l.at(far).Y == heights[1])
	l.Wake(alsoFar)
	l.want("it wakes whole", !l.Asleep(far))
}
