package kcc_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/stamina"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var everywhere = geom.V(200, 200, 200)

func TestEachEnvironmentHasItsOwnWalkStopAndJump(t *testing.T) {
	for _, c := range []struct {
		name                                string
		speed, stop, jump, jumpTime, leeway float32
	}{
		{"environment", 6, 0.31, 1.2, 0.99, 0.02}, {"ice", 6, 4.45, 1.2, 0.99, 0.02},
		{"mud", 2.5, 0.04, 0.48, 0.63, 0.02},
		{"low_gravity", 6, 0.31, 3.6, 3.13, 0.02}, {"water", 3, 0.35, 1.1, 1.9, 0.2},
		{"tar", 1, 0.01, 0.48, 0.63, 0.02},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := zone(arena(t), "zone", c.name, geom.Vec3{}, everywhere).Config("tar", `"base": "mud", "speed": 1`).
				Player(0, at(0, 0))
			g.Move(0, 1, 1)
			g.Hold(0, world.Sprint)
			g.Wait(2)
			g.WantNear("the sprint", g.Velocity(me).Length(), c.speed*7/4, 0.02)
			g.Release(0, world.Sprint)
			g.Wait(1)
			g.WantNear("the walk", g.Velocity(me).Length(), c.speed, 0.02)
			from := g.Position(me)
			g.Move(0, 0, 0)
			g.Wait(1.6)
			g.WantNear("the way to a stop", g.Position(me).Distance(from), c.stop, 0.03)
			top, air := highest(g), airTicks(g)
			g.Press(0, world.Jump)
			g.UntilEvent("landed", me, 4)
			g.WantNear("the jump", *top, c.jump, c.leeway)
			g.WantNear("the time in the air", float32(*air)*world.Dt, c.jumpTime, 2*c.leeway)
		})
	}
}

func TestAnEnvironmentTakesThePlaceOfTheDefaultOnlyWhileItIsRegistered(t *testing.T) {
	for _, priority := range []int{-5, 100, 500} {
		g := zone(arena(t), "zone", "mud", at(0, 0), geom.V(4, 1, 4)).
			Config("mud", fmt.Sprint(`"priority": `, priority)).Player(0, at(0, 0))
		g.Move(0, 0, 1)
		g.Wait(0.5)
		g.WantNear("the speed in the mud", g.Velocity(me).Length(), 2.5, 0.01)
		g.Wait(1)
		g.WantNear("the speed past it", g.Velocity(me).Length(), 6, 0.01)
	}
}

func TestItWalksAlongASlopeAtItsFullSpeed(t *testing.T) {
	g := slope(t, 40).Player(0, at(0, 1))
	sin, cos := geom.SinCos(40 * geom.Degree)
	for _, forward := range []float32{1, 1, -1} {
		g.Move(0, 0, forward)
		g.Wait(0.6)
		g.WantVec("the velocity", g.Velocity(me), geom.V(0, sin, -cos).Scale(6*forward), 0.05)
	}
}

func TestProcessorsActOnKCCsAlone(t *testing.T) {
	g := zone(simtest.Arena(t), "zone", "water", geom.Vec3{}, everywhere).Player(0, at(0, 0)).
		Prop("crate", geom.V(5, 50, 0))
	g.Move(0, 0, 1)
	g.Wait(1)
	g.WantNear("the speed of a player without one", g.Velocity(me).Length(), 4, 0.01)
	g.WantNear("the speed of a crate's fall", g.Velocity("crate").Y, -9.81, 0.5)
}

func TestItClimbsStepsUpToItsStepHeight(t *testing.T) {
	for _, c := range []struct {
		rise, tread float32
		config      string
		climbs      bool
	}{
		{0.1, 0.3, "", true}, {0.2, 0.3, "", true}, {0.35, 0.4, "", true}, {0.5, 0.6, "", true}, {0.53, 0.6, "", false},
		{0.8, 1, `"step_height": 0.8`, true}, {0.4, 1, `"step_height": 0.3`, false},
		{0.4, 0.1, "", false}, {0.4, 0.6, `"step_depth": 0.8`, false},
	} {
		for _, move := range [][2]float32{{0, 1}, {0, 0.3}, {1, 1}} {
			t.Run(fmt.Sprint(c, move), func(t *testing.T) {
				g := stairs(arena(t), 4, c.rise, c.tread).Config("step_up", c.config).Player(0, at(0, 1))
				g.Step(1)
				top, air := highest(g), airTicks(g)
				g.Move(0, move[0], move[1])
				if c.climbs {
					g.Until("it is up", 5, func() bool { return g.Position(me).Z < -3*c.tread-1 })
					g.WantNear("the greatest height", *top, 4*c.rise, 0.03)
				} else {
					g.Wait(1.5)
					g.WantNear("the greatest height", *top, 0, 0.01)
				}
				g.Want(*air == 0, "it was in the air for %d ticks", *air)
			})
		}
	}
}

