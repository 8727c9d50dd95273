package agent_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/agent"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestTheMonsterPushesThroughAnUnlockedDoor(t *testing.T) {
	g := rooms(t, 2).Prop("door", at(0, 0), `"body": {"kinematic": false}`).Prop("enemy", north).Player(0, south)
	g.UntilEvent("ragdoll_changed", "player0", 6)
}

func TestTheMonsterTurnsAsideInTheTickAfterItsWayIsShut(t *testing.T) {
	g := rooms(t, 20).Prop("enemy", north).Player(0, south).Box("block", geom.V(30, 0.5, 9), geom.V(4, 1, 1))
	g.Step(14)
	g.Put("block", geom.Up(0.5))
	_, waypoint, _ := agent.Agents.Get(g.Frame(), g.Entity("enemy")).Course()
	g.Want(geom.Abs(waypoint.X) > 2, "it still makes for %v", waypoint)
	g.UntilEvent("ragdoll_changed", "player0", 6)
}

func TestTheMonsterTakesAJumpPadWhileThatIsOn(t *testing.T) {
	g := simtest.Void(t).Box("near", geom.V(0, -0.5, 4), geom.V(8, 1, 4)).Box("far", geom.V(0, -0.5, -5),
		geom.V(8, 1, 6)).
		Box("lever", geom.V(30, 0, 0), geom.V(1, 1, 1), `"switch": {}`).
		Prop("jump_pad", at(2.5, 3), `"jump_pad": {"apex": 2, "distance": 7, "when": "lever"}`).
		Prop("enemy", south).Player(0, north)
	wantWay(g, "while the pad is off", false)
	g.Set("lever.switch.on", "true")
	g.Step(1)
	wantWay(g, "while it is on", true)
	_, back := g.Frame().Route(north, south)
	_, onFoot := g.Frame().Path(south, north)
	g.Want(!back && !onFoot, "the pad leads back: %v; a sound takes it: %v", back, onFoot)
	g.UntilEvent("launched", "enemy", 3)
	g.UntilEvent("ragdoll_changed", "player0", 5)
}

func TestTheMonsterGoesDownADropOnlyIfTheConfigAllowsIt(t *testing.T) {
	for drop, goes := range map[float32]bool{0: false, 1.5: false, 2: true} {
		g := simtest.Void(t).Config("navmesh", fmt.Sprintf(`"drop": %g`, drop)).
			Box("floor", geom.Up(-0.5), geom.V(8, 1, 14)).Box("terrace", geom.V(0, 1, 4), geom.V(8, 2, 4)).
			Prop("enemy", geom.V(1, 2, 3.5)).Player(0, north)
		_, down := g.Frame().Route(geom.V(0, 2, 4), north)
		_, up := g.Frame().Route(north, geom.V(0, 2, 4))
		g.Wait(4)
		g.Want(down == goes && !up && g.Down("player0") == goes && (g.Position("enemy").Y < 1) == goes,
			"with a drop of %g: down %v, up %v, and it is at %v", drop, down, up, g.Position("enemy"))
	}
}

func TestEachSizeOfMonsterHasItsOwnClearance(t *testing.T) {
	for _, c := range []struct {
		radius, height, doorway, lintel float32
		passes                          bool
	}{
		{0.35, 1.8, 1.4, 2, true}, {0.35, 1.8, 0.75, 2, false}, {0.12, 0.8, 0.75, 1, true},
		{0.8, 1.8, 1.7, 2, false}, {0.8, 1.8, 2.4, 2, true}, {0.35, 2.4, 2, 2.2, false},
	} {
		collider := fmt.Sprintf(`"collider": {"radius": %g, "height": %g, "offset": [0, %g, 0]}`,
			c.radius, c.height, c.height/2)
		g := rooms(t, c.doorway).Box("lintel", geom.Up(c.lintel+0.05), geom.V(3, 0.1, 0.4)).
			Prop("enemy", north, collider).Player(0, south).Config("enemy", `"aggro_range": 20`)
		_, reached := g.Frame().Navigate(agent.Walker(g.Frame(), g.Entity("enemy"))).Route(north, south)
		g.Wait(2)
		g.Want(reached == c.passes && (g.Position("enemy").Z > 0.5) == c.passes,
			"%+v: reached is %v, and it is at %v", c, reached, g.Position("enemy"))
	}
}

func TestMonstersKeepApart(t *testing.T) {
	leastGap := func(g *simtest.Game, seconds float32) float32 {
		least := float32(9)
		g.Watch(func() { least = geom.Min(least, g.Position("enemy1").Distance(g.Position("enemy2"))) })
		g.Wait(seconds)
		return least - 0.7
	}
	open := func() *simtest.Game { return simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(24, 1, 24)) }

	g := open().Box("fence", geom.V(-6, 0.3, 0), geom.V(12, 0.6, 0.2)).
		Prop("enemy1", at(-4, -2.5)).Prop("enemy2", at(-2.5, -4)).Player(0, at(-3, 4))
	g.WantBetween("the gap as they round one corner", leastGap(g, 2), 0.2, 2)

	g = open().Prop("enemy1", at(0, -4)).Prop("enemy2", at(0, 4))
	g.Step(1)
	g.Put("enemy1", at(0, 2))
	g.Put("enemy2", at(0, -2))
	g.WantBetween("the gap as they meet head on", leastGap(g, 3), 0.2, 2)
	g.WantAt("enemy1", at(0, -4), 0.4)
	g.WantAt("enemy2", at(0, 4), 0.4)
}

func TestMonstersGetThroughOneDoorwayInTurn(t *testing.T) {
	g := rooms(t, 1.4)
	names := []string{"enemy1", "enemy2", "enemy3", "enemy4"}
	for i, name := range names {
		g.Prop(name, at(float32(2*i-3), 5))
	}
	g.Step(1)
	for i, name := range names {
		g.Put(name, at(float32(3-2*i), -3))
	}
	g.Wait(8)
	for i, name := range names {
		g.WantAt(name, at(float32(2*i-3), 5), 1)
	}
}

func TestAHostOfSizesSharesADozenNavmeshes(t *testing.T) {
	g := rooms(t, 2)
	for i := range 30 {
		g.Prop(fmt.Sprint("enemy", i), at(float32(i%10)-5, float32(2+i/10)),
			fmt.Sprintf(`"collider": {"height": %g}`, 0.8+float32(i)/10))
	}
	walkers := map[world.Navmesh]bool{}
	for e := range agent.Agents.All(g.Frame()) {
		walkers[agent.Walker(g.Frame(), e)] = true
	}
	g.Want(len(walkers) == 12, "they have %d", len(walkers))
}
