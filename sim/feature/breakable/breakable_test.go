package breakable_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

const fragile = `"breakable": {}`

// wall adds a static one, 3 m square, whose face is 4 m toward −Z.
func wall(g *simtest.Game, keys string) *simtest.Game {
	return g.Box("wall", geom.V(0, 1.5, -4.15), geom.V(3, 3, 0.3), `"breakable": {`+keys+`}`)
}

// shot adds a weightless ball that flies toward −Z.
func shot(g *simtest.Game, from geom.Vec3, mass, speed float32) *simtest.Game {
	return g.Ball("shot", from, 0.2,
		fmt.Sprintf(`"body": {"mass": %g, "gravity_scale": 0, "velocity": [0, 0, %g]}`, mass, -speed))
}

// fuse adds a source that comes on in the first ticks, being a pane that a ball hits.
func fuse(g *simtest.Game) *simtest.Game {
	return g.Box("fuse", geom.V(50, 1, 0), geom.V(1, 1, 0.1), `"breakable": {"impulse": 1, "pieces": 1, "life": 0}`).
		Ball("spark", geom.V(50, 1, 1), 0.1, `"body": {"mass": 1, "velocity": [0, 0, -10]}`)
}

func piecesOf(g *simtest.Game, whole string) (names []string) {
	for e := range breakable.Pieces.All(g.Frame()) {
		if name := g.Frame().Name(e); strings.HasPrefix(name, whole+"/piece") {
			names = append(names, name)
		}
	}
	return names
}

func momentum(g *simtest.Game, names ...string) (mass float32, sum geom.Vec3) {
	for _, name := range names {
		own := g.Frame().Physics.Mass(g.Frame().Body(g.Entity(name)))
		mass += own
		sum = sum.AddScaled(g.Velocity(name), own)
	}
	return mass, sum
}

func bothAvatars(t *testing.T, play func(g *simtest.Game)) {
	t.Helper()
	for _, avatar := range []string{"player", "kcc_player"} {
		t.Run(avatar, func(t *testing.T) { play(simtest.Arena(t).Settings(`"avatar": "` + avatar + `"`)) })
	}
}

func TestAHitBreaksItOnlyIfItBringsMoreThanItsImpulse(t *testing.T) {
	for _, c := range []struct {
		keys, body  string
		mass, speed float32
		breaks      int
	}{
		{"", "", 20, 4.9, 0}, {"", "", 20, 5.1, 1},
		{`"impulse": 900`, "", 200, 4.4, 0}, {`"impulse": 900`, "", 200, 4.6, 1},
		{`"impulse": null`, "", 900, 30, 0},
		{"", `"body": {"mass": 20, "gravity_scale": 0}`, 20, 9.8, 0},
		{"", `"body": {"mass": 20, "gravity_scale": 0}`, 20, 10.2, 1},
		{"", `"body": {"kinematic": true}`, 20, 5.1, 1},
	} {
		g := simtest.Void(t).Box("wall", geom.V(0, 0, -1), geom.V(2, 2, 0.3), `"breakable": {`+c.keys+`}`, c.body)
		shot(g, geom.Vec3{}, c.mass, c.speed).Wait(0.3)
		broken := g.Events("broken", "wall")
		g.Want(len(broken) == c.breaks, "%+v: it broke %d times", c, len(broken))
		for _, event := range broken {
			g.Want(event.Other == g.Entity("shot"), "%+v: it was broken by %q", c, g.Frame().Name(event.Other))
		}
	}
}

func TestWhatBrokeAWallCarriesOnThroughItSlowed(t *testing.T) {
	g := shot(wall(simtest.Arena(t), ""), geom.V(0, 1.5, -3), 30, 10)
	g.UntilEvent("broken", "wall", 1)
	_, together := momentum(g, append(piecesOf(g, "wall"), "shot")...)
	g.WantVec("their momentum", together, geom.V(0, 0, -300), 1)
	g.Wait(1)
	g.WantBetween("its speed", -g.Velocity("shot").Z, 6, 7)
	g.Want(g.Position("shot").Z < -9, "it is at %v", g.Position("shot"))
}

