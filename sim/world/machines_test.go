package world_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/inspect"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const gravity = 9.81

var (
	block   = geom.V(0.5, 0.5, 0.5)
	avatars = []string{"player", "kcc_player"}
)

func weighs(mass float32) string { return fmt.Sprintf(`"body": {"mass": %g}`, mass) }

func joined(format string, args ...any) string {
	return `"joints": [{` + fmt.Sprintf(format, args...) + `}]`
}

func reading(g *simtest.Game, name string) world.Reading {
	return world.Joints.Of(g.Frame(), g.Entity(name))[0].Reading(g.Frame())
}

// extremes watches a number from now on.
func extremes(g *simtest.Game, read func() float32) (least, most *float32) {
	least, most = new(read()), new(read())
	g.Watch(func() {
		*least = min(*least, read())
		*most = max(*most, read())
	})
	return least, most
}

func TestASliderTravelsAlongItsAxisBetweenItsLimits(t *testing.T) {
	g := simtest.Void(t).Box("car", geom.Up(5), block, `"body": {"mass": 20, "angular_velocity": [90, 200, 0]}`,
		joined(`"type": "slider", "axis": [1, -1, 0], "anchor": [0, 1, 2], "limits": [-1, 4], "friction": 40`))
	g.Wait(1)
	way := (gravity/geom.Sqrt(2) - 40.0/20) / 2
	g.WantNear("the position", reading(g, "car").Position, way, 0.02)
	g.Wait(2)
	g.WantAt("car", geom.Up(5).AddScaled(geom.V(1, -1, 0).Unit(), 4), 0.002)
	g.WantNear("its turn", g.Orientation("car").Turn().Length(), 0, 0.002)
	g.Want(g.Asleep("car"), "it is awake at its limit")
}

func TestAnAtwoodMachineRunsAsInTheTextbook(t *testing.T) {
	for _, c := range []struct{ own, other, ratio float32 }{{3, 2, 1}, {100, 1, 1}, {10, 10, 2}, {1, 100, 0.5}} {
		g := simtest.Void(t).Box("other", geom.V(3, 0, 0), block, weighs(c.other)).
			Box("own", geom.Vec3{}, block, weighs(c.own),
				joined(`"type": "pulley", "to": "other", "over": [[0, 30, 0], [3, 30, 0]], "ratio": %g`, c.ratio))
		g.Wait(0.5)
		tension := gravity * (1 + c.ratio) / (1/c.own + c.ratio*c.ratio/c.other)
		speed := (tension/c.own - gravity) * 0.5
		g.WantNear("the speed", g.Velocity("own").Y, speed, 0.01*geom.Abs(speed))
		g.WantNear("the other's", g.Velocity("other").Y, -speed/c.ratio, 0.01*geom.Abs(speed/c.ratio))
		g.WantNear("the tension", reading(g, "own").Force, tension, 0.01*tension)
	}
}

func TestAPulleyGoesSlackAndHoldsAtItsWheel(t *testing.T) {
	g := simtest.Void(t).Box("light", geom.V(3, -2, 0), block, weighs(1)).
		Box("heavy", geom.V(0, -2, 0), block, weighs(50),
			joined(`"type": "pulley", "to": "light", "over": [[0, 0, 0], [3, 0, 0]]`))
	g.Fling("light", geom.Up(5))
	g.Wait(0.2)
	g.WantNear("the slack rope's force", reading(g, "heavy").Force, 0, 0)
	g.Wait(6)
	g.WantAt("heavy", geom.Up(-4), 0.1)
	g.WantAt("light", geom.V(3, 0, 0), 0.1)
}

func TestAWeldedBeamDoesNotDroop(t *testing.T) {
	for _, c := range []struct {
		parts int
		tip   float32
	}{{1, 1}, {2, 100}, {5, 1}, {10, 1}, {5, 100}} {
		g, to := simtest.Void(t), "null"
		for i := range c.parts {
			mass := float32(1)
			if i == c.parts-1 {
				mass = c.tip
			}
			g.Box(fmt.Sprint("part", i), geom.V(float32(i), 0, 0), geom.V(1, 0.2, 0.2), weighs(mass),
				joined(`"type": "fixed", "anchor": [-0.5, 0, 0], "to": %s`, to))
			to = fmt.Sprintf(`"part%d"`, i)
		}
		tip := strings.Trim(to, `"`)
		g.Wait(3)
		n := float32(c.parts)
		g.WantNear(fmt.Sprint("the droop of ", c), g.Position(tip).Y, 0, 0.001*n)
		torque := gravity * ((n-1)*(n-1)/2 + c.tip*(n-0.5))
		g.WantNear("the torque at the wall", reading(g, "part0").Torque, torque, 0.05*torque)
	}
}

