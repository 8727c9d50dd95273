package determinism

import (
	"strings"
	"testing"

	"tumbledown/app/bench"
	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// scene is a level and how long to play it. Its players are bots.
type scene struct {
	name  string
	ticks int
	load  func(t *testing.T) (*world.Frame, error)
}

// scenes returns every built-in level, and the benchmark scenes: our own,
// and the ones that other engines were timed on.
func scenes() (all []scene) {
	level := func(name string, players int) (*world.Frame, error) {
		opened, err := assets.Open(name)
		if err != nil {
			return nil, err
		}
		return sim.Load(opened.File, opened, players)
	}
	for _, name := range simtest.Tumbledown().Levels() {
		ticks := 600
		if strings.HasPrefix(name, "crag_") { // There are many, and they share their rules.
			ticks = 300
		}
		if name == "crag_yard" { // until monsters have been felled and dragged
			ticks = 1500
		}
		all = append(all, scene{name, ticks, func(*testing.T) (*world.Frame, error) { return level(name, 4) }})
	}
	ticks := map[string]int{"pyramid": 60, "pile": 100, "chains": 150, "ragdolls": 150}
	for _, s := range bench.Scenes() {
		if ticks[s.Name] > 0 {
			all = append(all, scene{"bench_" + s.Name, ticks[s.Name], func(*testing.T) (*world.Frame, error) {
				return s.Load()
			}})
		}
	}
	for _, name := range []string{"pyramid", "pile", "chains"} {
		all = append(all, scene{"shared_" + name, ticks[name], func(t *testing.T) (*world.Frame, error) {
			t.Helper()
			return level(testenv.Shared(t, "scenes/"+name+".json"), 0)
		}})
	}
	return all
}

// play calls begin with tick 0, and then what that returns after every tick.
func (s scene) play(t *testing.T, begin func(*world.Frame) func(*world.Input)) *world.Frame {
	t.Helper()
	f, err := s.load(t)
	if err != nil {
		t.Fatal(err)
	}
	crowd, stepped := bot.NewCrowd(1, bot.Wander), begin(f)
	if climb.Crags.Len(f) > 0 {
		crowd = bot.NewCrowd(1, bot.Team)
	}
	for range s.ticks {
		var input world.Input
		crowd.Fill(f, &input)
		f.Step(&input)
		stepped(&input)
	}
	return f
}
