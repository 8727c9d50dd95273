package jumppad_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

// padded returns a level with a pad at the origin that throws 12 m toward −X, over an apex of 5 m.
func padded(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Entry(`{"name": "pad", "rotation": [0, 90, 0],
		"components": {"collider": {"size": [2, 0.2, 2], "trigger": true}, "jump_pad": {"apex": 5, "distance": 12}}}`)
}

// wantArc follows a launch until the body is down again.
func wantArc(g *simtest.Game, name string, tolerance float32) {
	var apex float32
	bottom := func() float32 { return ragdoll.Bottom(g.Frame(), g.Entity(name)) }
	g.Until(name+" comes down", 3, func() bool { apex = max(apex, bottom()); return apex > 2 && bottom() < 0.03 })
	g.WantNear("the apex of "+name, apex, 5, tolerance)
	g.WantVec("where "+name+" lands", ragdoll.CenterOfMass(g.Frame(), g.Entity(name)).Flat(), at(-12, 0), tolerance+0.1)
	g.WantEvents("launched", name, 1)
}

func TestEveryPropLandsOnOneSpot(t *testing.T) {
	for _, c := range []struct {
		body           string
		from, velocity geom.Vec3
	}{
		{`"mass": 0.1`, at(0, 0), geom.Vec3{}},
		{`"mass": 5000`, at(0.9, 0.9), geom.Vec3{}},
		{`"linear_drag": 2`, geom.V(-0.9, 1, 0), geom.Vec3{}},
		{`"gravity_scale": 2`, at(0, 2), at(0, -8)},
		{``, geom.V(0, 1.5, -0.9), geom.Up(-30)},
	} {
		t.Run(c.body, func(t *testing.T) {
			g := padded(t).Prop("crate", c.from,
				fmt.Sprintf(`"body": {"velocity": %s, %s}`, simtest.JSON(c.velocity), c.body))
			g.UntilEvent("launched", "crate", 2)
			wantArc(g, "crate", 0.05)
		})
	}
}

func TestMovementDoesNotFightTheArc(t *testing.T) {
	for _, from := range []geom.Vec3{at(3, 0), at(-3, 0.5), at(0.7, 3)} {
		g := padded(t).Player(0, from)
		g.Aim(0, "pad")
		g.Move(0, 0, 1)
		g.Hold(0, world.Sprint)
		g.UntilEvent("launched", "player0", 2)
		g.Press(0, world.Jump)
		g.Kick(0)
		wantArc(g, "player0", 0.05)
		g.Wait(0.6)
		g.Want(g.Velocity("player0").X > 6, "after the landing it moves at %v", g.Velocity("player0"))
	}
}

func TestAPlayerFliesWithTheirLoad(t *testing.T) {
	g := padded(t).Player(0, at(0, 4)).Prop("crate", at(0, 2))
	g.Grab(0, "crate")
	g.Wait(0.5)
	g.Move(0, 0, 1)
	g.UntilEvent("launched", "player0", 2)
	wantArc(g, "player0", 0.05)
	g.WantHolder("crate", 0)
}

func TestALoadThatTouchesAPadLeavesTheHands(t *testing.T) {
	g := padded(t).Player(0, at(0, 2)).Prop("crate", at(2, 2))
	g.Grab(0, "crate")
	g.Wait(0.5)
	g.Look(0, 0, 0)
	g.Wait(0.5)
	g.Look(0, 0, -35)
	g.UntilEvent("launched", "crate", 1)
	g.WantLoose("crate")
	wantArc(g, "crate", 0.1)
	g.WantAt("player0", at(0, 2), 0.02)
}

func TestARagdollFliesWhole(t *testing.T) {
	for _, speed := range []float32{2, 3, 4} {
		g := padded(t).Config("attack", fmt.Sprintf(`"push_speed": %g`, speed)).Player(0, at(0, 3.1)).
			Prop("dummy", at(0, 1.8))
		g.Kick(0)
		g.UntilEvent("launched", "dummy", 1)
		g.Watch(func() { g.WantNear("the widest joint", g.JointGap("dummy"), 0, 0.03) })
		wantArc(g, "dummy", 0.5)
	}
}

