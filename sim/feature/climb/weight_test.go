package climb_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestTheLiftsWeightGoesByThePlayersTheCragAndTheTier(t *testing.T) {
	for _, c := range []struct {
		players, crag, tier int
		want                float32
	}{{1, 1, 1, 110}, {2, 3, 1, 340}, {4, 6, 1, 1040}, {6, 2, 1, 560}, {1, 4, 5, 280}} {
		g := join(climbing(t, fmt.Sprintf(`"crag": %d, "tier": %d`, c.crag, c.tier)), c.players)
		g.WantNear("the weight to pass", status(g).Needed, c.want, 0.01)
		names, mass := monsters(g)
		g.Want(len(names) >= 2, "there are only the monsters %v", names)
		g.WantBetween("the monsters' weight", mass, 1.3*c.want, max(1.3*c.want+160, 320))
		_, mass = props(g)
		g.WantNear("the props' weight", mass, 0.4*c.want, 10)
	}
}

func TestTheWeightFollowsThosePresent(t *testing.T) {
	g := join(practice(t), 3)
	g.WantNear("the weight for three", status(g).Needed, 330, 0.01)
	g.Leave(1)
	g.WantNear("the weight for two", status(g).Needed, 220, 0.01)
}

func TestALateJoinerAppearsBesideTheOthers(t *testing.T) {
	g := join(practice(t), 1)
	g.Put("player0", geom.V(5, 0, 4))
	g.Wait(0.3)
	g.Join(1)
	g.WantAt("player1", g.Position("player0"), 2.5)
}

func TestAKickFromAboardFreesTheBrakeOnlyOnceTheBucketIsHeavier(t *testing.T) {
	g := join(practice(t), 1)
	fill(g, 109)
	kickBrake(g, onDeck)
	g.Wait(0.7)
	g.Set("weight.body.mass", "111")
	kickBrake(g, onFloor)
	g.Wait(0.7)
	g.WantEvents("lift_rose", "", 0)

	kickBrake(g, onDeck)
	g.WantEvents("lift_rose", "player0", 1)
	g.Wait(2)
	g.WantVec("the lift's velocity", g.Velocity("lift"), geom.Up(2), 0.01)
	g.WantVec("the bucket's", g.Velocity("bucket"), geom.Up(-2), 0.01)
	g.WantNear("the rider's height", g.Position("player0").Y, g.Position("lift").Y, 0.05)
}

func TestCargoMustBeOutweighedToo(t *testing.T) {
	g := join(practice(t), 1)
	fill(g, 150)
	spawn(g, "gold", "statue", geom.V(1, 0, 17), "")
	kickBrake(g, onDeck)
	g.WantNear("the weight to pass", status(g).Needed, 210, 0.01)
	g.WantEvents("lift_rose", "", 0)
}

func TestWhatIsHeldOverTheBucketWeighsNothing(t *testing.T) {
	g := join(practice(t), 1)
	g.Put("player0", atLip)
	spawn(g, "box", "crate", geom.V(12, 0, 8), "")
	g.Wait(0.2)
	g.Grab(0, "box")
	g.Look(0, -90, 0)
	g.Wait(1)
	g.Want(g.Center("box").X > 14.5, "the crate is held at %v", g.Center("box"))
	g.WantNear("the bucket's load", status(g).Weight, 0, 0)
	g.Press(0, world.Grab)
	g.UntilEvent("bucket_loaded", "box", 2)
	g.WantNear("the bucket's load", status(g).Weight, 20, 0.01)
	g.Want(status(g).Tallies[0].Hauled == 20, "the tallies are %v", status(g).Tallies)
}

