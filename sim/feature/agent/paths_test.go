package agent_test

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

var (
	at           = simtest.At
	south, north = at(0, 4), at(0, -4)
)

// rooms returns two rooms with a doorway between them at the origin, and a switch that is off.
func rooms(t *testing.T, doorway float32) *simtest.Game {
	t.Helper()
	wall := geom.V(6, 3, 0.4)
	return simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(12, 1, 14)).
		Box("west", geom.V(-3-doorway/2, 1.5, 0), wall).Box("east", geom.V(3+doorway/2, 1.5, 0), wall).
		Box("lever", geom.V(30, 0, 0), geom.V(1, 1, 1), `"switch": {}`)
}

func wantWay(g *simtest.Game, when string, open bool) {
	corners, reached := g.Frame().Route(south, north)
	g.Want(reached == open, "%s, reached is %v, by %v", when, reached, corners)
}

func TestALockedDoorBlocksPathsUntilItsKeyTurns(t *testing.T) {
	g := rooms(t, 2).Prop("door", at(0, 0), `"body": {"mass": 300}`).Prop("key", at(4, 4)).
		Trigger("lock", at(-4, 4), geom.V(1, 1, 1), `"lock": {"door": "door"}`)
	wantWay(g, "at the start", false)
	_, reached := g.Frame().Route(south, at(0, -0.1))
	g.Want(!reached, "the floor just behind the door is reached")
	g.Put("key", at(-4, 4))
	g.WantEvents("door_state_changed", "door", 1)
	wantWay(g, "in the tick of the key", true)
	g.Wait(1)
	wantWay(g, "with the door free and shut", true)
}

func TestAGateBlocksPathsWhileItIsDown(t *testing.T) {
	for name, gate := range map[string]string{
		"a mover": `"body": {"kinematic": true}, "mover": {"offset": [0, 3, 0], "time": 1, "when": "lever"}`,
		"a slider": `"body": {"mass": 30}, "joints": [{"type": "slider", "limits": [0, 3],
			"motor": {"target": 3, "speed": 3, "force": 5000, "when": "lever"}}]`,
	} {
		g := rooms(t, 2).Box("gate", geom.Up(1.55), geom.V(1.9, 3, 0.2), gate)
		g.Wait(1)
		wantWay(g, name+" that is down", false)
		g.Set("lever.switch.on", "true")
		g.Wait(2)
		wantWay(g, name+" that is up", true)
		g.Set("lever.switch.on", "false")
		g.Until("the gate is down", 3, func() bool {
			return g.Position("gate").Y < 1.6 && g.Velocity("gate").Length() < 0.05
		})
		wantWay(g, name+" that has just come down", false)
	}
}

func TestAHeavyPropBlocksPathsWhileItRestsAndALightOneNever(t *testing.T) {
	for _, sleep := range []string{"true", "false"} {
		g := rooms(t, 2).Settings(`"sleep": `+sleep).Prop("crate", at(0, 0), `"body": {"mass": 200}`)
		wantWay(g, "at the start", false)
		g.Wait(1)
		g.Fling("crate", at(0.3, 0))
		g.Step(3)
		wantWay(g, "after a nudge", false)
		g.Fling("crate", geom.Up(4))
		g.Step(2)
		wantWay(g, "while it flies", true)
		g.Wait(2)
		wantWay(g, "once it has landed", false)
		g.Set("crate.body.mass", "20")
		wantWay(g, "once it is light", true)
	}
}

func TestAHeavyBallThatRollsToSleepBlocksPaths(t *testing.T) {
	g := rooms(t, 1.6).Ball("ball", geom.Up(0.3), 0.3, `"body": {"mass": 200}`)
	g.Fling("ball", geom.Up(2))
	g.Step(5)
	g.Set("ball.body.angular_velocity", "[0, 5, 0]")
	g.Until("it sleeps", 5, func() bool { return g.Asleep("ball") })
	wantWay(g, "once it sleeps", false)
}

