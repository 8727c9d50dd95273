package assets_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tumbledown/assets"
	"tumbledown/assets/wav"
	"tumbledown/sim"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func prefabWith(extras string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(`{"asset": {"version": "2.0"}, "nodes": [{"extras": ` + extras + `}]}`)}
}

// moduleContent hides the game's crate, character, wind and hall. Its files name one another by name and by path.
func moduleContent() fstest.MapFS {
	click := &fstest.MapFile{Data: wav.AppendSamples(wav.Header(wav.Rate, 1, 4), []float32{0.5, -0.5})}
	return fstest.MapFS{
		"levels/chasm.json": {Data: []byte(`{"entities": [{"prefab": "anvil"}, {"prefab": "crate"},
			{"name": "old", "prefab": "builtin:crate"}, {"prefab": "../models/lump.gltf"}, {"prefab": "dummy"}]}`)},
		"levels/hall.json":       {Data: []byte(`{"entities": [{"name": "mine"}]}`)},
		"prefabs/Anvil.gltf":     prefabWith(`{"base": "../models/lump.gltf", "components": {"body": {"mass": 70}}}`),
		"prefabs/crate.gltf":     prefabWith(`{"base": "lump", "components": {"body": {"mass": 3}}}`),
		"prefabs/character.gltf": prefabWith(`{}`),
		"models/lump.gltf": prefabWith(`{"components": {"collider": {},
			"sound": {"loop": "wind", "impact": "../sounds/more/click.wav"}}}`),
		"sounds/wind.wav":       click,
		"sounds/more/click.wav": click,
	}
}

func TestAModulesContentIsFoundAndHidesTheGames(t *testing.T) {
	g := simtest.Level(t, "Chasm", 0).Content(moduleContent())
	f, level := g.Frame(), g.Assets()
	mass := func(name string) float32 { return f.Physics.Mass(f.Body(g.Entity(name))) }
	g.WantNear("the anvil's mass", mass("anvil"), 70, 1e-3)
	g.WantNear("the crate's mass", mass("crate"), 3, 1e-3)
	g.Want(mass("old") > 4, "the game's crate weighs %g", mass("old"))
	g.Want(f.Body(g.Entity("dummy")) != 0, "the dummy is no longer a variant of the game's character")

	sound := presentation.Sounds.Get(f, g.Entity("anvil"))
	for _, clip := range []world.Clip{sound.Loop, sound.Impact} {
		name := f.Library().String(world.Text(clip))
		g.Want(len(level.Sound(name)) == 2, "%s is not the module's sound", name)
	}
	g.Want(len(level.Sound(level.SoundName(world.BuiltIn, "wind"))) > 2, "the game's features get the module's wind")
	g.Want(slices.Contains(level.BuiltIn(), "anvil"), "the anvil is not listed")
	levels := level.Game.Levels()
	g.Want(len(levels) == len(simtest.Tumbledown().Levels())+1 && slices.Contains(levels, "chasm"),
		"the levels are %v", levels)
	g.Want(simtest.Level(t, "hall", 0).Content(moduleContent()).Exists("mine"), "the hall is the game's")
}

func TestTheGamesLevelsKeepTheirPrefabsAndSounds(t *testing.T) {
	plain := simtest.Level(t, "sandbox", 1)
	extended := simtest.Level(t, "sandbox", 1).Content(moduleContent())
	plain.Step(10)
	extended.Step(10)
	for e := range plain.Frame().Stores().All() {
		name := plain.Frame().Name(e)
		extended.WantAt(name, plain.Position(name), 0)
	}
}

func TestAModulesFilesTravelWithALevel(t *testing.T) {
	extended := assets.NewGame(sim.NewGame(), moduleContent())
	for _, name := range []string{"chasm", "sandbox"} {
		opened, err := extended.Open(name)
		testenv.Must(t, err)
		opened, want, err := opened.LoadAnonymous(1)
		testenv.Must(t, err)
		pack, err := opened.Pack()
		testenv.Must(t, err)
		file := filepath.Join(t.TempDir(), "level.tumble")
		testenv.Must(t, os.WriteFile(file, pack, 0o600))
		unpacked, err := extended.Open(file)
		testenv.Must(t, err)
		for _, sent := range []*assets.Level{unpacked, extended.FromFiles(opened.File, opened.Files())} {
			got, err := sent.Load(1)
			testenv.Must(t, err)
			if got.Checksum() != want.Checksum() {
				t.Errorf("%s loads differently as %s", name, sent.Name)
			}
		}
	}
}

func TestARecordedLevelLoadsWhenConfigsNameMorePrefabs(t *testing.T) {
	type lair struct {
		Monster world.Prefab `default:"throne"`
	}
	recorded := simtest.Void(t).Assets()
	later := simtest.Tumbledown(world.System{
		Name: "lair", Configs: []world.ConfigKind{world.NewConfigs[lair]("lair", "")},
	})
	_, err := later.FromFiles(recorded.File, recorded.Files()).Load(0)
	testenv.Must(t, err)
}

func TestCheckNamesAModulesBrokenSound(t *testing.T) {
	game := assets.NewGame(sim.NewGame(), fstest.MapFS{"sounds/song.wav": {Data: []byte("an MP3")}})
	err := game.FromText("empty.json", []byte("{}")).Check()
	if err == nil || !strings.Contains(err.Error(), "<extension 1>/sounds/song.wav: ") {
		t.Errorf("check says %v", err)
	}
}