func TestEachJointShowsAKnownWeight(t *testing.T) {
	for _, keys := range []string{
		`"type": "hinge", "axis": [1, 0, 0], "anchor": [0, 1, 0]`,
		`"type": "hinge", "axis": [0, 1, 0], "anchor": [2, 0, 0]`,
		`"type": "hinge", "axis": [0, 0, 1], "anchor": [2, 0, 0], "limits": [0, 0]`,
		`"type": "character", "anchor": [0, 1, 0]`,
		`"type": "distance", "to_anchor": [0, 2, 0]`,
		`"type": "spring", "to_anchor": [0, 2, 0], "damping": 10`,
		`"type": "slider", "limits": [0, 1]`,
		`"type": "slider", "axis": [1, 0, 0], "anchor": [1, 1, 1]`,
		`"type": "slider", "motor": {"force": 1000}`,
		`"type": "fixed", "anchor": [3, 0, 0]`,
		`"type": "pulley", "over": [[0, 3, 0], [1, 3, 0]]`,
	} {
		g := simtest.Void(t).Box("weight", geom.Vec3{}, block, weighs(37), joined(`%s, "break_force": 380`, keys))
		g.Wait(2)
		g.WantNear("the force of "+keys, reading(g, "weight").Force, 37*gravity, 3)
		shown, _ := inspect.Components(g.Frame(), g.Entity("weight")).MarshalJSON()
		g.Want(strings.Contains(string(shown), `"force":36`), "it shows as %s", shown)
	}
}

func TestAnOverloadedJointBreaksForGood(t *testing.T) {
	for _, keys := range []string{
		`"type": "distance", "to_anchor": [0, 2, 0], "break_force": 190`,
		`"type": "distance", "to_anchor": [0, 2, 0], "limits": [0, 3], "break_force": 2000`, // by the jerk
		`"type": "fixed", "anchor": [-2, 0, 0], "break_torque": 380`,
	} {
		g := simtest.Void(t).Box("beam", geom.Up(2), block).
			Box("weight", geom.Vec3{}, block, weighs(20),
				joined(`"to": "beam", %s`, strings.ReplaceAll(keys, "0, 2, 0", "0, 0, 0")))
		g.Want(g.UntilEvent("joint_broken", "weight", 1).Other == g.Entity("beam"), "the event does not name the beam")
		g.Set("weight.joints.0.break_force", "1e6")
		g.Wait(1)
		g.WantBetween("the fall", g.Position("weight").Y, -10, -4)
		g.WantEvents("joint_broken", "", 1)
	}
}

func TestAMotorHoldsItsSpeedHoweverSlow(t *testing.T) {
	for _, speed := range []float32{-400, 1, 90} {
		g := simtest.Void(t).Box("wheel", geom.Vec3{}, geom.V(1, 0.1, 0.1), weighs(10),
			joined(`"type": "hinge", "axis": [0, 0, 1], "anchor": [0.4, 0, 0], "motor": {"speed": %g}`, speed))
		g.Wait(2)
		g.Set("wheel.joints.0.motor.force", "2000")
		g.Step(119)
		g.WantNear("the turn", reading(g, "wheel").Position, 4*speed, 0.01*geom.Abs(4*speed))
	}
}

func TestAMotorStallsUnderAGreaterLoad(t *testing.T) {
	g := simtest.Void(t).Box("lift", geom.Vec3{}, block, weighs(100),
		joined(`"type": "slider", "motor": {"speed": 1, "force": 800}`))
	g.Wait(1)
	g.WantNear("the speed", g.Velocity("lift").Y, 800.0/100-gravity, 0.01)
	g.WantNear("the force", reading(g, "lift").Force, 800, 1)
}

func TestAStrongMotorStopsAtALimit(t *testing.T) {
	g := simtest.Void(t).Box("bolt", geom.Vec3{}, block, weighs(1),
		joined(`"type": "slider", "limits": [0, 1], "motor": {"speed": 5, "force": 1e6}`))
	_, highest := extremes(g, func() float32 { return g.Position("bolt").Y })
	g.Wait(1)
	g.WantNear("its highest", *highest, 1, 0.005)
	g.Want(g.Asleep("bolt"), "it is awake")
}

