package sim_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/action"
	"tumbledown/sim/bot"
	"tumbledown/sim/diff"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/inspect"
	"tumbledown/sim/kcc"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

type timerConfig struct {
	Priority int32
	Period   float32      `default:"3"`
	Bell     world.Prefab `default:"barrel"`
}

type timer struct {
	Config world.Config[timerConfig] `default:"timer"`
}

// The feature of a later release. It has every sort of name.
var (
	timerConfigs = kcc.NewProcessor[timerConfig]("timer", "", world.Preset{Name: "egg", JSON: `{"period": 9}`})
	timers       = ecs.NewComponent[timer]("timer", "")
	wind         = action.NewButton()
	timerSystem  = world.System{
		Name: "timer", Run: func(*world.Frame) {}, Actions: action.List{{Name: "timer", Button: wind}},
		Components: []ecs.Kind{timers}, Configs: []world.ConfigKind{timerConfigs},
	}
)

func load(t *testing.T, rules *world.Game, text string, players int) *world.Frame {
	t.Helper()
	f, err := assets.NewGame(rules).FromText("stored.json", []byte(text)).Load(players)
	testenv.Must(t, err)
	return f
}

func set(t *testing.T, f *world.Frame, path, value string) {
	t.Helper()
	testenv.Must(t, f.Apply(world.Command{Kind: world.Set, Path: path, Value: value}))
}

func walkSpeed(f *world.Frame, name string) float32 {
	return movement.Configs.Of(f, movement.Movements.Get(f, f.Find(name)).Config).WalkSpeed
}

func TestALevelsConfigHidesALaterBuiltInOne(t *testing.T) {
	const stored = `{"configs": {"Timer": {"base": "movement", "walk_speed": 2}, "egg": {"base": "timer"}},
		"entities": [{"name": "slow", "prefab": "player", "components": {"movement": {"config": "egg"}}}%s]}`
	today := load(t, sim.NewGame(), fmt.Sprintf(stored, ""), 1)
	later := load(t, sim.FutureGame(timerSystem), fmt.Sprintf(stored, ""), 1)
	if walkSpeed(later, "slow") != 2 || later.Checksum() != today.Checksum() {
		t.Errorf("it walks at %g, and the checksum is %x for %x",
			walkSpeed(later, "slow"), later.Checksum(), today.Checksum())
	}

	const clock = `, {"name": "clock", "components": {"timer": {}}}`
	f := load(t, sim.FutureGame(timerSystem), fmt.Sprintf(stored, clock), 0)
	set(t, f, "slow.timer", "{}")
	set(t, f, "config.timer.walk_speed", "1")
	set(t, f, "config.builtin:timer.period", "4")
	for _, name := range []string{"clock", "slow"} {
		if config := timerConfigs.Of(f, timers.Get(f, f.Find(name)).Config); config != timerConfigs.Main(f) {
			t.Errorf("the timer of %s has the config %v", name, config)
		}
	}
	if period := timerConfigs.Main(f).Period; period != 4 {
		t.Errorf("the period is %g", period)
	}
	restored, err := snapshot.Restore(f.Library(), snapshot.Append(nil, f))
	testenv.Must(t, err)
	if restored.Checksum() != f.Checksum() {
		t.Error("its snapshot differs")
	}
}

func TestALevelMayGiveItsConfigAnyBuiltInName(t *testing.T) {
	for _, name := range simtest.Void(t).Frame().Library().ConfigNames() {
		base := "movement"
		if name == base {
			base = "builtin:movement"
		}
		g := simtest.Arena(t).Settings(`"fall_y": -7`).Config(name, fmt.Sprintf(`"base": %q, "walk_speed": 1`, base)).
			Player(0, simtest.At(0, 0)).Prop("kcc_player", simtest.At(3, 0)).
			Prop("player", simtest.At(6, 0), fmt.Sprintf(`"movement": {"config": %q}`, name))
		g.Step(2)
		f := g.Frame()
		g.Want(walkSpeed(f, "player") == 1 && walkSpeed(f, "player0") > 1 && f.Settings().FallY == -7,
			"with a config named %s, they walk at %g and %g", name, walkSpeed(f, "player"), walkSpeed(f, "player0"))
	}
}

func TestAConfigWithNoBaseStillChangesTheBuiltInOne(t *testing.T) {
	g := simtest.Arena(t).Config("movement", `"walk_speed": 1`).Player(0, simtest.At(0, 0))
	g.WantNear("the walk", walkSpeed(g.Frame(), "player0"), 1, 0)
	err := simtest.Void(t).Config("movement", `"base": "Movement"`).Load()
	g.Want(err != nil && strings.Contains(err.Error(), "leave that out"), "as its own base: %v", err)
}

