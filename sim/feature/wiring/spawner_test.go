package wiring_test

import (
	"slices"
	"testing"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestASpawnerKeepsItsNumberWhileItsSourceIsOn(t *testing.T) {
	g := simtest.Arena(t).Entry(`{"name": "chute", "position": [3, 2, 0], "components": {
		"spawner": {"prefab": "crate", "keep": 2, "every": 0.5, "when": "lever"}}}`)
	bare(g, "lever", "switch", "")
	made := func(i int) string { return g.Frame().Library().Spell(g.Events("spawned", "")[i].EntityName) }
	g.Step(9)
	g.Set("lever.switch.on", "true")
	first := g.UntilEvent("spawned", "", 0.1)
	g.Want(first.Other == g.Entity("chute"), "another has made it")
	g.WantAt(made(0), geom.V(3, 2, 0), 0.001)
	g.Want(g.UntilEvent("spawned", "", 1).Tick == first.Tick+30, "the second came out of turn")
	g.Wait(1)
	g.WantEvents("spawned", "", 2)

	g.Put(made(0), geom.Up(-500))
	g.WantEvents("spawned", "", 3)
	g.Set("lever.switch.on", "false")
	g.Set(made(1)+".delete", "true")
	g.Wait(0.6)
	g.WantEvents("spawned", "", 3)
}

func TestASpawnerWaitsAtTheLimitOnEntities(t *testing.T) {
	g := simtest.Void(t)
	bare(g, "chute", "spawner", `"prefab": "spawn", "keep": 1000000, "every": 0`)
	f := g.Frame().Clone()
	var filler ecs.Entity
	for f.Stores().Len() < world.MaxEntities-2 {
		filler = f.Stores().Create()
	}
	var counts []int
	for tick := range 6 {
		if tick == 4 {
			f.Stores().Destroy(filler)
		}
		f.Step(&world.Input{})
		counts = append(counts, len(f.Events()))
	}
	g.Want(slices.Equal(counts, []int{1, 1, 0, 0, 1, 0}), "it made %v", counts)
	g.Want(f.Stores().Len() == world.MaxEntities, "there are %d entities", f.Stores().Len())
}

func TestASpawnerReplacesWhatIsBroken(t *testing.T) {
	g := simtest.Arena(t)
	bare(g, "chute", "spawner", `"prefab": "crate", "every": 0`)
	bare(g, "lever", "switch", `"on": true`)
	g.Step(3)
	g.Set("crate.breakable", `{"when": "lever", "life": 0.2}`)
	g.Step(3)
	g.WantEvents("broken", "crate", 1)
	g.WantEvents("spawned", "", 2)
	g.Wait(1)
	g.WantEvents("spawned", "", 2)
}
