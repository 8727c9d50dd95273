package enemy_test

import (
	"slices"
	"testing"

	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
	"tumbledown/tests/terrain"
)

var at = simtest.At

// lair is a match with an enemy at the origin, whose states it follows.
type lair struct {
	*simtest.Game
	states []enemy.State
}

func newLair(g *simtest.Game) *lair {
	l := &lair{Game: g.Prop("enemy", at(0, 0)), states: []enemy.State{enemy.Idle}}
	g.Watch(func() {
		if g.Exists("enemy") && l.state() != l.states[len(l.states)-1] {
			l.states = append(l.states, l.state())
		}
	})
	return l
}

func (l *lair) state() enemy.State {
	state, _ := enemy.Enemies.Get(l.Frame(), l.Entity("enemy")).State()
	return state
}

func (l *lair) until(t *testing.T, state enemy.State, limit float32) (seconds float32) {
	t.Helper()
	return l.Until("the enemy's state is "+state.Words()[state], limit, func() bool { return l.state() == state })
}

func (l *lair) wantStates(t *testing.T, want ...enemy.State) {
	t.Helper()
	l.Want(slices.Equal(l.states, want), "it went through %v, want %v, of %v", l.states, want, enemy.Idle.Words())
}

func TestItTargetsOnlyAPlayerInRangeAndInSightOfHome(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, 10.5)).Player(1, at(6, 0)).Prop("dummy", at(-2, 0)).
		Box("wall", geom.V(4, 1.5, 0), geom.V(0.3, 3, 3)))
	l.Wait(2)
	l.wantStates(t, enemy.Idle)
	l.WantAt("enemy", at(0, 0), 0.01)
	l.WantNear("its yaw, as it watches", geom.Abs(l.Yaw("enemy")), 180, 2)
	l.Put("player0", at(0, 9.5))
	l.Wait(1)
	l.wantStates(t, enemy.Idle, enemy.Chase)
	l.WantVec("its velocity", l.Velocity("enemy"), at(0, 3.5), 0.05)
}

func TestItTargetsTheClosestPlayer(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, 7)).Player(1, at(-5, 0)))
	l.UntilEvent("ragdoll_changed", "player1", 3)
	l.WantUp("player0")
}

func TestItsHomeIsWhereItStandsOnItsFirstTick(t *testing.T) {
	l := newLair(simtest.Arena(t))
	l.Put("enemy", at(30, 0))
	l.Put("enemy", at(34, 3))
	l.Wait(3)
	l.WantAt("enemy", at(30, 0), 0.4)
	l.wantStates(t, enemy.Idle, enemy.Return, enemy.Idle)
}

func TestItGivesUpOnATargetThatIsTooFarFromHomeOrGone(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, 9)))
	l.Wait(1)
	l.Put("player0", at(0, 15.5))
	l.Wait(1)
	l.wantStates(t, enemy.Idle, enemy.Chase)
	l.Put("player0", at(0, 16.5))
	l.Wait(0.5)
	l.Put("player0", at(9, 0))
	l.Wait(0.5)
	l.Leave(0)
	l.until(t, enemy.Idle, 4)
	l.wantStates(t, enemy.Idle, enemy.Chase, enemy.Return, enemy.Chase, enemy.Return, enemy.Idle)
	l.WantAt("enemy", at(0, 0), 0.4)
}

func TestItKnocksDownFetchesSpinsAndThrows(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, -5)).Prop("stool", at(0.7, -4.7)))
	l.until(t, enemy.Attack, 2)
	l.WantNear("the delay", l.until(t, enemy.Fetch, 1), 0.5, 0.02)
	l.WantDown("player0")
	l.WantBetween("the stool's speed", l.Velocity("stool").Length(), 4, 6)

	l.until(t, enemy.Hold, 3)
	l.Want(l.Holder("player0") == "enemy", "the body is held by %q", l.Holder("player0"))
	l.Wait(0.3)
	spot := l.Position("enemy")
	turned := float32(0)
	yaw := l.Yaw("enemy")
	l.Watch(func() {
		turned += geom.WrapAngle((l.Yaw("enemy") - yaw) * geom.Degree)
		yaw = l.Yaw("enemy")
	})
	l.WantNear("the rest of the hold", l.until(t, enemy.Dodge, 3), 1.7, 0.02)
	l.Want(turned > 2*geom.Pi, "it turned only %g radians", turned)
	l.WantAt("enemy", spot, 0.1)
	l.WantLoose("player0")
	flight, arm := l.Velocity("player0"), l.Center("player0").Sub(spot).Flat()
	l.WantNear("the throw's speed", flight.Length(), 10, 0.1)
	l.WantVec("the throw's direction", flight.Flat().Unit(), geom.Up(1).Cross(arm).Unit(), 0.05)
	l.wantStates(t, enemy.Idle, enemy.Chase, enemy.Attack, enemy.Fetch, enemy.Hold, enemy.Dodge)
}