func TestAServoDoesNotOvershoot(t *testing.T) {
	for _, c := range []struct {
		keys                       string
		target, speed, force, load float32
	}{
		{`"type": "slider"`, 3, 1, 5000, 0},
		{`"type": "slider"`, -3, 2, 110, 0},
		{`"type": "slider"`, 2, 50, 150, 0},
		{`"type": "slider"`, -2, 1, 12000, 1000},
		{`"type": "slider"`, 2, 1, 12000, 1000},
		{`"type": "slider", "axis": [1, 0, 0]`, 2, 3, 20, 0},
		{`"type": "slider", "axis": [1, 0, 0]`, 2, 1, 100, 90},
		{`"type": "hinge"`, 720, 360, 20, 0},
		{`"type": "hinge", "axis": [0, 0, 1], "anchor": [-1, 0, 0]`, -80, 200, 150, 0},
	} {
		g := simtest.Void(t).Box("servo", geom.Vec3{}, geom.V(2, 0.2, 2), weighs(10),
			joined(`%s, "motor": {"target": %g, "speed": %g, "force": %g}`, c.keys, c.target, c.speed, c.force))
		if c.load > 0 {
			g.Box("load", geom.Up(0.35), block, weighs(c.load))
		}
		_, furthest := extremes(g, func() float32 { return reading(g, "servo").Position / c.target })
		g.Wait(6)
		g.WantNear(fmt.Sprint("the furthest share of the way of ", c), *furthest, 1, 0.002)
		g.WantNear("where it stays", reading(g, "servo").Position/c.target, 1, 0.002)
		g.Want(g.Asleep("servo"), "%v is awake at its target", c)
	}
}

func TestAWiredMotorGoesBackOrBrakes(t *testing.T) {
	g := simtest.Void(t).Prop("lever", simtest.At(9, 0)).
		Box("servo", geom.Vec3{}, block, weighs(10),
			joined(`"type": "slider", "motor": {"target": 1, "speed": 1, "when": "lever"}`)).
		Box("winch", geom.V(3, 0, 0), block, weighs(10),
			joined(`"type": "slider", "motor": {"speed": 1, "when": "lever"}`))
	const late = 1.0/60 + 0.005 // A wire takes a tick, and 1,000 N lose 5 mm in getting 10 kg up to speed.
	for i, want := range [][2]float32{{0, 0}, {1, 2 - late}, {0, 2}} {
		g.Set("lever.switch.on", fmt.Sprint(i == 1))
		g.Step(119)
		g.WantNear("the servo", reading(g, "servo").Position, want[0], 0.002)
		g.WantNear("the winch", reading(g, "winch").Position, want[1], 0.01)
	}
}

func TestALiftWithFourPlayersAndARagdollDoesNotShake(t *testing.T) {
	for _, avatar := range avatars {
		for _, mass := range []float32{3.5, 200} {
			g := simtest.Void(t).Settings(`"avatar": "`+avatar+`"`).Config("ragdoll", `"down_time": 99`).
				Box("lift", geom.Up(-0.1), geom.V(8, 0.2, 8), weighs(mass),
					joined(`"type": "slider", "motor": {"target": 0, "speed": 1, "force": 9000}`)).
				Prop("dummy", simtest.At(0, -1))
			for i, at := range []geom.Vec3{simtest.At(0, 0), simtest.At(3, 3), simtest.At(3, -3), simtest.At(2, 2)} {
				g.Player(i, at)
			}
			g.Set("config.attack.push_speed", "1")
			g.Wait(0.3)
			g.Kick(0)
			g.Wait(2.5)
			g.WantDown("dummy")
			for _, target := range []float32{3, 0} {
				way := (target - 1.5) / 1.5
				g.Set("lift.joints.0.motor.target", fmt.Sprint(target))
				g.Wait(0.6)
				slowest, fastest := extremes(g, func() float32 { return g.Velocity("lift").Y })
				lowest, highest := extremes(g, func() float32 { return g.Position("player1").Y - g.Position("lift").Y })
				g.Wait(2)
				g.WantNear(avatar+": its least speed", *slowest, way, 0.02)
				g.WantNear(avatar+": its greatest", *fastest, way, 0.02)
				g.WantNear(avatar+": a rider's bobbing", *highest-*lowest, 0, 0.005)
				g.Wait(1)
				g.WantAt("lift", geom.Up(target-0.1), 0.005)
			}
		}
	}
}