func TestALoadAtRestOrSetDownBreaksNothing(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Prop("crate", at(0, -1.5), `"breakable": {"impulse": 60}`).
		Box("shelf", geom.V(9, 1, 0), geom.V(2, 0.1, 2), fragile).
		Box("anvil", geom.V(9, 1.57, 0), geom.V(1, 1, 1), `"body": {"mass": 5000}`)
	g.Grab(0, "crate")
	g.Wait(0.7)
	g.WantHolder("crate", 0)
	g.Look(0, 0, -45)
	g.Wait(0.4)
	g.Press(0, world.Grab)
	g.Wait(1)
	g.WantEvents("broken", "", 0)
}

func TestRunningAndJumpingBreakNothing(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		wall(g, `"impulse": 20`).Player(0, at(0, 3)).Player(1, at(1, 3)).Prop("crate", at(1, 2), fragile).
			Box("tile", geom.V(0, 0.05, -3), geom.V(0.9, 0.1, 1.9), fragile)
		for number := range 2 {
			g.Hold(number, world.Sprint)
			g.Move(number, 0, 1)
		}
		g.Wait(2)
		g.Press(0, world.Jump)
		g.Wait(1.2)
		g.WantBetween("the runner's place", g.Position("player0").Z, -3.7, -3.5)
		g.WantEvents("broken", "", 0)
	})
}

func TestALongFallGoesThroughABreakableFloor(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		g.Player(0, at(0, 9)).Box("skylight", geom.Up(4), geom.V(3, 0.05, 3), fragile).Put("player0", geom.Up(8))
		g.UntilEvent("broken", "skylight", 2)
		g.Until("the player is down", 2, func() bool { return g.Position("player0").Y < 1 })
	})
}

func TestAKickBreaksAWeakPaneAndNoWall(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		wall(g, "").Player(0, at(0, -3)).Player(1, at(9, -3)).
			Box("pane", geom.V(9, 1, -4), geom.V(1, 2, 0.05), `"breakable": {"impulse": 50}`).
			Box("hidden", geom.V(0, 1, -4.5), geom.V(1, 2, 0.05), `"breakable": {"impulse": 50}`)
		g.Kick(0)
		g.Kick(1)
		g.WantEvents("broken", "pane", 1)
		g.WantEvents("broken", "", 1)
	})
}

func TestAThrownCrateBreaksACrackedWallAndAPlayerWalksThrough(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		g.Player(0, at(0, 0)).Prop("crate", at(1.5, -1)).Prop("cracked_wall", at(0, -5))
		g.WalkTo(0, at(0, -4.3), 3)
		g.Kick(0)
		g.WalkTo(0, at(0, 0), 3)
		g.WantEvents("broken", "", 0)
		g.Grab(0, "crate")
		g.Look(0, 0, 10)
		g.Wait(0.5)
		g.Kick(0)
		g.UntilEvent("broken", "cracked_wall", 1)
		g.Wait(3)
		for _, piece := range piecesOf(g, "cracked_wall") {
			g.Want(g.Center(piece).Y < 1.5, "%s still stands, at %v", piece, g.Center(piece))
		}
		g.Want(world.Colliders.Has(g.Frame(), g.Entity("cracked_wall/frame")), "its frame has gone too")
		g.Wait(7.1)
		g.Put("crate", at(9, 0))
		g.WalkTo(0, at(0, -7), 4)
	})
}

func TestItsWireBreaksItAndItIsASource(t *testing.T) {
	g := wall(fuse(simtest.Arena(t)), `"when": "fuse"`).Prop("crate", at(9, 0), `"breakable": {"when": "wall"}`)
	first := g.UntilEvent("switched", "fuse", 1).Tick
	g.Want(g.UntilEvent("broken", "wall", 1).Tick == first+1, "the wall is not a tick behind")
	g.Want(g.UntilEvent("broken", "crate", 1).Tick == first+2, "the crate is not two ticks behind")

	g.Set("late.spawn", `{"prefab": "urn", "components": {"breakable": {"when": "wall"}}}`)
	g.WantEvents("broken", "late", 1)
	f, husk := g.Frame(), g.Entity("crate")
	g.Want(f.Body(husk) == 0 && world.Nodes.Get(f, husk).Model == 0 && f.On(husk), "the crate is no husk that is on")
}