func TestAfterAMissItDodgesFromSideToSideAndChasesAgain(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, -3)))
	l.until(t, enemy.Attack, 2)
	l.Put("player0", at(0, -9))
	l.until(t, enemy.Dodge, 1)
	var left, right float32
	l.Watch(func() {
		left = min(left, l.Velocity("enemy").X)
		right = max(right, l.Velocity("enemy").X)
	})
	l.WantNear("the dodge", l.until(t, enemy.Chase, 2), 1, 0.02)
	l.Want(left < -2 && right > 2, "it stepped at %g and %g m/s", left, right)
	l.WantUp("player0")
}

func TestAfterADodgeItGoesForTheClosestPlayerOrHome(t *testing.T) {
	for _, c := range []struct {
		other geom.Vec3
		want  enemy.State
	}{{at(4, 0), enemy.Chase}, {at(40, 0), enemy.Return}} {
		l := newLair(simtest.Arena(t).Player(0, at(0, -3)).Player(1, at(30, 0)))
		l.until(t, enemy.Attack, 2)
		l.Put("player0", at(0, -20))
		l.Put("player1", c.other)
		l.until(t, c.want, 2)
		l.wantStates(t, enemy.Idle, enemy.Chase, enemy.Attack, enemy.Dodge, c.want)
		if c.want == enemy.Chase {
			l.UntilEvent("ragdoll_changed", "player1", 3)
		}
	}
}

func TestItChasesATargetThatGetsUpBeforeItIsFetched(t *testing.T) {
	l := newLair(simtest.Arena(t).Config("ragdoll", `"down_time": 0.3`).Player(0, at(0, -3)))
	l.until(t, enemy.Fetch, 2)
	l.until(t, enemy.Chase, 1.2) // It has to land first.
	l.wantStates(t, enemy.Idle, enemy.Chase, enemy.Attack, enemy.Fetch, enemy.Chase)
}

func TestItWalksRoundWallsAndUpSteps(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, -3)).Box("wall", geom.V(0, 1.5, 3), geom.V(8, 3, 0.3)).
		Box("step1", geom.V(0, 0.175, 9), geom.V(6, 0.35, 6)).Box("step2", geom.V(0, 0.35, 10), geom.V(4, 0.7, 4)))
	l.Step(2)
	l.Put("player0", geom.V(0, 0.7, 10.5))
	l.until(t, enemy.Attack, 7)
	l.wantStates(t, enemy.Idle, enemy.Chase, enemy.Attack)
	l.WantNear("its height", l.Position("enemy").Y, 0.7, 0.2)
}

func TestItWalksUpAndDownStairsOfAnyBuild(t *testing.T) {
	for build := range terrain.Builds {
		stairs := terrain.Stairs{Build: build, Steps: 4, Rise: 0.4 - 0.05*float32(build), Tread: 0.35}
		t.Run(build.String(), func(t *testing.T) {
			g := stairs.AddTo(t, simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(12, 1, 12))).Player(0, at(-3, 5))
			g.Prop("enemy", at(0, 2)).Step(2)
			g.Watch(func() { g.Want(g.Grounded("enemy"), "it is in the air at %v", g.Position("enemy")) })
			g.Put("player0", stairs.Top().Add(at(3, -6)))
			g.Until("it is up", 2, func() bool { return g.Position("enemy").Z < stairs.Top().Z-0.5 })
			g.WantNear("its height", g.Position("enemy").Y, stairs.Top().Y, 0.01)
			g.Leave(0)
			g.Until("it is home", 2, func() bool { return g.Position("enemy").Distance(at(0, 2)) < 0.35 })
		})
	}
}

func TestWithoutNavigationItDoesNotWalk(t *testing.T) {
	l := newLair(simtest.Arena(t).Config("systems", `"navigation": false`).Player(0, at(0, -5)))
	l.Wait(1)
	l.wantStates(t, enemy.Idle, enemy.Chase)
	l.WantAt("enemy", at(0, 0), 0.01)
}

