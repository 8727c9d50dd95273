package grab_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

const me = "player0"

// carrying returns a match that has room for more, and a function that has player 0 lift its "crate".
func carrying(t *testing.T) (g *simtest.Game, lift func()) {
	t.Helper()
	g = simtest.Arena(t).Player(0, at(0, 0)).Prop("crate", at(0, -2))
	return g, func() {
		g.Grab(0, "crate")
		g.Wait(0.5)
		g.WantHolder("crate", 0)
	}
}

func candidate(g *simtest.Game) string {
	f, avatar := g.Frame(), g.Entity(me)
	target, _ := grab.Candidate(f, avatar, player.Gaze(f, avatar))
	return f.Name(target)
}

func TestAGrabTakesTheFirstGrabbableOnTheRay(t *testing.T) {
	const loose, grabbable = `"body": {"gravity_scale": 0}`, `"body": {"gravity_scale": 0}, "grabbable": {}`
	for _, c := range []struct {
		name, near string
		distance   float32
		want       string
	}{
		{"the nearer of two", grabbable, 2.5, "near"},
		{"past what cannot be grabbed", loose, 2.5, "far"},
		{"just in reach", loose, 2.95, "far"},
		{"just out of reach", loose, 3.05, ""},
		{"behind a wall", "", 2.5, ""},
		{"behind a locked door", `"body": {"kinematic": true}`, 2.5, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := simtest.Arena(t).Player(0, at(0, 0)).
				Ball("far", geom.V(0, 1.6, -c.distance-0.2), 0.2, grabbable).
				Box("near", geom.V(0, 1.6, -1), geom.V(1, 1, 0.05), c.near)
			g.Step(1)
			g.Want(candidate(g) == c.want, "the highlight is on %q", candidate(g))
			g.Press(0, world.Grab)
			held := g.Frame().Name(grab.Grabbers.Get(g.Frame(), g.Entity(me)).Held())
			g.Want(held == c.want, "it holds %q", held)
		})
	}
}

func TestAHeldPropIsOffLimits(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(-1, 0)).Player(1, at(1, 0)).Prop("crate", at(0, -1))
	g.Grab(0, "crate")
	g.Grab(1, "crate")
	g.WantHolder("crate", 0)
	g.Press(0, world.Grab)
	g.Grab(1, "crate")
	g.WantHolder("crate", 1)
}

// carryingABody returns a match in which player 0 holds a fallen character, and player 1 stands beside that.
func carryingABody(t *testing.T, name string) *simtest.Game {
	t.Helper()
	g := simtest.Arena(t).CoarseNavmesh().Config("enemy", `"aggro_range": 0`).Config("attack", `"push_speed": 0`).
		Player(0, at(0, 0)).Player(1, at(9, 0)).Prop(name, at(0, -1.5))
	g.Kick(0)
	g.Wait(1)
	g.Grab(0, name)
	g.Look(0, 0, 0)
	g.Wait(1)
	g.Put("player1", at(1.5, -1.5))
	g.WantHolder(name, 0)
	return g
}

func TestACarriedBodyCanBeTakenAway(t *testing.T) {
	for _, name := range []string{"dummy", "enemy"} {
		g := carryingABody(t, name)
		g.Grab(1, name+"/head")
		g.WantEvents("dropped", me, 1)
		g.Wait(5)
		g.WantHolder(name, 1)
	}
}

func TestALoadFollowsTheLookWithoutWeight(t *testing.T) {
	g, lift := carrying(t)
	lift()
	g.Want(g.Frame().Physics.Weightless(g.Frame().Body(g.Entity("crate"))), "it has weight")
	g.Watch(func() { g.WantBetween("its speed", g.Velocity("crate").Length(), 0, 12.01) })
	for _, look := range [][2]float32{{0, 0}, {90, 0}, {90, 50}, {170, -20}, {-10, 0}} {
		g.Look(0, look[0], look[1])
		g.Wait(0.7)
		way := geom.Euler(geom.V(look[1], look[0], 0).Scale(geom.Degree)).Rotate(geom.V(0, -0.4, -1.5))
		g.WantVec(fmt.Sprint("its centre for the look ", look), g.Center("crate"),
			g.Position(me).Add(geom.Up(1.6)).Add(way), 0.02)
	}
	g.WantAt(me, at(0, 0), 0.05)
}

func TestALoadPressedIntoTheLevelLiesStill(t *testing.T) {
	for _, mass := range []string{"0.5", "20", "2000"} {
		g, lift := carrying(t)
		g.Box("wall", geom.V(0, 2, -4.025), geom.V(20, 4, 0.05))
		g.Set("crate.body.mass", mass)
		lift()
		wantStill := func(where string) {
			g.Wait(1)
			from, feet := g.Center("crate"), g.Position(me)
			for range 30 {
				g.Step(1)
				g.WantVec("a load of "+mass+" kg "+where, g.Center("crate"), from, 0.01)
			}
			g.Want(from.Y > 0.38 && from.Z > -3.62, "%s it is at %v", where, from)
			g.WantAt(me, feet.Flat(), 0.01)
			g.WantHolder("crate", 0)
		}
		g.Look(0, 0, -70)
		wantStill("on the floor")
		g.Look(0, 0, 0)
		g.WalkTo(0, at(0, -3.2), 2)
		wantStill("on the wall")
	}
}