func TestNoCharacterBlocksPaths(t *testing.T) {
	for _, prefab := range []string{"dummy", "kcc_player", "enemy"} {
		g := rooms(t, 2).Prop(prefab, at(0, 0), `"body": {"mass": 300}`)
		g.Wait(0.3)
		wantWay(g, "with a "+prefab+" in the doorway", true)
	}
}

func TestABreakableWallBlocksPathsAndItsPiecesDoNot(t *testing.T) {
	g := rooms(t, 2).Box("wall", geom.Up(1.5), geom.V(2, 3, 0.6), `"breakable": {"when": "lever"}`)
	wantWay(g, "at the start", false)
	g.Set("lever.switch.on", "true")
	g.UntilEvent("broken", "wall", 1)
	wantWay(g, "in the tick that it breaks", true)
	g.Wait(3)
	wantWay(g, "over its rubble", true)
}

func TestPathsFollowEachEditInItsTickAndSoDoASnapshotAndARollback(t *testing.T) {
	g := simtest.Void(t).Box("near", geom.V(0, -0.5, 4), geom.V(3, 1, 4)).Box("far", geom.V(0, -0.5, -4),
		geom.V(3, 1, 4)).
		Box("slab", geom.Up(-0.5), geom.V(3, 1, 4)).Box("block", geom.V(9, 1, 0), geom.V(3, 2, 1))
	wantWay(g, "at the start", true)
	for _, edit := range []struct {
		path, value string
		open        bool
	}{
		{"block.position", "[0, 1, 0]", false}, {"block.collider.size", "[0.2, 2, 0.2]", true},
		{"block.collider.size", "[3, 2, 1]", false}, {"block.collider.trigger", "true", true},
		{"block.collider.trigger", "false", false}, {"block.collider", "null", true},
		{"post.spawn", `{"components": {"collider": {"size": [3, 3, 1]}}}`, false}, {"post.delete", "true", true},
		{"slab.body", "{}", false}, {"slab.body", "null", true}, {"slab.delete", "true", false},
	} {
		before := g.Frame().Clone()
		was, _ := before.Clone().Route(south, north)
		g.Set(edit.path, edit.value)
		wantWay(g, "after "+edit.path+" = "+edit.value, edit.open)
		want, _ := g.Frame().Route(south, north)
		got, _ := joinLate(t, g).Route(south, north)
		g.Want(slices.Equal(got, want), "after %s, a late joiner has %v, and not %v", edit.path, got, want)
		rolledBack := g.Frame().Clone()
		rolledBack.CopyFrom(before)
		got, _ = rolledBack.Route(south, north)
		g.Want(slices.Equal(got, was), "rolled back over %s, the path is %v, and not %v", edit.path, got, was)
	}
}

// joinLate returns the game's frame as another machine would have it, which has baked nothing.
func joinLate(t *testing.T, g *simtest.Game) *world.Frame {
	t.Helper()
	elsewhere, err := g.Assets().Load(0)
	testenv.Must(t, err)
	f, err := snapshot.Restore(elsewhere.Library(), snapshot.Append(nil, g.Frame()))
	testenv.Must(t, err)
	return f
}

func TestALateJoinerHasTheSameMeshAmidTumblingProps(t *testing.T) {
	g := rooms(t, 3).Prop("enemy", at(0, -5)).Player(0, at(0, 4))
	crates := []string{"crate1", "crate2", "crate3", "table"}
	for i, name := range crates {
		g.Prop(name, at(float32(2*i-3), 2), `"body": {"mass": 120}`)
	}
	random := geom.Random(1)
	for range 12 {
		g.Fling(crates[random.Below(len(crates))], geom.V(random.Between(-1, 1), 2, random.Between(-2, 2)))
		g.Step(1 + random.Below(50))
		own, _ := g.Frame().Navmesh()
		other, _ := joinLate(t, g).Navmesh()
		g.Want(own.Hash() == other.Hash() && own.Key() == other.Key(), "the meshes differ")
	}
}
