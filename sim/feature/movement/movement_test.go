package movement_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

const me = "player0"

// highest watches how high the player's feet get from now on.
func highest(g *simtest.Game) *float32 {
	height := g.Position(me).Y
	g.Watch(func() { height = max(height, g.Position(me).Y) })
	return &height
}

func TestWalkingAndSprintingReachTheirSpeeds(t *testing.T) {
	for _, c := range []struct {
		config         string
		right, forward float32
		buttons        action.Buttons
		want           geom.Vec3
	}{
		{"", 0, 1, 0, at(0, -4)},
		{"", 1, 0, 0, at(4, 0)},
		{"", 0, -0.5, 0, at(0, 2)},
		{"", 1, 1, 0, at(2.828, -2.828)},
		{"", 0, 1, world.Sprint, at(0, -7)},
		{"", -1, 1, world.Sprint, at(-4.95, -4.95)},
		{`"walk_speed": 6`, 0, 1, 0, at(0, -6)},
		{`"sprint_speed": 11`, 0, 1, world.Sprint, at(0, -11)},
	} {
		g := simtest.Arena(t).Config("movement", c.config).Player(0, at(0, 0))
		g.Move(0, c.right, c.forward)
		g.Hold(0, c.buttons)
		g.Step(3)
		g.WantNear("the speed after three ticks", g.Velocity(me).Length(), 40*3*world.Dt, 0.02)
		g.Wait(0.5)
		from := g.Position(me)
		g.Wait(1)
		g.WantVec("a second's way", g.Position(me).Sub(from), c.want, 0.03)
		g.Move(0, 0, 0)
		g.Wait(0.3)
		g.WantVec("the velocity after letting go", g.Velocity(me), geom.Vec3{}, 0.001)
	}
}

func TestAJumpReachesItsHeightOnce(t *testing.T) {
	for _, c := range []struct{ height, gravity, forward float32 }{
		{1.2, 9.81, 0}, {1.2, 9.81, 1}, {3, 9.81, 0}, {1.2, 25, 1},
	} {
		g := simtest.Arena(t).Settings(fmt.Sprintf(`"gravity": [0, %g, 0]`, -c.gravity)).
			Config("movement", fmt.Sprintf(`"jump_height": %g`, c.height)).Player(0, at(0, 0))
		g.Move(0, 0, c.forward)
		g.Wait(0.3)
		top := highest(g)
		g.Hold(0, world.Jump)
		g.Wait(2)
		g.WantNear("the jump's height", *top, c.height, 0.03)
		g.WantEvents("jumped", me, 1)
		g.WantEvents("landed", me, 1)
	}
}

func TestAJumpNeedsGroundOrItsGraceOrItsBuffer(t *testing.T) {
	for _, c := range []struct {
		name  string
		when  func(position, velocity geom.Vec3) bool
		jumps int
	}{
		{"just past the edge", func(p, _ geom.Vec3) bool { return p.Z < -1.45 }, 1},
		{"well past the edge", func(p, _ geom.Vec3) bool { return p.Z < -2.2 }, 0},
		{"well before landing", func(p, _ geom.Vec3) bool { return p.Y < 1.6 }, 0},
		{"just before landing", func(p, _ geom.Vec3) bool { return p.Y < 0.5 }, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := simtest.Arena(t).Box("tower", geom.Up(1.5), geom.V(2, 3, 2)).Player(0, geom.Up(3))
			g.Move(0, 0, 1)
			g.Until(c.name, 3, func() bool { return c.when(g.Position(me), g.Velocity(me)) })
			g.Want(!ground.Trackers.Get(g.Frame(), g.Entity(me)).Touching(), "it touches ground")
			g.Press(0, world.Jump)
			g.Wait(1)
			g.WantEvents("jumped", me, c.jumps)
		})
	}
}

func TestMashingJumpGoesNoHigher(t *testing.T) {
	g := simtest.Arena(t).Box("wall", geom.V(0, 5, -0.85), geom.V(9, 10, 1)).Player(0, at(0, 0))
	top := highest(g)
	g.Move(0, 0, 1)
	for range 90 {
		g.Press(0, world.Jump)
	}
	g.WantNear("the greatest height", *top, 1.2, 0.03)
}

func TestAFallingCrateIsNothingToJumpFrom(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", geom.Up(30)).Player(0, geom.Up(30.85))
	g.Fling(me, geom.Up(-2))
	for range 30 {
		g.Press(0, world.Jump)
	}
	g.WantEvents("jumped", me, 0)
}

func TestACrateOnTheFloorIsSomethingToJumpFrom(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", at(0, 0)).Player(0, geom.Up(1.2))
	g.UntilEvent("landed", me, 1)
	top := highest(g)
	g.Press(0, world.Jump)
	g.Wait(1)
	g.WantNear("the greatest height", *top, 0.8+1.2, 0.05)
}

func TestSteeringInTheAirIsWeaker(t *testing.T) {
	g := simtest.Arena(t).Player(0, geom.Up(50))
	g.Move(0, 1, 0)
	g.Wait(0.2)
	g.WantNear("the speed", g.Velocity(me).X, 2, 0.01)
	g.Wait(1)
	g.WantNear("the speed", g.Velocity(me).X, 4, 0.01)
}

func TestAWallInTheAirHoldsNobody(t *testing.T) {
	g := simtest.Arena(t).Player(0, geom.Up(20))
	for i := range 10 {
		g.Box(fmt.Sprint("block", i), geom.V(0, float32(22-i), -0.85), geom.V(4, 1, 1))
	}
	g.Move(0, 0, 1)
	g.Wait(1)
	g.WantNear("the speed of the fall", g.Velocity(me).Y, -9.81, 0.05)
}

func TestSwitchingMovementOffLeavesNobodySliding(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.Wait(0.5)
	g.Set("config.systems.movement", "false")
	from := g.Position(me)
	g.Wait(1)
	g.WantAt(me, from, 0.01)
}
