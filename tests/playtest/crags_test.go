package playtest

import (
	"testing"

	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// walk returns the length of the way on foot between two places.
func walk(g *simtest.Game, from, to geom.Vec3) (length float32) {
	corners, connected := g.Frame().Path(from, to)
	g.Want(connected, "there is no way from %v to %v", from, to)
	for _, corner := range corners {
		length += from.Distance(corner)
		from = corner
	}
	return length + from.Distance(to)
}

func TestOnEveryCragAWideWayLeadsFromTheDensToTheBucketAndTheLift(t *testing.T) {
	for _, name := range simtest.Tumbledown().Crags() {
		t.Run(name, func(t *testing.T) {
			g := simtest.Level(t, name, 0)
			f := g.Frame()
			var dock geom.Pose
			for e := range climb.Crags.All(f) {
				dock = f.Pose(e)
			}
			lift, landing := dock.Position, climb.Landing(dock)
			dragger := world.Navmesh{Radius: 1.4, Height: 2.8, Climb: 0.1, Slope: 15, CellSize: 0.25, CellHeight: 0.05}
			ends := []geom.Vec3{dock.Apply(geom.V(0, 0, -4))}
			for place := range climb.Places.All(f) {
				lip := f.Pose(place)
				ends = append(ends, lip.Apply(geom.V(0, 0, 2)))
				g.WantBetween("the way from the lift to "+f.Name(place),
					lift.Distance(landing)+walk(g, landing, lip.Position), 12, 25)
				for den := range climb.Dens.All(f) {
					g.WantBetween("the way from "+f.Name(den)+" to "+f.Name(place),
						walk(g, f.Pose(den).Position, lip.Position), 8, 23)
				}
			}
			for den := range climb.Dens.All(f) {
				home := f.Pose(den).Position
				g.Want(home.Distance(lift) >= 13, "%s is %v m from the lift", f.Name(den), home.Distance(lift))
				for _, end := range ends {
					_, reached := f.Navigate(dragger).Route(home, end)
					g.Want(reached, "no wide way leads from %s to %v", f.Name(den), end)
				}
			}
		})
	}
}

// emptyCrag has no monsters, props or bucket.
func emptyCrag(t *testing.T, name string, players int) *simtest.Game {
	t.Helper()
	g := simtest.Level(t, name, players)
	g.Set("config.systems.climb", "false")
	return g
}

func TestAGoldCageOpensForTwoAndNotForOne(t *testing.T) {
	g := emptyCrag(t, "crag_yard", 2)
	shut := g.Position("cage/gate")
	g.Put("player0", g.Position("left_plate"))
	g.Wait(0.5)
	g.WantAt("cage/gate", shut, 0.01)
	g.Put("player1", g.Position("right_plate"))
	g.Wait(0.2)
	g.WalkTo(1, g.Position("cage").Add(geom.V(0, 0, 3)), 3)
	g.WalkTo(1, g.Position("cage"), 3)
}

func TestTheWindmillsSailsKnockDownWhoeverStandsUnderThem(t *testing.T) {
	g := emptyCrag(t, "crag_windmill", 1)
	g.Put("player0", g.Position("windmill/sails").Flat().Add(geom.V(2, 0, 0)))
	g.Until("a sail knocks the player down", 3.5, func() bool { return g.Down("player0") })
}

func TestASnowballFellsWhoeverIsOnTheSlope(t *testing.T) {
	g := emptyCrag(t, "crag_slope", 2)
	g.Put("player1", geom.V(0, 0, 6.5))
	g.Put("player0", g.Position("release"))
	g.Until("a snowball knocks the player down", 9, func() bool { return g.Down("player1") })
}

func TestTheCometSweepsTheOrrerysFloor(t *testing.T) {
	g := emptyCrag(t, "crag_turntable", 2)
	g.Put("player1", geom.V(-3, 0.1, 0))
	g.Wait(1)
	g.Want(g.Position("player1").Z > 0.3 && !g.Down("player1"), "the floor took them to %v", g.Position("player1"))
	g.Put("player0", g.Position("comet_plate"))
	g.Until("the comet knocks the player down", 3.5, func() bool { return g.Down("player1") })
}

func TestTheHoistLeadsToTheUpperDeck(t *testing.T) {
	g := emptyCrag(t, "crag_hoist", 1)
	g.Put("player0", g.Position("hoist"))
	g.Until("it is at the top", 7, func() bool { return g.Position("player0").Y > 2.95 })
	g.WalkTo(0, geom.V(-8, 3, -2), 2)
	g.WantNear("the player's height", g.Position("player0").Y, 3, 0.05)
}

func TestTheQuarrysBeltsStopShortOfTheEdge(t *testing.T) {
	g := emptyCrag(t, "crag_quarry", 1)
	g.Put("player0", geom.V(7, 0, -2))
	g.Wait(4)
	g.WantAt("player0", geom.V(10.3, 0, -2), 0.6)
}

func TestTheWideBridgeGivesUnderAWalkerAndHoldsThem(t *testing.T) {
	g := emptyCrag(t, "crag_bridge", 1)
	g.Put("player0", geom.V(-2, 0, 6))
	g.WalkTo(0, geom.V(4, 0, 6), 3)
	g.WantBetween("the sag", -g.Position("player0").Y, 0.03, 0.25)
	g.Look(0, 0, 0)
	g.Move(0, 0, 1)
	g.Wait(1)
	g.WalkTo(0, geom.V(10, 0, 6), 3)
	g.WantNear("the player's height", g.Position("player0").Y, 0, 0.05)
}

func TestEachCatapultThrowsAFriendToWhereItsBucketHangs(t *testing.T) {
	for catapult, place := range map[string]string{"left_catapult": "bucket_place", "right_catapult": "bucket_place2"} {
		g := emptyCrag(t, "crag_catapult", 1)
		f := g.Frame()
		g.Put("player0", f.Pose(g.Entity(catapult)).Apply(geom.V(0, 0.45, 2.3)))
		g.Set(catapult+"/lever.switch.on", "true")
		g.Until("they come down", 4, func() bool { return g.Position("player0").Y < -0.2 })
		g.WantAt("player0", f.Pose(g.Entity(place)).Apply(geom.V(0, -0.2, -1.8)), 1.2)
	}
}

func TestTheCratersPadsThrowYouOverTheFireAndBack(t *testing.T) {
	for pad, landing := range map[string]geom.Vec3{"jump_pad2": geom.V(0, 0, -9), "jump_pad": geom.V(4.3, 0, 8.7)} {
		g := emptyCrag(t, "crag_ring", 1)
		g.Put("player0", g.Position(pad))
		g.Wait(3.2)
		g.WantAt("player0", landing, 2)
	}
}
