package climb_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// rideUp fills the bucket, and has player 0 ride from a place on the deck until the climb goes on or ends.
func rideUp(g *simtest.Game, from geom.Vec3) (offered [2]climb.Plan) {
	fill(g, 2000)
	kickBrake(g, from)
	offered = status(g).Choices
	g.Until("the ride is over", 2, func() bool { return status(g).Phase != climb.Riding })
	return offered
}

func TestThePartyPicksTheNextCragByWhereItStands(t *testing.T) {
	for side, x := range []float32{-1, 1.2} {
		g := join(climbing(t, `"seed": "5"`), 1)
		first := status(g).Plan.Stage
		offered := rideUp(g, geom.V(x, 0, 16))
		g.Want(offered[0].Stage != offered[1].Stage && offered[side].Stage != first, "%v were offered", offered)
		g.Want(status(g).Plan == offered[side] && status(g).Crag == 2, "the party came to %v", status(g).Plan)
		g.WantEvents("crag_started", "", 2)
	}
}

func TestWhatRidesUpIsKeptAndGoldIsTheScore(t *testing.T) {
	g := join(climbing(t, `"cargo": ["plank"]`), 1)
	spawn(g, "gold", "statue", geom.V(1.2, 0, 15.5), "")
	rideUp(g, geom.V(-1, 0, 15))
	g.Wait(0.5)
	g.Want(status(g).Gold == 100, "the score is %d", status(g).Gold)
	g.WantNear("the weight to pass", status(g).Needed, 140+100+20, 0.01)
}

func TestAFriendWhoIsLeftBehindCostsARopeAndRejoinsAbove(t *testing.T) {
	g := join(climbing(t, ""), 2)
	g.Put("player1", onFloor)
	rideUp(g, onDeck)
	g.Step(1)
	g.Want(status(g).Ropes == 2 && status(g).Aboard == 3, "%+v", status(g))
}

func TestFriendsAreBallast(t *testing.T) {
	g := join(practice(t), 2)
	fill(g, 81) // With 70 more in it, and 70 less on the lift, that passes 220.
	g.Put("player1", inBucket.Add(geom.Up(1)))
	g.Wait(0.5)
	kickBrake(g, onDeck)
	g.WantEvents("lift_rose", "", 1)
}

func TestLeavingSomebodyWithNoRopeLosesTheClimb(t *testing.T) {
	g := join(climbing(t, `"spent": 3`), 2)
	g.Put("player1", onFloor)
	rideUp(g, onDeck)
	g.Want(status(g).Result == climb.OutOfRope && status(g).Crag == 1, "%+v", status(g))
	_, saves := climb.Progress(g.Frame())
	g.Want(!saves, "a lost climb has a save")
}

func TestTheSixthLiftReachesTheSummit(t *testing.T) {
	g := join(climbing(t, `"crag": 6, "cargo": ["statue", "statue"]`), 1)
	rideUp(g, geom.V(-1, 0, 15))
	report := status(g)
	g.Want(report.Result == climb.Won && report.Summit && report.Crag == 6 && report.Gold == 200, "%+v", report)
	g.Want(g.Events("climb_ended", "")[0].Text == "won" && g.Frame().ObjectiveComplete, "nobody is told")
}

func TestACragByItselfIsWonAtTheTop(t *testing.T) {
	g := join(practice(t).Config("climb", `"ride_time": 1`), 1)
	rideUp(g, onDeck)
	g.Want(status(g).Result == climb.Won && status(g).Practice, "%+v", status(g))
}

func TestASaveGoesOnAtTheSameCragEvenIfAnotherIsGone(t *testing.T) {
	g := join(climbing(t, `"seed": "18446744073709551615", "tier": 2, "cargo": ["statue"]`), 2)
	g.Put("player1", onFloor)
	rideUp(g, geom.V(-1, 0, 15))
	save, _ := climb.Progress(g.Frame())
	g.Want(save.Crag == 2 && save.Spent == 1 && len(save.Visited) == 1 && len(save.Tallies) > 0, "%+v", save)

	open := func(pool ...string) *world.Frame {
		f, err := g.Assets().Game.Climb(save, "", pool).Load(2)
		testenv.Must(t, err)
		f.Step(&world.Input{})
		return f
	}
	f := open("a", "b", "c")
	again, _ := climb.Progress(f)
	report, _ := climb.Status(f)
	g.Want(reflect.DeepEqual(again, save) && report.Plan == status(g).Plan, "%+v became %+v", save, again)

	again, _ = climb.Progress(open(save.Visited[0]))
	g.Want(again.Crag == 2 && again.Level == save.Visited[0], "with its crag gone, it is %+v", again)
}