func TestEvenACreepTakesAStep(t *testing.T) {
	g := stairs(arena(t), 1, 0.3, 0).Player(0, at(0, 0.4))
	g.Move(0, 0, 0.04)
	g.Until("it is up", 5, func() bool { return g.Position(me).Y > 0.29 })
}

func TestItRisesByTheBlockedMovementTimesStepSpeed(t *testing.T) {
	for _, stepSpeed := range []float32{0.5, 1} {
		g := stairs(arena(t), 1, 0.5, 0).Config("step_up", fmt.Sprint(`"step_speed": `, stepSpeed)).Player(0, at(0, 1))
		g.Move(0, 0, 0.25)
		g.Until("it rises", 2, func() bool { return g.Position(me).Y > 0.01 })
		from := g.Position(me).Y
		g.Step(3)
		g.WantNear("the rise", g.Position(me).Y-from, 3*1.5*world.Dt*stepSpeed, 0.002)
	}
}

func TestAStepNeedsHeadroomAndWalkableGround(t *testing.T) {
	for name, entry := range map[string]string{
		"a low ceiling": `{"position": [0, 2.5, 0], "components": {"collider": {"size": [9, 1, 9]}}}`,
		"a steep top": `{"position": [0, 0.4, 0], "rotation": [60, 0, 0],
			"components": {"collider": {"size": [9, 0.1, 9], "offset": [0, -0.05, -4.5]}}}`,
	} {
		g := stairs(arena(t), 1, 0.4, 0).Entry("%s", entry).Player(0, at(0, 1))
		top := highest(g)
		g.Move(0, 0, 1)
		g.Wait(1)
		g.WantNear("the greatest height with "+name, *top, 0, 0.01)
		wantStill(t, g)
	}
}

func TestTheSnapHoldsItToGroundWithinItsDistance(t *testing.T) {
	for _, c := range []struct {
		drop   float32
		config string
		holds  bool
	}{
		{0.1, "", true}, {0.24, "", true}, {0.6, "", false}, {0.6, `"snap_distance": 0.7`, true},
		{0.24, `"snap_distance": 0.02`, false},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			g := stairs(arena(t), 1, c.drop, 0).Config("ground_snap", c.config).Player(0, geom.V(0, c.drop, -1))
			g.Step(1)
			air := airTicks(g)
			g.Move(0, 0, -1)
			g.Wait(1)
			g.Want(*air == 0 == c.holds, "it was in the air for %d ticks", *air)
			g.WantNear("the height", g.Position(me).Y, 0, 0.002)
		})
	}
}

func TestTheSnapDrawsAtItsSpeed(t *testing.T) {
	g := stairs(arena(t), 1, 0.24, 0).Config("ground_snap", `"snap_speed": 0.5`).Player(0, geom.V(0, 0.24, -1))
	g.Move(0, 0, -1)
	g.Until("it is off the step", 1, func() bool { return g.Position(me).Z > 0.5 })
	g.WantNear("the speed down", g.Velocity(me).Y, -0.5, 0.01)
	g.Want(grounded(g), "it is in the air")
}

func TestTheSnapLetsGoOverASteepSlope(t *testing.T) {
	g := ramp(t, 60).Player(0, geom.V(0, 2, -1))
	g.Step(1)
	air := airTicks(g)
	g.Move(0, 0, -1)
	g.Wait(1.2)
	g.Want(*air > 20, "it was in the air for %d ticks", *air)
}

