package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestSpawnAndDelete(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", simtest.At(0, 0))
	g.Set("second.crate.spawn", `{"prefab": "crate", "position": [0, 1, 0], "components": {"body": {"mass": 5}}}`)
	g.Set("ball.spawn", `{"position": [3, 2, 0], "components": {"collider": {"shape": "sphere"}, "body": {}}}`)
	g.Wait(1)
	g.WantAt("second.crate", geom.Up(0.8), 0.02)
	g.WantAt("ball", geom.V(3, 0.5, 0), 0.02)
	g.WantNear("its mass", g.Frame().Physics.Mass(g.Frame().Body(g.Entity("second.crate"))), 5, 0)

	g.Set("crate.delete", "true")
	g.Wait(1)
	g.Want(!g.Exists("crate"), "the crate is still there")
	g.WantAt("second.crate", geom.Vec3{}, 0.02)
}

func TestARefusedVerbChangesNothing(t *testing.T) {
	f := simtest.Arena(t).Player(0, simtest.At(2, 0)).Prop("crate", simtest.At(0, 0)).
		Box("wall", geom.Up(9), geom.V(1, 1, 1)).Frame().Clone()
	before := f.Checksum()
	for _, c := range [][3]string{
		{"crate.spawn", `{}`, "another entity has this name"},
		{"player3.spawn", `{}`, "kept for a player's avatar"},
		{"a/b.spawn", `{}`, "no / in it"},
		{"new.spawn", `{"prefab": "crat"}`, `"crate"`},
		{"new.spawn", `{"position": [0, 1e5, 0]}`, "10 km"},
		{"new.spawn", `{"prefab": "player", "components": {"body": null}}`, `needs a "body"`},
		{"new.spawn", `{"components": {"collider": {"shape": "hull"}}}`, "has none"},
		{"new.spawn", `7`, "an object"},
		{"player0.delete", `true`, "when its player leaves"},
		{"crate.delete", `false`, "true"},
		{"crat.delete", `true`, `"crate"`},
		{"wall.drag", `[0, 0, 0]`, "only a dynamic body"},
		{"crate.drag", `[0, 0]`, "3 numbers"},
	} {
		err := f.Apply(world.Command{Kind: world.Set, Path: c[0], Value: c[1]})
		if err == nil || !strings.Contains(err.Error(), c[2]) || f.Checksum() != before {
			t.Errorf("%s = %s gives %v, want %q and no change", c[0], c[1], err, c[2])
		}
	}
}

func TestTheGameOutlivesAnySpawnOrDelete(t *testing.T) {
	f := simtest.Level(t, "sandbox", 2).Frame().Clone()
	random, prefabs := geom.Random(1), f.Library().PrefabNames()
	// Avatars stay, and so do the limbs of one that is down when the floor goes.
	deletable := func(e ecs.Entity) bool { return !strings.HasPrefix(f.Name(e), "player") }
	for i := 0; ; i++ {
		entities := slices.Collect(f.Stores().All())
		if !slices.ContainsFunc(entities, deletable) {
			return
		}
		command := world.Command{
			Kind: world.Set, Path: f.Name(entities[random.Below(len(entities))]) + ".delete", Value: "true",
		}
		if i < len(prefabs) {
			command.Path = fmt.Sprint("new", i, ".spawn")
			command.Value = fmt.Sprintf(`{"prefab": %q, "position": [%d, 1, 0]}`, prefabs[i], i)
		}
		if refused := f.Step(&world.Input{Commands: []world.Command{command}}); len(refused) > 0 && i < len(prefabs) {
			t.Errorf("%v: %v", command, refused[0].Cause)
		}
		if i%16 == 0 {
			if _, err := snapshot.Restore(f.Library(), snapshot.Append(nil, f)); err != nil {
				t.Fatalf("after %v: %v", command, err)
			}
		}
		if i > 5000 {
			t.Fatalf("%d entities cannot be deleted", f.Stores().Len())
		}
	}
}
