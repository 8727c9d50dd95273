package ragdoll_test

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

// duel returns a match in which player 0 faces player 1 from within a kick's reach.
func duel(t *testing.T, pushSpeed float32) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Config("attack", fmt.Sprintf(`"push_speed": %g`, pushSpeed)).Player(0, at(0, 1.4)).
		Player(1, at(0, 0))
}

func limbs(g *simtest.Game, name string) []ecs.Entity {
	return slices.Collect(ragdoll.Parts(g.Frame(), g.Entity(name)))
}

func untilUp(g *simtest.Game, name string) float32 {
	return g.Until(name+" gets up", 6, func() bool { return !g.Down(name) })
}

func TestSetRagdollIgnoresPropsAndTheStateThatHolds(t *testing.T) {
	g := duel(t, 0).Prop("crate", at(0.8, 0))
	g.Kick(0)
	g.Wait(0.8)
	g.Put("player0", g.Center("player1").Flat().Add(at(0, 1.2)))
	g.Kick(0)
	struck := 0
	for _, hit := range g.Events("attack_hit", "player0") {
		if hit.Other == g.Entity("player1") {
			struck++
		}
	}
	g.Want(struck == 2, "the victim was struck %d times, want 2", struck)
	g.Want(ragdoll.Limbs.Len(g.Frame()) == 11, "there are %d limbs", ragdoll.Limbs.Len(g.Frame()))
	g.WantUp("crate")
	untilUp(g, "player1")

	changes := g.Events("ragdoll_changed", "")
	g.Want(len(changes) == 2 && changes[0].Active.Value && !changes[1].Active.Value, "the changes are %v", changes)
	f := g.Frame().Clone()
	ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: g.Entity("player1")})
	g.Want(f.Checksum() == g.Frame().Checksum(), "standing up one who stands changed something")
}

func TestARagdollTakesTheCharactersPlacePoseAndVelocity(t *testing.T) {
	g := duel(t, 0)
	g.Look(1, 90, 0)
	g.Move(1, 0, 0.5)
	g.Kick(0)
	f, victim := g.Frame(), g.Entity("player1")
	g.Want(!f.Physics.Enabled(f.Body(victim)), "the character's own body is on")
	g.Want(f.Body(g.Entity("player1/ragdoll")) == 0, "the ragdoll's root has a body")
	g.Want(len(limbs(g, "player1")) == 11, "there are %d limbs", len(limbs(g, "player1")))
	for _, limb := range limbs(g, "player1") {
		g.Want(world.Nodes.Get(f, limb).Parent == g.Entity("player1/ragdoll"), "the root does not own %s", f.Name(limb))
		for _, joint := range world.Joints.Of(f, limb) {
			g.Want(joint.Limits.Set || joint.Swing.Set && joint.Twist.Set, "%s turns without limit", f.Name(limb))
		}
		g.WantVec("the way that "+f.Name(limb)+" faces", f.Pose(limb).Orientation.Forward(), at(-1, 0), 0.001)
	}
	g.WantVec("the head", g.Center("player1/head"), geom.V(-0.38, 1.58, 0), 0.05)
	g.WantVec("the velocity of the whole", g.Velocity("player1"), at(-2, 0), 0.05)
	g.WantVec("the velocity of the hips", g.Velocity("player1/hips"), at(-2, 0), 0.2)
}

func TestTheEnemyHasItsOwnRagdollAndTime(t *testing.T) {
	g := simtest.Arena(t).CoarseNavmesh().Config("enemy", `"aggro_range": 0`).Player(0, at(0, 1.2)).
		Prop("enemy", at(0.4, 0)).Prop("dummy", at(-0.4, 0))
	g.Kick(0)
	chest := func(name string) geom.Vec3 { return world.Colliders.Get(g.Frame(), g.Entity(name+"/chest")).Size }
	g.Want(len(limbs(g, "enemy")) == 11 && chest("enemy").X > chest("dummy").X, "the enemy falls as a dummy does")
	g.WantNear("the dummy's seconds down", untilUp(g, "dummy"), 3, 0.02)
	g.WantNear("the enemy's further seconds", untilUp(g, "enemy"), 2, 0.02)
}

