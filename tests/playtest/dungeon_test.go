package playtest

import (
	"fmt"
	"testing"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestTheDungeonStartsAtRestWithRoomForFour(t *testing.T) {
	g := simtest.Level(t, "dungeon", 4)
	f, starts := g.Frame(), map[ecs.Entity]geom.Vec3{}
	for e := range grab.Grabbables.All(f) {
		starts[e] = f.Center(e)
	}
	g.Want(len(starts) >= 150, "it has %d props", len(starts))
	g.Wait(2)
	for e, start := range starts {
		g.WantVec(f.Name(e), f.Center(e), start, 0.02)
		g.Want(g.Asleep(f.Name(e)), "%s is awake", f.Name(e))
	}
	for number := range 4 {
		g.WantAt(simtest.Avatar(number), g.Position(fmt.Sprint("spawn", number)), 0.02)
	}
}

func TestTheKeyIsOutOfAJumpsReach(t *testing.T) {
	g := simtest.Level(t, "dungeon", 1)
	g.Aim(0, "key")
	g.Watch(func() {
		found, _ := grab.Candidate(g.Frame(), g.Entity("player0"), player.Gaze(g.Frame(), g.Entity("player0")))
		g.Want(found != g.Entity("key"), "a jump from the floor reaches the key")
	})
	for _, distance := range []float32{1, 1.5} {
		g.Put("player0", g.Position("pedestal").Add(geom.V(distance, 0, 0)))
		g.Wait(0.2)
		g.Press(0, world.Jump)
		g.Wait(1.1)
	}
	g.WantEvents("jumped", "player0", 2)
}

func TestAThrownPumpkinBringsTheKeyDown(t *testing.T) {
	g := simtest.Level(t, "dungeon", 1)
	stand := g.Position("pedestal").Add(geom.V(3, 0, 7)) // on the carpet, by the pumpkins
	g.Put("player0", stand)
	g.Put("pumpkin", stand.Add(geom.V(0, 0, -2)))
	g.Grab(0, "pumpkin")
	g.Look(0, 23, 42) // a little over the key, which is at 35°
	g.Wait(0.5)
	g.Kick(0)
	g.Until("the key is on the floor", 4, func() bool { return g.Center("key").Y < 1 })
}

func TestALostKeyComesBack(t *testing.T) {
	for name, place := range map[string]geom.Vec3{
		"over the locked door": {X: -2, Y: 1, Z: -33}, "on a wall": {X: 10, Y: 6.2, Z: -20}, "off the map": {X: -20},
	} {
		t.Run(name, func(t *testing.T) {
			g := simtest.Level(t, "dungeon", 0)
			after := door.Keys.Get(g.Frame(), g.Entity("key")).ReturnAfter
			g.Want(after.Set && after.Value <= 60, "the key returns after %v", after)
			g.Set("key.key.return_after", "1") // to spare the wait
			g.Put("key", place)
			g.UntilEvent("fall_respawned", "key", 4)
			g.Wait(0.5)
			g.WantVec("its place over the floor", g.Center("key").Flat(), g.Position("pedestal"), 2)
		})
	}
}

func TestAStrandedEnemyComesBack(t *testing.T) {
	for name, place := range map[string]geom.Vec3{
		"on a pillar": {X: 58, Y: 7.9, Z: -111.4}, "behind the locked door": {X: 3, Y: 0.1, Z: -25},
	} {
		t.Run(name, func(t *testing.T) {
			g := simtest.Level(t, "dungeon", 0)
			home := g.Position("enemy")
			f := g.Frame()
			after := enemy.Configs.Of(f, enemy.Enemies.Get(f, g.Entity("enemy")).Config).ReturnAfter
			g.Want(after.Set && after.Value <= 60, "the enemy returns after %v", after)
			g.Set("config.enemy.return_after", "1") // to spare the wait
			g.Put("enemy", place)
			g.Until("it is home", 5, func() bool { return g.Position("enemy").Distance(home) < 0.5 })
		})
	}
}

func TestOneKickNeverEndsTheEnemyWhereItStands(t *testing.T) {
	for _, yaw := range []float32{20, 90, -90} {
		g := simtest.Level(t, "dungeon", 1)
		g.Look(0, yaw, 0)
		g.Put("player0", g.Position("enemy").AddScaled(geom.AxisAngle(geom.Up(1), yaw*geom.Degree).Forward(), -1.3))
		g.Kick(0)
		g.WantDown("enemy")
		g.Wait(2)
		g.WantVec("where it lies", g.Center("enemy"), g.Position("lair"), 6)
	}
}

// Whoever comes back on a safe spot must be left there in peace, or they could fall for ever.
func TestNoSafeSpotIsSweptOffTheMap(t *testing.T) {
	const ballsSweep = 4.6 // m: the chain and the ball
	g := simtest.Level(t, "dungeon", 1)
	g.Watch(func() {
		spot := ground.Trackers.Get(g.Frame(), g.Entity("player0")).SafeSpot()
		for _, ball := range []string{"ball1", "ball2"} {
			g.Want(spot.Distance(g.Position(ball).Flat()) > ballsSweep+0.35, "the safe spot %v is under %s", spot, ball)
		}
	})
	for _, jetty := range []string{"jetty1", "jetty2"} {
		way := g.Orientation(jetty).Forward()
		g.Put("player0", g.Position(jetty).AddScaled(way, -2))
		g.WalkTo(0, g.Position(jetty).AddScaled(way, 5.5), 3)
		g.Move(0, 0, 1)
		g.Until("it drops", 1, func() bool { return g.Position("player0").Y < -1 })
		g.Move(0, 0, 0)
		g.UntilEvent("fall_respawned", "player0", 3)
		g.Wait(0.5)
		g.WantAt("player0", g.Position(jetty), 2)
	}
}

func TestThePadsLandEveryoneOnTheGalleryHoweverTheyEnter(t *testing.T) {
	g := simtest.Level(t, "dungeon", 1)
	for _, corner := range []geom.Vec3{{X: -1.1, Z: -1.1}, {X: 1.1, Z: 1.1}} {
		g.Put("player0", g.Position("pad1").Add(corner))
		g.Wait(4.3)
		g.WantAt("player0", g.Position("gallery").Add(geom.V(5, 0, 0)), 3)
	}
}

func TestABallKickedFromTheJettyKnocksAFriendOffTheBridge(t *testing.T) {
	for players := 2; players <= 4; players++ { // Each makes it sag further.
		g := simtest.Level(t, "dungeon", players)
		g.Put("player0", g.Position("jetty1").Add(geom.V(0, 0, -5)))
		for number, along := range []float32{5, 7.5, 2.5}[:players-1] {
			g.Put(simtest.Avatar(number+1), g.Position("bridge1").Add(geom.V(0, 0, -along)))
		}
		g.Aim(0, "ball1/ball")
		g.Wait(3)
		g.Kick(0)
		g.UntilEvent("fall_respawned", "player1", 3)
		g.WantDown("player1")
	}
}