func TestAMonsterClimbsOutOfTheBucketUnlessItIsHitOrPinned(t *testing.T) {
	for _, c := range []struct {
		name    string
		players int
		meddle  string // a prefab to drop on it once it lies
		shape   string // that prefab's, if not its own
		from    float32
		want    float32
	}{
		{"left alone", 2, "", "", 0, 3}, {"for one player", 1, "", "", 0, 5}, {"hit", 2, "skull", "", 1.4, 5.5},
		{"pinned", 2, "crate", `"collider": {"size": [2.2, 0.2, 2.2]}`, 0.7, 0}, // too wide to slide off
	} {
		t.Run(c.name, func(t *testing.T) {
			g := join(practice(t).Config("climb", `"escape_time": 3, "lone_escape_time": 5`), c.players)
			names, _ := monsters(g)
			ogre := names[0]
			g.Put(ogre, inBucket)
			g.Wait(2)
			g.WantDown(ogre)
			g.WantNear("the bucket's load", status(g).Weight, 160, 0.01)
			if c.meddle != "" {
				spawn(g, "thing", c.meddle, g.Center(ogre).Add(geom.Up(c.from)), c.shape)
			}
			if c.want == 0 {
				g.Wait(4)
				g.WantEvents("climbed_out", "", 0)
				return
			}
			g.WantNear("the time that it stayed", float32(g.UntilEvent("climbed_out", ogre, 7).Tick)/60, c.want, 0.4)
			g.Wait(2)
			g.Want(g.Position(ogre).X < 14 && g.Position(ogre).Y > -0.1, "it is at %v", g.Position(ogre))
		})
	}
}

func TestAMonsterStaysDownTwiceAsLongForOnePlayer(t *testing.T) {
	var times [2]float32
	for i := range times {
		g := join(practice(t).Config("ogre_ragdoll", `"down_time": 2`), i+1)
		names, _ := monsters(g)
		g.Put(names[0], geom.V(0, 0, -2))
		spawn(g, "rock", "boulder", g.Center(names[0]).Add(geom.V(0, -0.4, 1.5)), `"body": {"velocity": [0, 0, -9]}`)
		g.Until("it is down", 1, func() bool { return g.Down(names[0]) })
		g.Set("rock.delete", "true")
		times[i] = g.Until("it is up", 6, func() bool { return !g.Down(names[0]) })
	}
	if geom.Abs(times[0]-4) > 0.2 || geom.Abs(times[1]-2) > 0.6 {
		t.Errorf("it lay for %v s before one and two players", times)
	}
}

func TestAMonsterInTheVoidCostsThreeSlabsAndComesBack(t *testing.T) {
	g := join(practice(t).Config("climb", `"return_time": 5`), 1)
	names, _ := monsters(g)
	for _, name := range names {
		g.Put(name, inPit)
	}
	g.Wait(4.8)
	left, _ := monsters(g)
	g.Want(len(left) == 0 && !g.Frame().ObjectiveComplete, "%v are left, or the level is won", left)
	g.Wait(1)
	back, _ := monsters(g)
	g.Want(len(back) == len(names), "%v came back for %v", back, names)
	g.WantEvents("slab_fell", "", 3*len(names))
}

func TestAMonsterComesBackThoughFallsHaveTakenEveryDen(t *testing.T) {
	g := join(practice(t).Config("climb", `"return_time": 13, "fall_cost": 12, "slab_time": 1`), 1)
	names, _ := monsters(g)
	for _, name := range names {
		g.Put(name, inPit)
	}
	g.Wait(12.9)
	g.WantEvents("slab_fell", "", 24)
	g.Wait(1)
	back, _ := monsters(g)
	g.Want(len(back) == len(names), "%v came back for %v", back, names)
	for _, name := range back {
		g.WantBetween("its distance from the lift", g.Position(name).Distance(onDeck), 10, 30)
		g.WantNear("its height", g.Position(name).Y, 0, 0.1)
	}
}

func TestALostPropIsReplaced(t *testing.T) {
	g := join(practice(t), 1)
	names, before := props(g)
	g.Put(names[0], inPit)
	g.Wait(5.1)
	_, after := props(g)
	g.WantNear("the props' weight", after, before, 0)
	g.WantEvents("slab_fell", "", 0)
}

func TestStashesOfSomethingWeightlessStopGiving(t *testing.T) {
	g := simtest.Void(t).Config("navmesh", `"cell_size": 0.4`)
	for _, entity := range cragEntities(ogres) {
		g.Entry("%s", strings.Replace(entity, `"holds": 120`, `"prefab": "den"`, 1))
	}
	join(g, 1)
	g.Want(g.Frame().Stores().Len() < 1000, "there are %d entities", g.Frame().Stores().Len())
}

