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
	kite := func(name string) ecs.Kind { return ecs.NewComponent[tuning](name, "") }
	for want, system := range map[string]world.System{
		`a system named "first" already`:   {Name: "First"},
		`a system needs a name`:            {},
		`a component named "kite" already`: {Name: "mine", Components: []ecs.Kind{kite("kite"), kite("Kite")}},
		`no dot in it, and has "my.kite"`:  {Name: "mine", Components: []ecs.Kind{kite("my.kite")}},
		`"body" is listed twice`:           {Name: "mine", Components: []ecs.Kind{world.Bodies}},
		`a config named "wind" already`: {
			Name: "mine", Configs: []world.ConfigKind{world.NewConfigs[tuning]("wind", "", world.Preset{Name: "wind"})},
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
			simtest.Void(t).Extend(world.System{Name: "first"}, system).Step(1)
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