func TestWhatWasSpawnedLeavesAHuskOnlyForAWire(t *testing.T) {
	const crate = `{"prefab": "crate", "position": [0, 9, 0], "components": {"breakable": {"when": "fuse", "life": ` +
		`0.1}}}`
	g := wall(fuse(simtest.Arena(t)), "")
	g.Set("plain.spawn", crate)
	g.Set("wired.spawn", crate)
	g.Set("wall.breakable.when", `"wired"`)
	g.UntilEvent("broken", "wall", 1)
	g.Wait(0.2)
	g.Want(!g.Exists("plain") && g.Exists("wired"), "plain: %v, wired: %v", g.Exists("plain"), g.Exists("wired"))
}

func TestANamesakesPiecesAreNumberedOn(t *testing.T) {
	g := fuse(simtest.Arena(t)).Prop("crate", at(0, 0), `"breakable": {"when": "fuse"}`)
	g.UntilEvent("broken", "crate", 1)
	g.Set("crate.delete", "true")
	g.Set("crate.spawn", `{"prefab": "crate", "position": [9, 0, 0], "components": {"breakable": {"when": "fuse"}}}`)
	g.Want(g.Exists("crate/piece15"), "the two crates' pieces are %v", piecesOf(g, "crate"))
}

func TestWhatIsWiredToItStaysOnItsHusk(t *testing.T) {
	g := fuse(simtest.Arena(t)).Prop("urn", at(0, 0), `"breakable": {"when": "fuse"}, "light": {}`,
		`"spawner": {"prefab": "key", "when": "urn"}`)
	g.Want(g.UntilEvent("spawned", "key", 1).Tick == g.Events("broken", "urn")[0].Tick+1,
		"the key is not a tick behind")
	g.Want(!presentation.Lights.Has(g.Frame(), g.Entity("urn")), "it still shines")
}

func TestHoldsAndJointsLetGo(t *testing.T) {
	g := wall(fuse(simtest.Arena(t)), "").Player(0, at(0, 0)).Prop("crate", at(0, -1.5), fragile).
		Box("beam", geom.V(9, 5, 0), geom.V(1, 0.2, 0.2), fragile).
		Ball("lamp", geom.V(9, 3, 0), 0.2, `"body": {}, "joints": [{"type": "distance", "to": "beam"}]`)
	g.Grab(0, "crate")
	g.Wait(0.5)
	g.Set("crate.breakable.when", `"fuse"`)
	g.WantEvents("dropped", "player0", 1)
	g.Set("beam.breakable.when", `"fuse"`)
	g.Set("lamp.body.mass", "3")
	g.Wait(1.5)
	g.Want(g.Position("lamp").Y < 0.6, "the lamp hangs at %v", g.Position("lamp"))
}

func TestWhatCannotBreakIsRefused(t *testing.T) {
	g := wall(fuse(simtest.Arena(t)), `"when": "fuse"`).Prop("dummy", at(5, 0))
	g.UntilEvent("broken", "wall", 1)
	for _, c := range [][3]string{
		{"dummy.breakable", "{}", "a character cannot break"},
		{"wall/piece0.breakable", "{}", "a piece cannot break again"},
		{"floor.breakable", `{"pieces": 65}`, "64"},
		{"fuse.logic", "{}", "only one source"},
		{"floor.breakable", `{"life": -1}`, "life"},
	} {
		err := g.TrySet(c[0], c[1])
		g.Want(err != nil && strings.Contains(err.Error(), c[2]), "%s: got %v, want %q", c[0], err, c[2])
	}
}

func TestACrackedWallFallsWhereverItIsHit(t *testing.T) {
	random := geom.Random(2)
	for range 4 {
		from := geom.V(random.Between(-1.2, 1.2), random.Between(0.3, 3.3), -4)
		g := shot(simtest.Arena(t).Prop("cracked_wall", at(0, -5)), from, 20, random.Between(6.5, 14))
		g.Wait(3)
		for _, piece := range piecesOf(g, "cracked_wall") {
			g.Want(g.Center(piece).Y < 1.5, "hit from %v, %s still stands, at %v", from, piece, g.Center(piece))
		}
		g.WantEvents("broken", "cracked_wall", 1)
	}
}