func TestAModulesNamesHideLaterBuiltInOnes(t *testing.T) {
	type fuseConfig struct {
		Length float32 `default:"5"`
	}
	type fuse struct {
		Config world.Config[fuseConfig] `default:"timer"`
		Lit    bool
	}
	configs := world.NewConfigs[fuseConfig]("timer", "")
	fuses := ecs.NewComponent[fuse]("Timer", "")
	ticks, light := 0, action.NewButton()
	module := world.System{
		Name: "timer", After: "door", Run: func(*world.Frame) { ticks++ },
		Actions:    action.List{{Name: "timer", Button: light}},
		Components: []ecs.Kind{fuses}, Configs: []world.ConfigKind{configs},
	}
	const stored = `{"configs": {"timer": {"length": 7}, "systems": {"timer": false}},
		"entities": [{"name": "bomb", "components": {"timer": {"lit": true}}}]}`
	today := load(t, sim.NewGame(module), stored, 0)
	f := load(t, sim.FutureGame(timerSystem, module), stored, 0)
	if f.Checksum() != today.Checksum() {
		t.Error("the checksum has changed")
	}
	f.Step(&world.Input{})
	bomb := f.Find("bomb")
	if got := fuses.Get(f, bomb); got == nil || !got.Lit || configs.Of(f, got.Config).Length != 7 || ticks != 0 {
		t.Errorf("the bomb has %+v, and the system ran %d times", got, ticks)
	}
	if a, _ := f.Library().Game().Actions().Find("timer"); a.Button != light {
		t.Errorf("the action is %+v", a)
	}

	set(t, f, "bomb.builtin:timer", `{"config": "egg"}`)
	set(t, f, "bomb.timer.lit", "false")
	var shown []string
	for _, component := range inspect.Components(f, bomb).Items {
		shown = append(shown, component.Name)
	}
	if !slices.Equal(shown, []string{"builtin:timer", "Timer"}) || fuses.Get(f, bomb).Lit || !timers.Has(f, bomb) {
		t.Errorf("the bomb shows %v", shown)
	}
}

func TestTheGamesContentStillReachesWhatAModuleHides(t *testing.T) {
	type other struct{ Other bool }
	var module world.System
	plain := simtest.Level(t, "dungeon", 1)
	for _, kind := range plain.Frame().Stores().Kinds() {
		module.Components = append(module.Components, ecs.NewComponent[other](kind.Name(), ""))
	}
	for _, name := range plain.Frame().Library().ConfigNames() {
		module.Configs = append(module.Configs, world.NewConfigs[other](name, ""))
	}
	module.Name = "grab"
	extended := simtest.Level(t, "dungeon", 1).Extend(module)
	plain.Step(3)
	extended.Step(3)
	if door.Locks.Len(extended.Frame()) == 0 || extended.Frame().Checksum() != plain.Frame().Checksum() {
		t.Error("the dungeon plays differently")
	}
}

func TestAModulesPrefabKeepsItsConfigFromALevels(t *testing.T) {
	content := fstest.MapFS{"prefabs/hare.gltf": {Data: []byte(`{"asset": {"version": "2.0"},
		"nodes": [{"extras": {"base": "player", "components": {"movement": {"config": "movement"}}}}]}`)}}
	g := simtest.Arena(t).Content(content).Config("movement", `"base": "grab"`).Prop("hare", simtest.At(0, 0))
	g.Want(walkSpeed(g.Frame(), "hare") > 0, "the hare cannot walk")
}

func TestAnEntityMayHaveAnAvatarsName(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(3, 0)).
		Entry(`{"name": "player1", "prefab": "crate", "position": [6, 0, 0]}`).
		Entry(`{"name": "player2", "prefab": "player", "position": [9, 0, 0]}`).
		Entry(`{"name": "player%d", "prefab": "crate", "position": [12, 0, 0]}`, world.MaxPlayers)
	f := g.Frame()
	g.Want(f.Name(f.Avatar(1)) == "builtin:player1" && f.Avatar(2) == 0, "the avatar is %q", f.Name(f.Avatar(1)))
	g.Want(!player.IsPlayer(f, g.Entity("player2")), "the level's own character has taken a seat")
	g.Move(1, 0, 1)
	g.Wait(1)
	g.WantBetween("how far player 1 has walked", -f.Pose(f.Avatar(1)).Position.Z, 1, 10)
	g.Leave(1)
	g.WantAt("player1", simtest.At(6, 0), 0.05)
	g.Set("player1.delete", "true")
	g.Join(1)
	g.Want(f.Avatar(1) != 0, "player 1 cannot come back")
}

