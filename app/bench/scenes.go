// Package bench makes the benchmark scenes and times them. The same scenes serve the determinism tests.
// It imports sim and assets.
package bench

import (
	"fmt"
	"slices"
	"sync"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// game loads every scene.
var game = sync.OnceValue(func() *assets.Game { return assets.NewGame(sim.NewGame()) })

// Scene is a benchmark: a frame to start from, and how long to run it.
type Scene struct {
	Name  string
	Ticks int
	Load  func() (*world.Frame, error)
}

// Prepare returns a scene's first frame and each tick's input. Any players are bots,
// which play it here once, so that their thinking is no part of what is timed.
func (s Scene) Prepare() (*world.Frame, []world.Input, error) {
	start, err := s.Load()
	if err != nil {
		return nil, nil, err
	}
	inputs, crowd := make([]world.Input, s.Ticks), bot.NewCrowd(1, bot.Wander)
	if _, climbing := climb.Status(start); climbing {
		crowd = bot.NewCrowd(1, bot.Team)
	}
	f := start.Clone()
	f.Physics.SetThreads(1) // Workers would keep it alive, while the scene's memory is measured.
	for i := 0; i < len(inputs) && player.Players.Len(f) > 0; i++ {
		crowd.Fill(f, &inputs[i])
		f.Step(&inputs[i])
	}
	return start, inputs, nil
}

// Scenes returns every scene.
func Scenes() []Scene {
	return []Scene{
		{"pyramid", 600, loader(pyramid)},
		{"pile", 600, func() (*world.Frame, error) { return pile(10, 10).load() }},
		{"chains", 600, loader(chains)},
		{"pile_100", 600, func() (*world.Frame, error) { return pile(2, 5).load() }},
		{"pile_300", 600, func() (*world.Frame, error) { return pile(5, 6).load() }},
		{"pile_3000", 600, func() (*world.Frame, error) { return pile(15, 20).load() }},
		{"pile_10000", 600, func() (*world.Frame, error) { return pile(25, 40).load() }},
		{"beside_pile", 600, func() (*world.Frame, error) { return pileWithPlayer(geom.V(30, 0, 0)) }},
		{"in_pile", 600, func() (*world.Frame, error) { return pileWithPlayer(geom.Up(13)) }},
		{"asleep_10000", 600, sleepers},
		{"ragdolls", 90, ragdolls},
		{"dungeon", 3600, func() (*world.Frame, error) { return builtIn("dungeon", 4) }},
		{"dungeon_16", 3600, func() (*world.Frame, error) { return builtIn("dungeon", 16) }},
		{"climb", 3600, func() (*world.Frame, error) { return crumbling(3) }},
		{"climb_last", 3600, func() (*world.Frame, error) { return crumbling(climb.Length) }},
		{"large_pyramid", 200, loader(largePyramid)},
		{"many_pyramids", 100, loader(manyPyramids)},
		{"joint_grid", 100, loader(jointGrid)},
		{"convex_pile", 500, loader(convexPile)},
		{"washer", 1000, loader(washer)},
		{"trees100", 500, loader(trees)},
	}
}

func loader(build func() *layout) func() (*world.Frame, error) {
	return func() (*world.Frame, error) { return build().load() }
}

func settle(f *world.Frame) {
	for range 90 {
		f.Step(&world.Input{})
	}
}

func builtIn(name string, players int) (*world.Frame, error) {
	level, err := game().Open(name)
	if err != nil {
		return nil, err
	}
	return level.Load(players)
}

// ragdolls is the hall with a player in it, just as the enemy and both dummies are knocked flying.
func ragdolls() (*world.Frame, error) {
	f, err := builtIn("hall", 1)
	if err != nil {
		return nil, err
	}
	settle(f)
	for _, name := range []string{"enemy", "dummy1", "dummy2"} {
		ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: f.Find(name), Active: true})
		ragdoll.Push(f, f.Find(name), geom.V(0, 3, -3))
	}
	return f, nil
}

// crumbling is a crag of the climb of seed 1, which four bots have worked at for a while, just as its slabs start to
// fall. They have brought a statue from each crag below.
func crumbling(crag int) (*world.Frame, error) {
	const headStart = 45 // s
	save := climb.Save{Seed: 1, Crag: crag, Cargo: slices.Repeat([]string{"statue"}, crag-1)}
	f, err := game().Climb(save, "", game().Crags()).Load(4)
	if err != nil {
		return nil, err
	}
	crowd := bot.NewCrowd(1, bot.Team)
	var input world.Input
	for range world.Ticks(headStart) {
		crowd.Fill(f, &input)
		f.Step(&input)
	}
	return f, f.Apply(world.Command{Kind: world.Set, Path: "config.climb.calm_time", Value: fmt.Sprint(headStart + 3)})
}
