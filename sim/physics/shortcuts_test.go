package physics

import (
	"runtime"
	"slices"
	"testing"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// Vector code, threads and the memo make a step quicker, and must change no bit of it.

// monkeysHash hashes all that some monkeys' worlds go through.
func monkeysHash(t *testing.T, seeds geom.Random) uint64 {
	t.Helper()
	var hasher xxh3.Hasher
	for seed := range seeds {
		m := newMonkey(t, seed, seed%3 == 2)
		for range 12 {
			for range 25 {
				m.act()
			}
			_, _ = hasher.Write(m.w.AppendState(nil))
		}
	}
	return hasher.Sum64()
}

func needVectors(t *testing.T) {
	t.Helper()
	if !lanes.Vectorised {
		t.Skip("this CPU has no AVX2")
	}
}

func TestEachKernelGivesTheBitsOfItsVectorCode(t *testing.T) {
	needVectors(t)
	want := monkeysHash(t, 6)
	for _, kernel := range lanes.Kernels {
		undo := kernel.UseScalar()
		if monkeysHash(t, 6) != want {
			t.Errorf("%s differs", kernel.Name())
		}
		undo()
	}
}

func TestAKernelThatDiffersIsNoticed(t *testing.T) {
	needVectors(t)
	want, one := monkeysHash(t, 1), loadManifoldKernel.Scalar
	defer (*lanes.Declared[groupSolver, contactSlots])(loadManifoldKernel).UseScalar()()
	defer func() { loadManifoldKernel.Scalar = one }()
	loadManifoldKernel.Scalar = func(w *groupSolver, at *contactSlots, i int32) {
		one(w, at, i)
		w.solver.Contacts[i].Friction *= 1 + 1e-7
	}
	if monkeysHash(t, 1) == want {
		t.Error("one bit of friction changed nothing")
	}
}

func TestWholeScenesGiveTheSameBitsWithoutVectorCode(t *testing.T) {
	needVectors(t)
	defer func() { lanes.Vectorised = true }()
	for _, name := range []string{"pyramid", "pile", "chains"} {
		var labs [2]*lab
		for i := range labs {
			lanes.Vectorised = i == 0
			labs[i], _ = scene(t, name)
			labs[i].run(120)
		}
		if owner, field, differs := labs[0].Diff(labs[1].World); differs {
			t.Errorf("%s: %s of %d differs", name, field, owner)
		}
	}
	lanes.Vectorised = true
	want := monkeysHash(t, 30)
	lanes.Vectorised = false
	if monkeysHash(t, 30) != want {
		t.Error("the monkeys' worlds differ")
	}
}

func TestAnyNumberOfThreadsGivesTheSameBits(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	l := newLab(t)
	l.Sleep = true
	l.heap(14, 6)
	l.ragdoll(figure(), v(0, 9, 0), v(1, 0, 0))
	l.trigger(cube(3), v(0, 0, 0))
	l.SetThreads(1)
	l.run(80)
	start := NewWorld()
	start.CopyFrom(l.World)
	l.run(8)
	l.want("a crowd", start.work() > minThreadedWork)
	for _, threads := range []int{2, 3, 8} {
		w := NewWorld()
		w.CopyFrom(start)
		w.SetThreads(threads)
		for range 8 {
			w.Step(l.Settings)
		}
		if owner, field, differs := w.Diff(l.World); differs {
			t.Errorf("with %d threads, %s of %d differs", threads, field, owner)
		}
	}
}

func TestManySmallIslandsGiveTheSameBitsOnAnyThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var labs [2]*lab
	impacts := 0
	for i := range labs {
		l := newLab(t)
		l.Sleep = true
		l.material.Restitution = 0.3
		l.SetThreads(1 + 3*i)
		turntable := l.add(Box(v(200, 2, 200)), geom.At(geom.Up(-1)), BodyDef{Motion: Kinematic})
		l.SetAngularVelocity(turntable, geom.Up(0.01))
		for n := range 900 {
			at := v(float32(n%30)*3, 0.5, float32(n/30)*3)
			lower, upper := l.drop(cube(0.8), at, 0), l.drop(Sphere(0.3), at.Add(v(0.1, 0.8, 0)), 0)
			l.SetVelocity(upper, geom.Up(-float32(n%7)*5))
			if n%3 == 0 {
				l.socket(lower, upper, at)
			}
		}
		for range 6 {
			l.run(1)
			impacts += len(l.Impacts())
		}
		l.want("threads, many groups and impacts", l.work() > minThreadedWork && len(l.groups) > 4 && impacts > 0)
		labs[i] = l
	}
	if owner, field, differs := labs[0].Diff(labs[1].World); differs {
		t.Errorf("%s of %d differs", field, owner)
	}
}

// scatter adds things that mostly keep clear of the monkey's, so that a rollback has something to reuse.
func (m *monkey) scatter(t *testing.T) {
	t.Helper()
	l := newLab(t)
	l.World = m.w
	for i := range 6 {
		l.origin = geom.AxisAngle(geom.Up(1), float32(i)).Rotate(v(m.r.Between(4, 12), -1, 0))
		l.ragdoll(figure(), v(0, m.r.Between(0, 3), 0), randomVec(&m.r, 3))
		m.bodies[i] = l.drop(cube(0.5), v(1, m.r.Between(0, 6), 1), 5)
	}
}

func TestARollbackThatRemembersGivesTheBitsOfAFullOne(t *testing.T) {
	recalled, saved := 0, NewWorld()
	var states [12]*World
	for i := range states {
		states[i] = NewWorld()
	}
	for seed := range geom.Random(24) {
		full := newMonkey(t, seed, seed%4 == 3)
		full.scatter(t)
		remembering := NewWorld()
		remembering.Remember()
		for round := range 30 {
			saved.CopyFrom(full.w)
			guess, right := full, full
			guess.w, guess.r = remembering, geom.Random(full.r.Uint64())
			right.w, right.r = remembering, full.r
			ticks := 1 + round%len(states)
			remembering.CopyFrom(saved)
			guess.play(ticks, func() {})

			remembering.CopyFrom(saved)
			tick := 0
			full.play(ticks, func() { states[tick].CopyFrom(full.w); tick++ })
			tick = 0
			right.play(ticks, func() {
				want := states[tick]
				tick++
				recalled += remembering.recalled.Len()
				if round%2 == 1 && tick < ticks { // A whole look would take back the contacts that are lent.
					if id := right.bodies[tick]; !slices.Equal(remembering.Touches(id, nil), want.Touches(id, nil)) {
						t.Fatalf("seed %d, round %d, tick %d: the touches differ", seed, round, tick)
					}
					return
				}
				if owner, field, differs := remembering.Diff(want); differs {
					t.Fatalf("seed %d, round %d, tick %d: %s of %d differs", seed, round, tick, field, owner)
				}
				audit(t, remembering)
			})
		}
	}
	t.Logf("%d bodies were moved from records", recalled)
	if recalled < 50_000 {
		t.Fail()
	}
}

// play steps, and now and then meddles.
func (m *monkey) play(ticks int, after func()) {
	for range ticks {
		for m.oneIn(2) {
			m.act()
		}
		m.w.Step(m.settings)
		after()
	}
}