func TestAMotorCrushesNobodyThroughAWallOrTheFloor(t *testing.T) {
	for _, avatar := range avatars {
		for _, axis := range []geom.Vec3{geom.V(0, 0, -1), geom.Up(-1)} {
			g := simtest.Arena(t).Settings(`"avatar": "`+avatar+`"`).Player(0, simtest.At(0, 0)).
				Box("wall", geom.V(0, 2, -0.6), geom.V(6, 4, 0.2)).
				Box("ram", geom.Up(1.05).AddScaled(axis, -2.5), geom.V(2, 2, 2), weighs(100),
					joined(`"type": "slider", "axis": %s, "motor": {"speed": 1, "force": 5000}`, simtest.JSON(axis)))
			g.Wait(4)
			g.WantAt("player0", simtest.At(0, -0.075), 0.12)
			g.WantNear(avatar+": the ram's speed", g.Velocity("ram").Length(), 0, 0.02)
		}
	}
}

func TestRollingResistanceStopsABall(t *testing.T) {
	g := simtest.Arena(t).Entry(`{"name": "ball", "position": [0, 0.5, 0], "components": {
		"collider": {"shape": "sphere", "rolling_resistance": 0.05},
		"body": {"velocity": [2, 0, 0], "angular_velocity": [0, 0, -229.18]}}}`)
	g.Wait(7)
	const slowing = 0.05 * gravity / (1 + 2.0/5)
	g.WantAt("ball", geom.V(2*2/(2*slowing), 0.5, 0), 0.1)
	g.Want(g.Asleep("ball"), "it is awake")
}

func TestRollingResistanceHoldsABallOnAGentleSlope(t *testing.T) {
	g := simtest.Arena(t).Settings(`"gravity": [0.4, -9.81, 0]`).Entry(`{"name": "ball", "position": [0, 0.5, 0],
		"components": {"collider": {"shape": "sphere", "rolling_resistance": 0.05}, "body": {}}}`)
	g.Wait(3)
	g.WantAt("ball", geom.Up(0.5), 0.01)
}

func TestAConveyorCarriesPropsAndEitherAvatar(t *testing.T) {
	for _, avatar := range avatars {
		for _, speed := range []float32{0.03, 2} {
			g := simtest.Void(t).Settings(`"avatar": "`+avatar+`"`).Player(0, simtest.At(0, 0)).
				Prop("crate", simtest.At(0, 3)).
				Entry(`{"rotation": [0, 90, 0], "components": {"collider":
					{"size": [40, 1, 40], "offset": [0, -0.5, 0], "surface_velocity": [0, 0, %g]}}}`, speed)
			g.Wait(1)
			player, crate := g.Position("player0"), g.Position("crate")
			g.Wait(2)
			g.WantAt("player0", player.Add(simtest.At(2*speed, 0)), 0.03*speed)
			g.WantAt("crate", crate.Add(simtest.At(2*speed, 0)), 0.03*speed)
			g.Move(0, -1, 0)
			g.Wait(0.5)
			walk := map[string]float32{"player": 4, "kcc_player": 6}[avatar]
			g.WantNear(avatar+" walks against it at", g.Velocity("player0").X, speed-walk, 0.05)
		}
	}
}

func TestAWrongMachineIsRefusedWithItsCause(t *testing.T) {
	for keys, want := range map[string]string{
		`"type": "fixed", "motor": {}`:          `only a hinge or a slider can have a "motor"`,
		`"type": "pulley"`:                      `a pulley needs "over"`,
		`"type": "pulley", "over": [[0, 1, 0]]`: `a pulley needs "over"`,
		`"type": "slider", "limits": [2, 1]`:    `least, greatest`,
		`"type": "hinge", "motor": {"sped": 1}`: `speed`,
		`"type": "hinge", "force": 1`:           `kept by the simulation`,
	} {
		err := simtest.Void(t).Box("box", geom.Vec3{}, block, weighs(1), joined("%s", keys)).Load()
		if !strings.Contains(fmt.Sprint(err), want) || !strings.Contains(fmt.Sprint(err), "test.json:2") {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}