func TestAPadFliesItToTheSpotWhateverElseItHas(t *testing.T) {
	for pad, first := range map[string]string{
		`"jump_pad": {"apex": 5, "distance": 12}`:            "",
		`"jump_pad": null, "collider": {"processor": "far"}`: "far(exit_deferred) ",
	} {
		t.Run(pad, func(t *testing.T) {
			g := zone(arena(t), "zone", "water", geom.V(0, 4, -6), geom.V(20, 4, 8)).
				Config("far", `"base": "jump_pad", "apex": 5, "distance": 12`).
				Prop("jump_pad", at(0, 0), pad).Player(0, at(0.5, 3))
			top := highest(g)
			g.Move(0, 0, 1)
			g.UntilEvent("launched", me, 1)
			g.Move(0, 1, -1)
			g.Wait(1)
			wantRunning(t, g, first+"jump_pad(exit_deferred) step_up ground_snap water environment")
			for _, r := range controller(g).Registrations()[1:] {
				g.Want(r.Suppressed, "the processor of priority %d ran", r.Priority)
			}
			g.UntilEvent("landed", me, 2)
			g.WantAt(me, at(0, -12), 0.25)
			g.WantNear("the apex", *top, 5, 0.03)
			g.Wait(0.6)
			wantRunning(t, g, "step_up ground_snap environment")
			g.WantVec("the velocity", g.Velocity(me), at(6, 6).Scale(1/geom.Sqrt(2)), 0.02)
			g.WantEvents("launched", me, 1)
		})
	}
}

func TestEachDefaultProcessorCanBeRemovedOrReplaced(t *testing.T) {
	for processors, want := range map[string]struct {
		height, speed float32
		flies         bool
	}{
		`["environment", "step_up", "ground_snap"]`: {0.4, 6, false},
		`["environment", "ground_snap"]`:            {0, 0, false},
		`["environment", "step_up"]`:                {0.4, 6, true},
		`["mud", "step_up", "ground_snap"]`:         {0.4, 2.5, false},
		`["step_up", "ground_snap"]`:                {0.2, 0, false},
	} {
		t.Run(processors, func(t *testing.T) {
			g := stairs(arena(t), 1, 0.4, 0).Box("kerb", geom.V(0, 0.1, 3), geom.V(2, 0.2, 1)).
				Player(0, geom.V(0, 0.2, 3))
			g.Set(me+".kcc.processors", processors)
			air := airTicks(g)
			g.Move(0, 0, 1)
			g.Wait(2)
			g.WantNear("the height", g.Position(me).Y, want.height, 0.01)
			g.WantNear("the speed", g.Velocity(me).Length(), want.speed, 0.01)
			g.Want(*air > 0 == want.flies, "it was in the air for %d ticks", *air)
		})
	}
}

func rested(g *simtest.Game) bool { return stamina.Staminas.Get(g.Frame(), g.Entity(me)).Amount == 1 }

func TestTheBoostWaitsForFullStamina(t *testing.T) {
	g := zone(arena(t), "zone", "speed_boost", at(0, -25), geom.V(9, 2, 44)).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.Hold(0, world.Sprint)
	g.Wait(0.6)
	g.Release(0, world.Sprint)
	g.Wait(0.5)
	wantRunning(t, g, "step_up ground_snap environment speed_boost(enter_deferred)")
	g.WantNear("the speed while it is tired", g.Velocity(me).Length(), 6, 0.01)
	g.Until("it is rested", 3, func() bool { return rested(g) })
	g.Wait(0.2)
	g.WantNear("the speed once it is rested", g.Velocity(me).Length(), 6*1.6, 0.01)
	g.Move(0, 1, 0)
	g.Wait(1.2)
	g.WantNear("the speed outside", g.Velocity(me).Length(), 6, 0.01)
}

func TestTheSlowdownLastsUntilFullStamina(t *testing.T) {
	g := zone(arena(t), "zone", "slowdown", at(0, -3), geom.V(2, 2, 1)).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.Hold(0, world.Sprint)
	g.Wait(1)
	g.Release(0, world.Sprint)
	g.Wait(1)
	wantRunning(t, g, "step_up ground_snap environment slowdown(exit_deferred)")
	g.WantNear("the speed while it is tired", g.Velocity(me).Length(), 3, 0.01)
	g.Until("it is rested", 3, func() bool { return rested(g) })
	g.Wait(0.2)
	g.WantNear("the speed once it is rested", g.Velocity(me).Length(), 6, 0.01)
}
