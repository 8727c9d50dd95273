package world_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

type tuning struct {
	Lift float32 `default:"12"`
}

func TestAnExtensionsMistakeIsNamed(t *testing.T) {
	unlisted := ecs.NewComponent[tuning]("kite", "")
	unlistedConfigs := world.NewConfigs[tuning]("wind", "")
	for want, system := range map[string]world.System{
		`a system named "grab" already`: {Name: "Grab"},
		`a system needs a name`:         {},
		`a component named "lock" already`: {
			Name: "mine", Components: []ecs.Kind{ecs.NewComponent[tuning]("lock", "")},
		},
		`no dot in it, and has "my.kite"`: {
			Name: "mine", Components: []ecs.Kind{ecs.NewComponent[tuning]("my.kite", "")},
		},
		`a config named "ice" already`: {
			Name: "mine", Configs: []world.ConfigKind{world.NewConfigs[tuning]("wind", "", world.Preset{Name: "ice"})},
		},
		`kite is in use, but no system lists it`: {Name: "mine", Run: func(f *world.Frame) { unlisted.Len(f) }},
		`wind is in use, but no system lists it`: {Name: "mine", Run: func(f *world.Frame) { unlistedConfigs.Main(f) }},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic says %s", got)
				}
			}()
			simtest.Void(t).Extend(system).Step(1)
		})
	}
}

func TestTheMainConfigFollowsTheLevelAndEdits(t *testing.T) {
	winds := world.NewConfigs[tuning]("Wind", "", world.Preset{Name: "gale", JSON: `{"lift": 50}`})
	g := simtest.Void(t).Extend(world.System{Name: "wind", Configs: []world.ConfigKind{winds}}).
		Config("wind", `"lift": 3`)
	g.WantNear("the level's lift", winds.Main(g.Frame()).Lift, 3, 0)
	g.Set("config.wind.lift", "4")
	g.WantNear("the edited lift", winds.Main(g.Frame()).Lift, 4, 0)
}

func TestAHandlerMayReadTheInputWhileALevelLoads(t *testing.T) {
	var read []action.State
	g := simtest.Arena(t).Extend(world.System{Name: "reader", Handlers: []world.Handler{
		world.Spawned.Handle(func(f *world.Frame, _ ecs.Entity) { read = append(read, f.Input(0)) }),
	}})
	g.Frame()
	g.Want(len(read) == 1 && read[0] == action.State{}, "it read %v", read)
}

func TestACommandOfNoKnownKindIsRefused(t *testing.T) {
	f := simtest.Arena(t).Player(0, simtest.At(0, 0)).Frame().Clone()
	if refused := f.Step(&world.Input{Commands: []world.Command{{Kind: 99}}}); len(refused) != 1 ||
		f.Find("player0") == 0 {
		t.Errorf("refused: %v; the avatar is %v", refused, f.Find("player0"))
	}
}