func TestMadeUpNamesDoNotDependOnTheNumberOfSeats(t *testing.T) {
	g := simtest.Void(t).Entry(`{"prefab": "player"}`).Entry(`{"prefab": "player", "position": [2, 0, 0]}`)
	g.Want(g.Exists("player") && g.Exists("player16"), "they are not named as in release 1.0.0")
}

func TestAFeatureThatALevelDoesNotUseLeavesItsChecksumsAlone(t *testing.T) {
	const players, ticks = 3, 90
	edits := []world.Command{
		{Kind: world.Set, Path: "config.systems.door", Value: "false"},
		{Kind: world.Set, Path: "config.grab.reach", Value: "1"},
		{Kind: world.Set, Path: "player1.kcc", Value: "{}"},
	}
	play := func(rules *world.Game) (checksums []uint64, digests []byte) {
		level, err := assets.NewGame(rules).Open("dungeon")
		testenv.Must(t, err)
		f, err := level.Load(players)
		testenv.Must(t, err)
		bots, digester := bot.NewCrowd(1, bot.Wander), diff.NewDigester(f)
		for tick := range ticks {
			var input world.Input
			bots.Fill(f, &input)
			if tick == ticks/2 {
				input.Commands = edits
			}
			if refused := f.Step(&input); refused != nil {
				t.Fatal(refused)
			}
			checksums = append(checksums, f.Checksum())
			digests = digester.Append(digests, f)
		}
		return checksums, digests
	}
	checksums, digests := play(sim.NewGame())
	for _, rules := range []*world.Game{sim.FutureGame(timerSystem), sim.NewGame(timerSystem)} {
		if got, gotDigests := play(rules); !slices.Equal(got, checksums) || !bytes.Equal(gotDigests, digests) {
			t.Errorf("the same checksums: %t; digests: %t",
				slices.Equal(got, checksums), bytes.Equal(gotDigests, digests))
		}
	}
}

func TestEveryChangeOfAConfigShowsInTheChecksum(t *testing.T) {
	f := load(t, sim.NewGame(), `{"configs": {"mine": {"base": "grab"}}}`, 0)
	seen := map[uint64]string{f.Checksum(): "no change"}
	for path, value := range map[string]string{
		"config.systems.door": "false", "config.systems.fall": "false", "config.grab.reach": "1",
		"config.mine.reach": "1", "config.ice.priority": "1", "config.settings.objective": `"Win"`,
	} {
		edited := f.Clone()
		set(t, edited, path, value)
		if same, taken := seen[edited.Checksum()]; taken {
			t.Errorf("%s gives the checksum of %s", path, same)
		}
		seen[edited.Checksum()] = path
	}
}

func TestTheFingerprintTellsApartBuildsThatChecksumsDoNot(t *testing.T) {
	type slower struct {
		Period float32 `default:"4"`
	}
	type faster struct {
		Period float32 `default:"2"`
	}
	with := func(config world.ConfigKind) world.System {
		return world.System{Name: "a", Configs: []world.ConfigKind{config}}
	}
	seen := map[uint64]string{sim.NewGame().Fingerprint(): "none"}
	for name, system := range map[string]world.System{
		"a system":        {Name: "a"},
		"another place":   {Name: "a", After: "door"},
		"no switch":       {Name: "a", AlwaysOn: true},
		"a config":        with(world.NewConfigs[slower]("a", "")),
		"another default": with(world.NewConfigs[faster]("a", "")),
		"a preset":        with(world.NewConfigs[faster]("a", "", world.Preset{Name: "b"})),
		"another preset":  with(world.NewConfigs[faster]("a", "", world.Preset{Name: "b", JSON: `{"period": 1}`})),
	} {
		fingerprint := sim.NewGame(system).Fingerprint()
		if same, taken := seen[fingerprint]; taken {
			t.Errorf("%s has the fingerprint of %s", name, same)
		}
		seen[fingerprint] = name
	}
}

func TestOnlySystemsThatActHaveSwitches(t *testing.T) {
	err := simtest.Void(t).Config("systems", `"presentation": false`).Load()
	if err == nil || !strings.Contains(err.Error(), `unknown systems key "presentation"`) {
		t.Errorf("it says %v", err)
	}
}