func TestAFallCostsThreeSlabsAndEndsLimpInTheBucket(t *testing.T) {
	g := join(practice(t).Config("climb", `"limp_time": 5`), 2)
	g.Put("player1", inPit)
	g.Wait(4.5)
	report := status(g)
	g.WantDown("player1")
	g.Want(report.InBucket(g.Frame(), g.Entity("player1")), "the player is at %v", g.Position("player1"))
	g.WantNear("the bucket's load", report.Weight, 70, 0.01)
	g.WantNear("the weight to pass without them", report.Needed, 150, 0.01)
	g.WantNear("the time left", report.TimeLeft, 360-12-4.5, 0.2)
	g.WantEvents("slab_fell", "", 3)

	g.UntilEvent("climbed_out", "player1", 1)
	g.Wait(1.5)
	g.WantUp("player1")
	g.WantAt("player1", geom.V(12.5, 0, 8), 1.5)
}

func TestAFriendPullsAFallenPlayerOutOfTheBucket(t *testing.T) {
	g := join(practice(t), 2)
	g.Put("player0", atLip)
	g.Put("player1", inPit)
	g.Wait(2)
	g.Grab(0, "player1")
	g.UntilEvent("rescued", "player1", 4)
	g.Until("the friend is up", 6, func() bool { return !g.Down("player1") })
	g.Want(status(g).Weight == 0, "the bucket holds %g kg", status(g).Weight)
}

func TestAPlayerWhoJumpedIntoTheBucketCanJumpOut(t *testing.T) {
	for _, avatar := range []string{"player", "kcc_player"} {
		g := join(practice(t).Settings(`"avatar": "`+avatar+`"`), 1)
		g.Put("player0", inBucket)
		g.Wait(1)
		g.WantUp("player0")
		g.Press(0, world.Jump)
		g.Wait(2)
		g.WantAt("player0", geom.V(12.5, 0, 8), 1.5)
	}
}

func TestTheCragTumblesFromTheOutsideInAndTheLiftGoesLast(t *testing.T) {
	g := join(practice(t).Config("climb", `"calm_time": 4, "slab_time": 0.5, "slabs": 6, "fall_cost": 0`), 1)
	spawn(g, "box", "crate", geom.V(-12, 0, -12), "")
	first := g.UntilEvent("slab_fell", "", 5)
	g.WantNear("the time of the first", float32(first.Tick)/60, 4, 0.1)
	g.WantVec("its place", first.Position, geom.V(-12, 0, -12), 0)
	ended := g.UntilEvent("climb_ended", "", 4)
	g.WantNear("the time of the end", float32(ended.Tick)/60, 7, 0.1)
	g.Want(ended.Text == "lost" && status(g).Result == climb.LiftFell, "the climb was %s", ended.Text)
	g.WantBetween("the slabs that fell", float32(len(g.Events("slab_fell", ""))), 6, 7)
	g.Want(!g.Exists("box"), "what was on the slab is still there")
	g.Wait(1)
	g.Want(g.Position("lift").Y < -3, "the lift is at %v", g.Position("lift"))
}

func TestAnEmptyRoomsCragWaits(t *testing.T) {
	g := practice(t)
	g.Wait(1)
	g.WantNear("the time left", status(g).TimeLeft, 360, 0.001)
}

func TestAHigherTierCrumblesSooner(t *testing.T) {
	g := join(climbing(t, `"tier": 5`), 1)
	g.WantNear("the time of calm", status(g).CrumbleIn, 12, 0.1)
	g.WantNear("the time left", status(g).TimeLeft, 192, 0.1)
}

func TestTheKickThatFreesTheBrakeHitsNoFriend(t *testing.T) {
	g := join(practice(t), 2)
	fill(g, 500)
	g.Put("player1", onDeck)
	kickBrake(g, onDeck.Add(geom.V(1.2, 0, 0)))
	g.WantEvents("lift_rose", "player0", 1)
	g.WantUp("player1")
	g.Wait(1.2)
	g.Kick(0)
	g.WantDown("player1")
}