func TestDragReturnsAfterOneLaunchOrTwo(t *testing.T) {
	for launches := 1; launches <= 2; launches++ {
		g := simtest.Void(t).Settings(`"fall_y": -100`).
			Trigger("pad", geom.Vec3{}, geom.V(2, 0.2, 2), `"jump_pad": {"apex": 5, "distance": 12}`).
			Ball("ball", geom.Up(0.2), 0.2, `"body": {"linear_drag": 1}`)
		if launches == 2 {
			g.Trigger("pad2", geom.V(0, 3, -10), geom.V(2, 0.2, 2), `"jump_pad": {"apex": 5, "distance": 12}`)
		}
		g.Until("the last launch", 3, func() bool { return len(g.Events("launched", "")) == launches })
		speed := g.Velocity("ball").Z
		g.Wait(1)
		g.Set("ball.body.mass", "3")
		g.WantNear("the rest of the flight",
			g.Until("it ends", 2, func() bool { return !jumppad.InFlight(g.Frame(), g.Entity("ball")) }), 1, 0.03)
		g.WantNear("the speed at its end", g.Velocity("ball").Z, speed, 0.001)
		g.Wait(1)
		g.WantNear("the speed a second later", g.Velocity("ball").Z, speed/2.718, 0.05)
	}
}

func TestALaunchedBodyKeepsItsSpinUntilTheFlightEnds(t *testing.T) {
	g := simtest.Void(t).Settings(`"fall_y": -100`).
		Trigger("pad", geom.Vec3{}, geom.V(2, 0.2, 2), `"jump_pad": {"apex": 5, "distance": 12}`).
		Ball("ball", geom.Up(0.2), 0.2, `"body": {"angular_drag": 1, "angular_velocity": [0, 360, 0]}`)
	spin := func() float32 { return g.Frame().Physics.AngularVelocity(g.Frame().Body(g.Entity("ball"))).Y }
	g.UntilEvent("launched", "ball", 1)
	before := spin()
	g.Until("it ends", 3, func() bool { return !jumppad.InFlight(g.Frame(), g.Entity("ball")) })
	g.WantNear("the spin at its end", spin(), before, 0.001)
	g.Wait(1)
	g.WantNear("the spin a second later", spin(), before/2.718, 0.05)
}

func TestAPadThatThrowsStraightUpDoesSoAgain(t *testing.T) {
	g := simtest.Arena(t).Trigger("pad", geom.Vec3{}, geom.V(2, 0.2, 2), `"jump_pad": {"apex": 1.2, "distance": 0}`).
		Prop("dummy", at(0.5, 0))
	g.Wait(3.5)
	g.WantEvents("launched", "dummy", 4)
}

func TestWhoLandsOnHigherGroundCanWalkAtOnce(t *testing.T) {
	g := padded(t).Box("ledge", geom.V(-12, 2, 0), geom.V(10, 4, 10)).Player(0, at(0, 0))
	g.UntilEvent("landed", "player0", 2)
	g.Wait(0.25)
	g.WantVec("its velocity", g.Velocity("player0"), geom.Vec3{}, 0.01)
}

func TestEditsInMidFlight(t *testing.T) {
	g := padded(t).Prop("crate", at(0, 0), `"body": {"linear_drag": 1}`)
	g.Wait(0.5)
	g.Set("crate.body.kinematic", "true")
	g.Set("crate.body.kinematic", "false")
	g.Put("crate", geom.Up(100))
	g.Fling("crate", at(10, 0))
	g.Until("the flight ends", 2, func() bool { return !jumppad.InFlight(g.Frame(), g.Entity("crate")) })
	g.WantNear("the speed at its end", g.Velocity("crate").X, 10, 0.001)
	g.Wait(1)
	g.WantNear("the speed a second later", g.Velocity("crate").X, 10/2.718, 0.05)
}

func TestDragReturnsToWhoGetsUpInMidFlight(t *testing.T) {
	g := padded(t).Config("attack", `"push_speed": 4`).
		Player(0, at(0, 3.1)).Prop("dummy", at(0, 1.8), `"body": {"linear_drag": 1}`)
	g.Kick(0)
	g.UntilEvent("launched", "dummy", 1)
	g.Wait(0.2)
	g.Set("config.systems.ragdoll", "false") // Nothing else stands anyone up in the air.
	g.WantUp("dummy")
	speed := g.Velocity("dummy").X
	g.Wait(0.5)
	g.WantNear("its speed on its feet", g.Velocity("dummy").X, speed, 0.001)
	g.Wait(2)
	g.Put("dummy", geom.Up(100))
	g.Wait(0.2)
	g.Fling("dummy", at(10, 0))
	g.Step(59)
	g.WantNear("its speed a second after a push", g.Velocity("dummy").X, 10/2.718, 0.05)
}