func TestTheLeashEngagesOnceTheLoadHasReachedTheHands(t *testing.T) {
	for _, c := range []struct {
		ticks  int
		tugged bool
	}{{0, false}, {30, true}} {
		g, _ := carrying(t)
		g.Set("crate.body.mass", "200")
		g.Grab(0, "crate")
		g.Step(c.ticks)
		g.Fling("crate", at(0, -60))
		g.Want((g.Position(me).Z < -0.05) == c.tugged, "%d ticks into the hold, a tug takes the carrier to %v",
			c.ticks, g.Position(me))
	}
}

func TestHoweverAHoldEndsGravityReturnsAndNoLeashRemains(t *testing.T) {
	signal := func(g *simtest.Game) { g.Put("player1", at(0, 1.3)); g.Kick(1) }
	for name, end := range map[string]func(g *simtest.Game){
		"a second press": func(g *simtest.Game) { g.Press(0, world.Grab) },
		"a knockdown": func(g *simtest.Game) {
			g.Put("rock", geom.V(3, 1, 0))
			g.Fling("rock", at(-12, 0))
			g.Wait(0.3)
		},
		"DropHeld":          func(g *simtest.Game) { g.Set("config.systems.ragdoll", "false"); signal(g) },
		"a wall between":    func(g *simtest.Game) { g.Put("wall", geom.V(0, 1.5, -0.7)); g.Wait(0.2) },
		"the carrier moved": func(g *simtest.Game) { g.Put(me, at(0, 3.1)) },
		"the load moved":    func(g *simtest.Game) { g.Put("crate", geom.V(0, 0.8, -4.6)) },
		"the load kinematic": func(g *simtest.Game) {
			g.Set("crate.body.kinematic", "true")
			g.Set("crate.body.kinematic", "false")
		},
		"the carrier fell": func(g *simtest.Game) { g.Put(me, geom.Up(-30)) },
	} {
		t.Run(name, func(t *testing.T) {
			g, lift := carrying(t)
			g.Config("attack", `"push_speed": 0`).Player(1, at(9, 9)).
				Box("wall", geom.Up(20), geom.V(4, 3, 0.1)).
				Ball("rock", geom.Up(30), 0.2, `"body": {"mass": 2, "gravity_scale": 0}`)
			lift()
			end(g)
			g.WantLoose("crate")
			g.WantEvents("dropped", me, 1)
			g.Put(me, geom.V(50, 1, 0))
			g.Wait(1.5)
			g.WantNear("the crate's height", g.Center("crate").Y, 0.4, 0.01)
			g.WantNear("the crate's x", g.Center("crate").X, 0, 1)
			g.WantNear("the carrier's x", g.Position(me).X, 50, 2)
		})
	}
}

func TestASnaggedLoadIsLostAtTheBreakDistance(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Prop("crate", at(0, -1.5),
		`"joints": [{"type": "distance", "to_anchor": [0, 0, -2], "limits": [0, 1]}]`)
	g.Grab(0, "crate")
	g.Wait(0.5)
	g.Move(0, 0, -1)
	g.UntilEvent("dropped", me, 3)
	f, avatar := g.Frame(), g.Entity(me)
	g.WantNear("its distance from the hands",
		g.Center("crate").Distance(grab.HandPoint(f, avatar, player.Gaze(f, avatar))), 3, 0.1)
}

func TestAPostDoesNotBreakAHoldInPassing(t *testing.T) {
	g, lift := carrying(t)
	g.Box("post", geom.V(2, 1.5, -0.7), geom.V(0.2, 3, 0.2))
	lift()
	g.Move(0, 1, 0)
	g.Wait(1)
	g.WantHolder("crate", 0)
}

func TestReleasingAnyLimbFreesTheWholeBody(t *testing.T) {
	g := carryingABody(t, "dummy")
	for limb := range ragdoll.Parts(g.Frame(), g.Entity("dummy")) {
		f := g.Frame().Clone()
		grab.ReleaseGrabbed.Raise(f, limb)
		g.Want(grab.Carrier(f, g.Entity("dummy")) == 0, "releasing %s leaves the body held", f.Name(limb))
	}
	g.Look(1, 90, 0)
	g.Kick(1)
	g.WantLoose("dummy")
	g.Wait(1.5)
	g.WantBetween("the height of the hips", g.Center("dummy").Y, 0, 0.4)
}

func TestADestroyedLoadEndsTheHold(t *testing.T) {
	g, lift := carrying(t)
	g.Prop("barrel", at(2, 0))
	lift()
	g.Put("floor", geom.Up(-30))
	g.Set("config.settings.fall_y", "-0.5")
	g.Set(me+".body.gravity_scale", "0")
	g.Fling(me, geom.Vec3{})
	g.Look(0, 0, -89)
	g.Set("config.grab.hold_distance", "2.2")
	g.Until("the crate is gone", 1, func() bool { return !g.Exists("crate") })
	g.WantEvents("dropped", me, 1)
	g.Want(grab.Grabbers.Get(g.Frame(), g.Entity(me)).Held() == 0, "it holds what is gone")
}
