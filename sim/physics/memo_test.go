package physics

import (
	"bytes"
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// rolledBack is a pile with things around it, in a world that is three ticks into repeating eight.
type rolledBack struct {
	full, remembering *World
	settings          Settings

	pile                   []BodyID
	floor, paddle, sleeper BodyID
	loner                  BodyID // which has had a wrong guess
	plate                  ShapeID
}

func newRolledBack(t *testing.T) *rolledBack {
	t.Helper()
	l := newLab(t)
	l.Sleep = true
	r := &rolledBack{full: l.World, remembering: NewWorld(), settings: l.Settings}
	r.floor = l.fix(Box(v(40, 2, 40)), v(0, -1, 0))
	r.plate = l.AddShape(r.floor, 0, ShapeDef{Geometry: Box(v(1, 0.1, 1)), Pose: geom.At(geom.Up(1)), Friction: 1})
	r.sleeper = l.drop(cube(1), v(1.85, 0.5, 0), 5) // near the pile, which sways, but out of its margin
	r.loner = l.drop(cube(1), v(15, 0.5, 0), 5)
	l.run(60)
	for i := range 12 {
		r.pile = append(r.pile, l.drop(cube(0.8), v(float32(i%3-1)*0.9, 0.46+float32(i/3)*0.81, 0), 5))
	}
	r.paddle = l.add(cube(1), geom.At(v(0, 0.6, 0.91)), BodyDef{Motion: Kinematic})
	l.SetVelocity(r.paddle, v(0, 0, -0.3))
	l.trigger(cube(1), v(0, 2, 0))
	l.run(6)

	r.remembering.Remember()
	r.remembering.CopyFrom(r.full)
	r.remembering.SetVelocity(r.loner, v(1, 0, 0))
	for range 8 {
		r.remembering.Step(r.settings)
	}
	r.remembering.CopyFrom(r.full)
	r.step(3)
	return r
}

func (r *rolledBack) step(ticks int) {
	for range ticks {
		r.full.Step(r.settings)
		r.remembering.Step(r.settings)
	}
}

func TestARecalledPileLeavesItsContactsInItsRecord(t *testing.T) {
	r := newRolledBack(t)
	if got := r.remembering.recalled.Len(); got != len(r.pile) {
		t.Errorf("%d bodies are recalled", got)
	}
	for _, c := range store.All(&r.remembering.contacts) {
		if _, b := r.remembering.bodiesOf(c); r.remembering.recalled.Has(b) && !c.trigger {
			t.Errorf("the world has %+v", c)
		}
	}
	r.step(5)
	if got, want := store.Len(&r.remembering.contacts), store.Len(&r.full.contacts); got != want {
		t.Errorf("after the rollback it has %d contacts of %d", got, want)
	}
}

func TestLentContactsAreThereForWhateverReadsOrChangesThem(t *testing.T) {
	r := newRolledBack(t)
	touches := func(id BodyID) func(*World) {
		return func(w *World) {
			if got := w.Touches(id, nil); len(got) == 0 || !slices.Equal(got, r.full.Touches(id, nil)) {
				t.Errorf("the touches are %v", got)
			}
		}
	}
	first := r.pile[0]
	for name, meddle := range map[string]func(w *World){
		"touches":            touches(first),
		"a floor's touches":  touches(r.floor),
		"a paddle's touches": touches(r.paddle),
		"a push":             func(w *World) { w.SetVelocity(first, v(0, 0, -1)) },
		"a move":             func(w *World) { w.SetPose(r.floor, geom.At(v(0, -1.01, 0))) },
		"a removal":          func(w *World) { w.RemoveBody(r.paddle) },
		"a shape's removal":  func(w *World) { w.RemoveShape(r.plate) },
		"a new neighbour":    func(w *World) { w.SetPose(r.loner, geom.At(v(0, 0.5, -0.9))) },
		"a shot from afar":   func(w *World) { w.SetVelocity(r.loner, v(-390, 0, 0)) },
		"a waking":           func(w *World) { w.Wake(r.sleeper) },
		"ignoring":           func(w *World) { w.SetIgnored(first, r.pile[3], true) },
		"a joint":            func(w *World) { w.AddJoint(JointDef{Kind: Spring, A: first, B: r.pile[3]}) },
		"a new mass":         func(w *World) { w.SetBody(first, dynamic(50)) },
		"a new shape":        func(w *World) { w.AddShape(first, 0, ShapeDef{Geometry: Box(v(0.5, 0.1, 0.1))}) },
		"freezing":           func(w *World) { w.Freeze([]BodyID{first}) },
		"a new wall": func(w *World) {
			w.AddShape(w.AddBody(0, geom.At(v(0, 1, -0.9)), BodyDef{}), 0, ShapeDef{Geometry: cube(1)})
		},
		"a heap": func(w *World) {
			for range 40 {
				w.AddShape(w.AddBody(0, geom.At(v(0, 1, -0.9)), dynamic(1)), 0, ShapeDef{Geometry: cube(1)})
			}
		},
		"a copy": func(w *World) {
			saved := NewWorld()
			saved.CopyFrom(w)
			w.CopyFrom(saved)
		},
		"a restore": func(w *World) {
			if err := w.Restore(r.full.AppendState(nil), geometries(r.full)); err != nil {
				t.Error(err)
			}
		},
	} {
		r = newRolledBack(t)
		meddle(r.full)
		meddle(r.remembering)
		r.step(4)
		if !bytes.Equal(r.remembering.AppendState(nil), r.full.AppendState(nil)) {
			t.Errorf("after %s, the worlds differ", name)
		}
	}
}

func TestRememberingDoesNotAllocateOnceItHasGrown(t *testing.T) {
	l, saved := newLab(t), NewWorld()
	l.heap(3, 3)
	loner := l.drop(cube(1), v(0, 0.5, 0), 5)
	l.run(60)
	saved.CopyFrom(l.World)
	l.Remember()
	rollBack := func() {
		for _, speed := range [...]float32{0, 1, 1} {
			l.CopyFrom(saved)
			l.SetVelocity(loner, geom.Up(speed))
			l.run(10)
		}
	}
	for range 5 {
		rollBack()
	}
	l.near("allocations", float32(testing.AllocsPerRun(3, rollBack)), 0, 0)
}
