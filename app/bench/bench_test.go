package bench_test

import (
	"slices"
	"testing"

	"tumbledown/app/bench"
	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func loadScene(tb testing.TB, name string) (*world.Frame, []world.Input) {
	tb.Helper()
	scenes := bench.Scenes()
	scene := scenes[slices.IndexFunc(scenes, func(s bench.Scene) bool { return s.Name == name })]
	f, inputs, err := scene.Prepare()
	if err != nil {
		tb.Fatal(err)
	}
	return f, inputs
}

func TestTheGamesScenesAreBusyAndAllocateNothing(t *testing.T) {
	for name, knockdowns := range map[string]int{"ragdolls": 3, "dungeon": 1} {
		start, inputs := loadScene(t, name)
		f, mostDown, awake := start.Clone(), 0, 0
		allocations := testing.AllocsPerRun(1, func() {
			f.CopyFrom(start)
			awake = 0
			for i := range inputs {
				f.Step(&inputs[i])
				mostDown, awake = max(mostDown, ragdoll.Owners.Len(f)), awake+len(f.Awake())
			}
		})
		awake /= len(inputs)
		if mostDown < knockdowns || awake < 11*knockdowns || allocations != 0 {
			t.Errorf("%s: %d were down and %d bodies awake on average, with %g allocations",
				name, mostDown, awake, allocations)
		}
	}
}

func TestTheLargeScenesHaveTheSizesOfBox3Ds(t *testing.T) {
	type size struct{ awake, shapes, joints int }
	for name, want := range map[string]size{
		"large_pyramid": {5050, 5051, 0},
		"many_pyramids": {10780, 10781, 0},
		"joint_grid":    {9900, 10000, 19701},
		"convex_pile":   {5120, 5121, 0},
		"washer":        {8001, 8041, 0},
		"trees100":      {50, 1101, 0},
	} {
		f, _ := loadScene(t, name)
		counts := f.Physics.Counts()
		if got := (size{counts.Awake, counts.Shapes, counts.Joints}); got != want {
			t.Errorf("%s has %+v, not %+v", name, got, want)
		}
	}
}

// The scenes that other engines were timed on, through the whole game and not the physics alone.
func TestTheSharedScenesHoldTogether(t *testing.T) {
	play := func(t *testing.T, name string, check func(f *world.Frame)) *world.Frame {
		t.Helper()
		f := simtest.Level(t, testenv.Shared(t, "scenes/"+name+".json"), 0).Frame()
		for range 600 {
			f.Step(&world.Input{})
			check(f)
		}
		return f
	}
	t.Run("pyramid", func(t *testing.T) {
		f := play(t, "pyramid", func(*world.Frame) {})
		drift := f.Pose(f.Find("b209")).Position.Distance(geom.Up(19.5))
		t.Logf("the top cube drifts %.1f cm", 100*drift)
		if drift > 0.04 {
			t.Fail()
		}
	})
	t.Run("chains", func(t *testing.T) {
		var widest float32
		play(t, "chains", func(f *world.Frame) {
			for e := range world.Bodies.All(f) {
				widest = max(widest, world.Joints.Of(f, e)[0].Gap(f))
			}
		})
		t.Logf("the widest joint opens %.1f cm", 100*widest)
		if widest > 0.03 || widest == 0 {
			t.Fail()
		}
	})
	t.Run("pile", func(t *testing.T) {
		pen := geom.Box{Min: geom.V(-7, 0, -7), Max: geom.V(7, 20, 7)}
		play(t, "pile", func(f *world.Frame) {
			for e := range world.Bodies.All(f) {
				if center := f.Center(e); !pen.Contains(geom.Box{Min: center, Max: center}) {
					t.Fatalf("tick %d: %s is out of the pen, at %v", f.Tick, f.Name(e), center)
				}
			}
		})
	})
}

// BenchmarkTick is one tick of a scene, averaged over its length.
func BenchmarkTick(b *testing.B) {
	for _, scene := range bench.Scenes() {
		b.Run(scene.Name, func(b *testing.B) {
			start, inputs := loadScene(b, scene.Name)
			replayTicks(b, start, inputs)
		})
	}
}

func replayTicks(b *testing.B, start *world.Frame, inputs []world.Input) {
	b.Helper()
	f := start.Clone()
	for i := range inputs { // once, so that its memory has grown
		f.Step(&inputs[i])
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(inputs) {
		if i == 0 {
			f.CopyFrom(start)
		}
		f.Step(&inputs[i])
	}
}

// BenchmarkLoad reads the dungeon and its models, and bakes its navmesh.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		level, err := assets.Open("dungeon")
		if err == nil {
			_, err = sim.Load(level.File, level, 4)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkPath is a path between two of the dungeon's bodies, whether or not there is a way.
func BenchmarkPath(b *testing.B) {
	f := simtest.Level(b, "dungeon", 0).Frame()
	var places []geom.Vec3
	for e := range world.Bodies.All(f) {
		if place, on := f.OnNavmesh(f.Pose(e).Position, 1); on {
			places = append(places, place)
		}
	}
	b.ReportAllocs()
	for random := geom.Random(1); b.Loop(); {
		f.Path(places[random.Below(len(places))], places[random.Below(len(places))])
	}
}

// BenchmarkNavmeshChange moves one of the dungeon's colliders a little, so that no tile is in the cache, and has the
// navmesh follow.
func BenchmarkNavmeshChange(b *testing.B) {
	start := simtest.Level(b, "dungeon", 0).Frame()
	for range 120 {
		start.Step(&world.Input{})
	}
	var doors, statics []ecs.Entity
	for e, collider := range world.Colliders.All(start) {
		_, near := start.OnNavmesh(start.Pose(e).Position, 1)
		switch geometry, _, _ := start.Geometry(e); {
		case start.Blocks(e) && world.Joints.Of(start, e) != nil:
			doors = append(doors, e)
		case near && !collider.Trigger && start.Physics.Motion(start.Body(e)) == physics.Static && start.Body(e) != 0 &&
			geometry.Bounds(start.Pose(e)).Size().Flat().Length() < 6:
			statics = append(statics, e)
		}
	}
	for name, entities := range map[string][]ecs.Entity{"door": doors, "floor or wall": statics} {
		b.Run(name, func(b *testing.B) {
			f := start.Clone()
			for random := geom.Random(1); b.Loop(); {
				b.StopTimer()
				e := entities[random.Below(len(entities))]
				f.CopyFrom(start)
				f.Move(e, start.Pose(e).Mul(geom.At(geom.V(random.Between(0.1, 0.2), 0, random.Between(0, 0.1)))))
				f.Step(&world.Input{})
				b.StartTimer()
				if mesh, err := f.Navmesh(); err != nil || mesh.Key() == start.Navigate(start.NavmeshConfig()).Key() {
					b.Fatalf("the navmesh has not changed: %v", err)
				}
			}
		})
	}
}

func TestEachWayToRollBackIsTimedAndGivesTheSameFrame(t *testing.T) {
	start, _ := loadScene(t, "ragdolls")
	scene := bench.Scene{Ticks: 20, Load: func() (*world.Frame, error) { return start, nil }}
	result, err := bench.Measure(t.Context(), scene, 1)
	if err != nil {
		t.Fatal(err)
	}
	m := result.Mispredicted
	if min(m.FullMs, m.ReusingMs, m.AllCoresReusingMs) <= 0 || m.AllCoresReusingP99Ms < m.AllCoresReusingMs {
		t.Errorf("the figures are %+v", *m)
	}
}
