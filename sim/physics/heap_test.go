package physics

import (
	"runtime"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

func (l *lab) heapedShapes() (count int) {
	for _, s := range store.All(&l.shapes) {
		if s.heaped {
			count++
		}
	}
	return count
}

func TestBodiesAtOnePlaceHaveFewContactsAndStayOnTheFloor(t *testing.T) {
	const count = 400
	place := geom.Up(1)
	near := func(r *geom.Random) geom.Pose {
		return geom.Pose{Position: place.Add(randomVec(r, 0.2)), Orientation: randomTurn(r)}
	}
	for name, add := range map[string]func(l *lab, r *geom.Random){
		"crates":     func(l *lab, _ *geom.Random) { l.drop(cube(0.8), place, 20) },
		"balls":      func(l *lab, _ *geom.Random) { l.drop(Sphere(0.4), place, 20) },
		"near":       func(l *lab, r *geom.Random) { l.add(anyForm(t, r, 0.8), near(r), dynamic(0)) },
		"rods":       func(l *lab, r *geom.Random) { l.add(Capsule(0.05, 1.5), near(r), dynamic(0)) },
		"many sizes": func(l *lab, r *geom.Random) { l.drop(cube(geom.Exp(r.Between(-2, 0.5))), place, 0) },
		"compounds": func(l *lab, _ *geom.Random) {
			l.AddShape(l.drop(cube(0.8), place, 20), 0, ShapeDef{Geometry: Sphere(0.3), Pose: geom.At(geom.Up(0.5))})
		},
		"with triggers": func(l *lab, _ *geom.Random) {
			l.trigger(cube(2), place)
			l.AddShape(l.drop(cube(0.8), place, 20), 0, ShapeDef{Geometry: Sphere(1), Trigger: true})
		},
		"in as many static ones": func(l *lab, _ *geom.Random) {
			l.fix(cube(1), geom.Up(0.5))
			l.drop(cube(0.8), place, 20)
		},
		"a few in each tick": func(l *lab, r *geom.Random) {
			l.drop(cube(0.8), place, 20)
			l.run(r.Below(20) / 19)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, l := geom.Random(1), newLab(t)
			l.floor()
			for range count {
				add(l, &r)
			}
			contacts := l.greatest(40, func() float32 { return float32(l.Counts().Contacts) })
			l.under("the contacts for each body", contacts/count, 20)
			for _, b := range store.All(&l.bodies) {
				l.want("it above the floor", !b.dynamic() || b.pose.Position.Y > 0)
			}
		})
	}
}

func TestAHeapRestsOnWhatMovesAndItsBodiesAreSolidOnceTakenOut(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	var ids []BodyID
	for range 100 {
		ids = append(ids, l.drop(cube(0.8), geom.Up(1), 20))
	}
	lift := l.add(Box(v(20, 0.2, 20)), geom.At(geom.Up(-0.1)), BodyDef{Motion: Kinematic})
	l.run(90)
	l.want("them all heaped, and asleep", l.heapedShapes() == 100 && l.Counts().Awake == 0)
	l.SetPose(ids[3], geom.At(v(5, 0.4, 0)))
	l.SetPose(ids[70], geom.At(v(5, 1.5, 0)))
	l.SetVelocity(lift, geom.Up(1))
	l.run(60)
	l.nearVec("one in the heap", l.at(ids[99]), v(0, 1.4, 0), 0.01)
	l.nearVec("one on another", l.at(ids[70]), v(5, 2.2, 0), 0.01)
}

func TestNothingInATruePileIsHeaped(t *testing.T) {
	block := func(form Geometry, spacing float32) func(*lab) {
		return func(l *lab) {
			for i := range 11 * 11 * 11 {
				l.drop(form, v(float32(i%11), float32(i/121)+0.5, float32(i/11%11)).Scale(spacing), 0)
			}
		}
	}
	for name, build := range map[string]func(*lab){
		"crates": block(cube(0.8), 0.8),
		"dice":   block(cube(0.01), 0.01),
		"beads":  block(Sphere(0.01), 0.02),
		"crossed planks": func(l *lab) {
			for i := range 240 {
				turn := geom.Euler(geom.Up(geom.Pi/4 + float32(i/40%2)*geom.Pi/2))
				at := turn.Rotate(v(float32(i%40)*0.1-2, 0.025+float32(i/40)*0.05, 0))
				l.add(Box(v(0.1, 0.05, 4.2)), geom.Pose{Position: at, Orientation: turn}, dynamic(0))
			}
		},
		"a tray of peas": func(l *lab) {
			l.drop(Box(v(12, 0.2, 12)), geom.Up(0.1), 500)
			for i := range 45 * 45 {
				l.drop(Sphere(0.05), v(float32(i%45)/4-5.5, 0.25, float32(i/45)/4-5.5), 1)
			}
		},
	} {
		l := newLab(t)
		l.floor()
		build(l)
		heaped := l.greatest(3, func() float32 { return float32(l.heapedShapes()) })
		l.near("how many of "+name+" are heaped", heaped, 0, 0)
	}
}

func TestAHeapGivesTheSameBitsAfterARestoreWithThreadsAndRemembered(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	r := geom.Random(1)
	l := newLab(t)
	form := cube(0.8)
	ground := Box(v(200, 2, 200))
	l.SetThreads(1)
	l.fix(ground, geom.Up(-1))
	for range 300 { // Its middle is heaped, and its edge is not.
		at := randomVec(&r, 1.3).Add(geom.Up(2))
		l.add(form, geom.Pose{Position: at, Orientation: randomTurn(&r)}, dynamic(20))
	}
	l.run(2)
	heaped := l.heapedShapes()
	l.near("how many are heaped", float32(heaped), 150, 130)

	restored := NewWorld()
	remembering := NewWorld()
	saved := NewWorld()
	formOf := func(owner uint64) Geometry { return []Geometry{ground, form}[min(owner-1, 1)] }
	if err := restored.Restore(l.AppendState(nil), formOf); err != nil {
		t.Fatal(err)
	}
	restored.SetThreads(3)
	remembering.Remember()
	saved.CopyFrom(l.World)
	l.run(12)
	for _, w := range []*World{restored, remembering, remembering} {
		if w == remembering {
			w.CopyFrom(saved)
		}
		for range 12 {
			w.Step(l.Settings)
		}
		if owner, field, differs := w.Diff(l.World); differs {
			t.Errorf("%s of %d differs", field, owner)
		}
	}
	l.want("the last step recalled", remembering.recalled.Len() > 200)
	l.near("allocations", float32(testing.AllocsPerRun(1, func() {
		l.CopyFrom(saved)
		l.run(3)
	})), 0, 0)
}

func TestAFallingHeapDoesNotLookForNeighboursInEveryTick(t *testing.T) {
	const count, ticks = 100, 30
	l := newLab(t)
	for range count {
		l.SetVelocity(l.drop(cube(0.8), geom.Up(1), 20), geom.Up(-5))
	}
	searches := 0
	for range ticks {
		before := l.shapes.At(1).padded
		l.run(1)
		if l.shapes.At(1).padded != before {
			searches++
		}
	}
	l.want("a heap", l.heapedShapes() == count)
	l.under("the searches", float32(searches), 0.6*ticks)
}