func TestItNeverWalksOrDodgesOffAnEdge(t *testing.T) {
	// An L of ledges, 1.6 m wide, on which a player keeps out of its reach.
	l := newLair(simtest.Void(t).Box("one", geom.V(0, -0.5, -3), geom.V(1.6, 1, 8)).
		Box("two", geom.V(3, -0.5, -6.2), geom.V(7.6, 1, 1.6)).
		Player(0, at(6, -6.2)))
	l.Watch(func() { l.Want(l.Position("enemy").Y > -0.05, "it is falling, at %v", l.Position("enemy")) })
	for _, refuge := range []geom.Vec3{at(0, 0.3), at(6, -6.2), at(0, -1)} {
		l.until(t, enemy.Attack, 6)
		l.Put("player0", refuge)
		l.until(t, enemy.Dodge, 1)
	}
	l.Wait(1)
}

func TestATargetThatItCannotReachDoesNotFreezeIt(t *testing.T) {
	l := newLair(simtest.Void(t).Box("lair", geom.Up(-0.5), geom.V(10, 1, 10)).
		Box("island", geom.V(0, -0.5, -8.5), geom.V(2, 1, 2)).
		Player(0, at(0, -8.5)))
	l.until(t, enemy.Return, 5)
	l.WantAt("enemy", at(0, -4.5), 0.4)
	l.Put("player0", at(4, 4))
	l.UntilEvent("ragdoll_changed", "player0", 6)
}

func TestALockedDoorDoesNotFreezeIt(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, 3)).
		Box("door", geom.V(0, 1.5, -3), geom.V(200, 3, 0.2), `"body": {"kinematic": true}`))
	l.Step(2)
	l.Put("player0", at(0, -6))
	l.until(t, enemy.Idle, 6)
}

func TestAPlayerCanStealTheBody(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, -3)).Player(1, at(0, 30)))
	l.until(t, enemy.Hold, 5)
	l.Put("player1", l.Center("player0").Flat().Add(at(1.8, 0)))
	l.Grab(1, "player0")
	l.WantHolder("player0", 1)
	l.Want(l.state() == enemy.Dodge, "it went through %v", l.states)
}

func TestAJumpPadMakesItDropTheBody(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, -3)).
		Trigger("pad", at(50, 0), geom.V(0.5, 0.2, 0.5), `"jump_pad": {"apex": 3, "distance": 4}`))
	l.until(t, enemy.Hold, 5)
	l.Wait(0.5)
	l.Put("pad", l.Position("enemy"))
	l.Step(2)
	l.WantEvents("launched", "enemy", 1)
	l.WantLoose("player0")
}

func TestAKickKnocksItDownAndThenItWalksHome(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(0, 1.5)))
	l.Kick(0)
	l.WantDown("enemy")
	l.Put("player0", at(0, 40))
	l.WantNear("its time down", l.Until("it is up", 6, func() bool { return !l.Down("enemy") }), 5, 0.1)
	l.Want(l.Position("enemy").Length() > 4 && l.state() == enemy.Return, "it is at %v after %v",
		l.Position("enemy"), l.states)
	l.until(t, enemy.Idle, 6)
	l.WantAt("enemy", at(0, 0), 0.4)
}

func TestItsSwingPushesAnotherEnemyButDoesNotKnockItDown(t *testing.T) {
	l := newLair(simtest.Arena(t).Player(0, at(-0.4, -1.3)).Prop("enemy2", at(0.4, -1.2), `"enemy": null`))
	l.UntilEvent("ragdoll_changed", "player0", 1)
	l.WantUp("enemy2")
	l.WantBetween("the other's speed", l.Velocity("enemy2").Length(), 3, 6)
}

func TestKickedWhileItLiesItRagesAndThenTakesACrateOrAPause(t *testing.T) {
	for _, crate := range []bool{true, false} {
		c := newCrag(t)
		c.Config("enemy", `"aggro_range": 0, "rage_time": 2`).Player(0, at(0, 1.5)).
			Prop("enemy", at(0, 0), `"attack_multiplier": {"scale": 0}`).Prop("crate", at(6, 0))
		kick := func() {
			c.Put("player0", c.Center("enemy").Flat().Add(at(0, 1.6)))
			c.Kick(0)
			c.Wait(0.5)
		}
		kick()
		c.WantDown("enemy")
		kick()
		kick()
		c.WantUp("enemy")
		if crate {
			c.Put("crate", c.Center("enemy").Add(at(1.5, 0)))
			c.Fling("crate", at(-10, 0))
			c.Wait(0.2)
		} else {
			c.Wait(1.6)
			kick()
		}
		c.WantDown("enemy")
	}
}