func TestAClimbThatIsContinuedIsTheOneThatItsSeedPicked(t *testing.T) {
	g := join(climbing(t, `"seed": "5"`), 1)
	rideUp(g, geom.V(1, 0, 15))
	save, _ := climb.Progress(g.Frame())
	f, err := g.Assets().Game.Climb(save, "", []string{"a", "b", "c"}).Load(1)
	testenv.Must(t, err)
	f.Step(&world.Input{})
	again, _ := climb.Status(f)
	g.Want(save.Level == "c", "only the pool's last crag is sure to show a change of order, and it is at %s",
		save.Level)
	g.Want(again.Plan == status(g).Plan, "%+v became %+v", status(g).Plan, again.Plan)
}

func TestALateJoinerGetsTheWholeClimb(t *testing.T) {
	g := join(climbing(t, `"crag": 3, "cargo": ["statue"]`), 2)
	g.Put("player1", inPit)
	g.Wait(3.5)
	start, err := g.Assets().Load(0)
	testenv.Must(t, err)
	joiner, err := snapshot.Restore(start.Library(), snapshot.Append(nil, g.Frame()))
	testenv.Must(t, err)
	host := g.Frame().Clone()
	for range 60 {
		host.Step(&world.Input{})
		joiner.Step(&world.Input{})
	}
	here, _ := climb.Status(host)
	there, _ := climb.Status(joiner)
	g.Want(joiner.Checksum() == host.Checksum() && reflect.DeepEqual(here, there), "%+v became %+v", here, there)
}

func TestSeedsPickEveryCragKindAndCondition(t *testing.T) {
	files, names := crags(3, "")
	start, err := assets.NewGame(sim.NewGame(), files).Climb(climb.Save{Crag: 2}, "", names).Load(1)
	testenv.Must(t, err)
	seen := map[string]bool{}
	for seed := range 40 {
		f := start.Clone()
		f.Step(&world.Input{Commands: []world.Command{
			{Kind: world.Set, Path: "climb.climb.seed", Value: fmt.Sprintf(`"%d"`, seed)}}})
		report, _ := climb.Status(f)
		kinds := slices.DeleteFunc(report.Plan.Monsters[:], func(kind world.Prefab) bool { return kind == 0 })
		seen[report.Title] = true
		seen[fmt.Sprint(len(kinds), " kinds")] = true
		seen[report.Plan.Condition.Words()[report.Plan.Condition]] = true
		for _, kind := range kinds {
			seen[f.Library().String(world.Text(kind))] = true
		}
	}
	want := "a,b,c,2 kinds,3 kinds,ice,darkness,low gravity,swinging bucket,ogre,imp,ram,stilt_knight,glutton"
	for word := range strings.SplitSeq(want, ",") {
		if !seen[word] {
			t.Errorf("no seed gave %s", word)
		}
		delete(seen, word)
	}
	if len(seen) > 0 {
		t.Errorf("seeds also gave %v", seen)
	}
}

func TestEachConditionChangesHowACragPlays(t *testing.T) {
	type feel struct{ slide, jump, swing, light float32 }
	felt := map[climb.Condition]feel{}
	files, names := crags(1, ogres)
	for seed := 0; len(felt) < 4; seed++ {
		g := join(simtest.Void(t).Content(files).
			Entry(`{"components": {"climb": {"crag": 2, "seed": "%d", "pool": [%q]}}}`, seed, names[0]), 1)
		condition := status(g).Plan.Condition
		if _, known := felt[condition]; known {
			continue
		}
		spawn(g, "box", "crate", geom.V(0, 0, 4), `"body": {"velocity": [2, 0, 0]}`)
		g.Wait(0.2)
		g.Press(0, world.Jump)
		g.Wait(1.2)
		felt[condition] = feel{
			g.Position("box").X, g.Position("player0").Y, g.Position("bucket").Distance(geom.V(14, 0, 8)),
			g.Frame().Settings().Sun.Intensity,
		}
	}
	for condition, f := range felt {
		if (f.slide > 1) != (condition == climb.Ice) || (f.jump > 0.2) != (condition == climb.LowGravity) ||
			(f.swing > 1) != (condition == climb.SwingingBucket) || (f.light < 1) != (condition == climb.Darkness) {
			t.Errorf("%s feels like %+v", condition.Words()[condition], f)
		}
	}
}

func TestASwingingBucketComesToRestAsItFills(t *testing.T) {
	files, names := crags(1, ogres)
	for seed := 0; ; seed++ {
		g := join(simtest.Void(t).Content(files).
			Entry(`{"components": {"climb": {"crag": 2, "seed": "%d", "pool": [%q]}}}`, seed, names[0]), 1)
		if status(g).Plan.Condition == climb.SwingingBucket {
			fill(g, 70)
			g.Until("its load sleeps", 8, func() bool { return g.Asleep("weight") })
			g.WantAt("bucket", geom.V(14, 0, 8), 0.02)
			return
		}
	}
}