func TestTheHiddenCharacterFollowsItsHipsAndStandsUpThere(t *testing.T) {
	g := duel(t, 10)
	g.Kick(0)
	for _, limb := range limbs(g, "player1") {
		g.Want(grab.Grabbables.Has(g.Frame(), limb) && ragdoll.Whole(g.Frame(), limb) == g.Entity("player1"),
			"%s is no limb", g.Frame().Name(limb))
	}
	for range 175 {
		g.Step(1)
		g.WantAt("player1", g.Center("player1/hips"), 1e-4)
	}
	rest := g.Center("player1").Flat()
	g.WantBetween("the way that it flew", -rest.Z, 5, 14)
	untilUp(g, "player1")
	g.WantAt("player1", rest, 0.02)
	g.Want(ragdoll.Limbs.Len(g.Frame()) == 0 && !g.Exists("player1/ragdoll"), "the ragdoll is still there")
	g.Move(1, 1, 0)
	g.Wait(1)
	g.WantAt("player1", rest.Add(at(3.8, 0)), 0.1)
}

func TestStrugglingCutsTheTimeOncePerCooldown(t *testing.T) {
	for _, c := range []struct {
		ticksApart int
		want       float32
	}{{2, 1.2}, {12, 1.2}, {30, 1.8}} {
		g := duel(t, 2)
		g.Kick(0)
		tick := 0
		seconds := g.Until("it gets up", 3, func() bool {
			g.Release(1, world.Jump)
			if tick%c.ticksApart == 0 {
				g.Hold(1, world.Jump)
			}
			tick++
			return !g.Down("player1")
		})
		g.WantNear(fmt.Sprint("the seconds down with a press every ", c.ticksApart, " ticks"), seconds, c.want, 0.03)
	}
}

func TestACarriedBodyStaysDown(t *testing.T) {
	g := duel(t, 2)
	g.Kick(0)
	g.Wait(1)
	g.Grab(0, "player1")
	g.Press(1, world.Jump)
	g.Wait(6)
	g.WantHolder("player1", 0)
	g.Press(0, world.Grab)
	g.WantNear("the seconds left", untilUp(g, "player1"), 2, 0.05)
}

func TestACarriedPlayerWhoStrugglesGetsFree(t *testing.T) {
	for _, ticksApart := range []world.Tick{2, 20, 60} {
		g := duel(t, 2)
		g.Kick(0)
		g.Wait(1)
		g.Grab(0, "player1")
		g.WantHolder("player1", 0)
		began := g.Frame().Tick
		struggle := func() {
			g.Release(1, world.Jump)
			if (g.Frame().Tick-began)%ticksApart == 0 {
				g.Hold(1, world.Jump)
			}
		}
		struggle()
		g.Watch(struggle)
		seconds := g.Until("it is free", 5, func() bool { return g.Holder("player1") == "" })
		g.WantNear("the seconds in its hands", seconds, 3, 0.05)
		g.Wait(0.1)
		g.Grab(0, "player1")
		g.Until("it is up", 1.8, func() bool { return !g.Down("player1") })
		g.WantLoose("player1")
		g.WantNear("its height", g.Position("player1").Y, 0, 0.05)
	}
}

func wantClear(g *simtest.Game, name string) {
	f := g.Frame()
	inside := f.Physics.Overlap(physics.Capsule(0.33, 1.76), geom.At(g.Center(name)),
		physics.Filter{Except: f.Body(g.Entity(name))}, nil)
	g.Want(len(inside) == 0, "%s stands inside something at %v", name, g.Position(name))
}

