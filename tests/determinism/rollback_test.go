package determinism

import (
	"errors"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/diff"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const deepestRollback = 10

func TestARollbackOfAnyDepthChangesNothing(t *testing.T) {
	for _, s := range scenes() {
		t.Run(s.name, func(t *testing.T) {
			random := geom.Random(7)
			s.play(t, func(f *world.Frame) func(*world.Input) {
				check := sim.NewRollbackCheck(f, deepestRollback)
				return func(input *world.Input) {
					check.Record(f, input)
					if err := check.Verify(1 + random.Below(deepestRollback)); err != nil {
						t.Fatal(err)
					}
				}
			})
		})
	}
}

type counter struct{ Count int32 }

var counters = ecs.NewComponent[counter]("counter", "")

// Each fault is a system that remembers, outside the frame, that it has run at tick 5.
func TestARollbackNamesStateThatIsKeptOutsideTheFrame(t *testing.T) {
	for field, fault := range map[string]func(f *world.Frame, e ecs.Entity){
		"counter.count": func(f *world.Frame, e ecs.Entity) { counters.Get(f, e).Count++ },
		"velocity":      func(f *world.Frame, e ecs.Entity) { f.Physics.SetVelocity(f.Body(e), geom.Up(1)) },
		"light":         func(f *world.Frame, e ecs.Entity) { presentation.Lights.Set(f, e, presentation.Light{}) },
	} {
		t.Run(field, func(t *testing.T) {
			done := false
			game := world.NewGame([]world.System{world.Physics, presentation.System},
				world.System{Name: "faulty", Components: []ecs.Kind{counters}, Run: func(f *world.Frame) {
					if f.Tick == 5 && !done {
						done = true
						fault(f, f.Find("second"))
					}
				}})
			opened := simtest.Tumbledown().FromFiles(level.File{Name: "faulty.json", Text: []byte(`{"entities": [
				{"name": "first", "components": {"collider": {}, "body": {}, "counter": {}}},
				{"name": "second", "position": [5, 0, 0], "components": {"collider": {}, "body": {},
				  "counter": {}}}]}`)},
				// This game has no players.
				map[string][]byte{"<built-in>/player.glb": []byte(`{"asset": {"version": "2.0"}}`)})
			f, err := level.Load(game, opened.File, opened, 0)
			if err != nil {
				t.Fatal(err)
			}
			check := sim.NewRollbackCheck(f, 3)
			for f.Tick < 10 && err == nil {
				f.Step(&world.Input{})
				check.Record(f, &world.Input{})
				err = check.Verify(3)
			}
			if got, _ := errors.AsType[diff.Difference](err); got != (diff.Difference{Tick: 5,
				Entity: "second", Field: field}) {
				t.Errorf("the check said: %v", err)
			}
		})
	}
}