// layDown knocks player 1 down, and once it lies moves its hips to a place.
func layDown(g *simtest.Game, hips geom.Vec3) {
	g.Kick(0)
	g.Wait(2)
	g.Put("player1", hips)
}

func TestGettingUpUnderALowCeiling(t *testing.T) {
	for _, c := range []struct{ height, width float32 }{{0.7, 3}, {1.2, 3}, {1.7, 3}, {1.85, 3}, {1.2, 30}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			g := duel(t, 2).Box("ceiling", geom.V(40, c.height+0.05, 0), geom.V(c.width, 0.1, c.width))
			layDown(g, geom.V(40, 0.25, 0))
			untilUp(g, "player1")
			wantClear(g, "player1")
			g.WantNear("its height", g.Position("player1").Y, 0, 0.02)
			g.Wait(0.2)
			g.WantNear("its speed", g.Velocity("player1").Length(), 0, 0.01)
		})
	}
}

func TestGettingUpBesideAThinWall(t *testing.T) {
	for i := range 6 {
		g := duel(t, 10).Box("wall", geom.V(0, 2, -0.5-0.7*float32(i)), geom.V(20, 4, 0.04))
		g.Kick(0)
		untilUp(g, "player1")
		wantClear(g, "player1")
		g.WantBetween("its distance in front of the wall", g.Position("player1").Z-g.Position("wall").Z, 0.36, 2)
	}
}

func TestNobodyGetsUpInFlight(t *testing.T) {
	for name, c := range map[string]struct{ from, velocity geom.Vec3 }{
		"a fall":        {geom.V(20, 30, 0), at(5, 0)},
		"a high throw":  {geom.V(20, 1, 0), geom.V(2, 15, 0)},
		"down the wall": {geom.V(38, 30, 0), at(3, 0)},
		"with a crate":  {geom.V(30, 31, 0), geom.Vec3{}},
	} {
		t.Run(name, func(t *testing.T) {
			g := duel(t, 2).Box("wall", geom.V(40, 20, 0), geom.V(1, 40, 40)).Prop("crate", at(30, 0))
			layDown(g, c.from)
			g.Put("crate", geom.V(30, 30, 0))
			g.Fling("player1", c.velocity)
			seconds := g.Until("it gets up", 5, func() bool { return !g.Down("player1") })
			g.WantBetween("the seconds down", seconds, 2.3, 4)
			g.WantBetween("its height", g.Position("player1").Y, -0.05, 1)
		})
	}
}

func TestGettingUpOnWhatMoves(t *testing.T) {
	for _, velocity := range []string{"[0, 3, 0]", "[0, -3, 0]", "[4, 0, 0]"} {
		g := duel(t, 2).Box("lift", geom.V(40, 50, 0), geom.V(30, 1, 30),
			`"body": {"kinematic": true, "velocity": `+velocity+`}`)
		g.Kick(0)
		g.Put("player1", g.Position("lift").Add(geom.Up(1.6)))
		g.WantNear("the seconds down", untilUp(g, "player1"), 3, 0.05)
	}
}

func TestEditsKeepARagdollWhole(t *testing.T) {
	g := duel(t, 10)
	g.Kick(0)
	for _, edit := range [][2]string{
		{"player1.position", "[30, 3, 0]"}, {"player1/head.position", "[-30, 3, 0]"},
		{"player1/ragdoll.position", "[0, 3, 30]"},
		{"player1.rotation", "[0, 120, 0]"}, {"player1.body.velocity", "[0, 8, 0]"}, {"player1.body.mass", "5"},
	} {
		g.Set(edit[0], edit[1])
		for range 10 {
			g.WantNear("the widest joint after setting "+edit[0], g.JointGap("player1"), 0, 0.02)
			g.Step(1)
		}
	}
	g.WantBetween("its upward speed", g.Velocity("player1").Y, 3, 6)
	untilUp(g, "player1")
}
