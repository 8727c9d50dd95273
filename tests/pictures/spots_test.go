//go:build cgo

package pictures

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// A spot is a moment of a game with four players, and the places from which it may be seen.
type spot struct {
	name  string
	level *assets.Level
	frame *world.Frame
	eyes  []geom.Vec3
}

// spots returns the dungeon, the summit, and each crag twice: at night, when it has the most lamps, and in snow from
// the rising lift, with two more crags in sight.
func spots(tb testing.TB) []spot {
	tb.Helper()
	dungeon := simtest.Level(tb, "dungeon", 4)
	dungeon.Step(2)
	summit := simtest.Level(tb, assets.SummitName, 4)
	summit.Step(2)
	all := []spot{
		{"dungeon", dungeon.Assets(), dungeon.Frame(), eyesIn(dungeon.Frame())},
		{"summit", summit.Assets(), summit.Frame(), eyesIn(summit.Frame())},
	}
	game := simtest.Tumbledown()
	level := game.Climb(climb.Save{Seed: 1, Tier: 1, Crag: 2}, "", game.Crags())
	start, err := level.Load(4)
	testenv.Must(tb, err)
	nights, snows := arrivals(start, climb.Darkness, game.Crags()), arrivals(start, climb.Ice, game.Crags())
	for _, crag := range game.Crags() {
		night, snow := nights[crag], snows[crag]
		for range 3 {
			night.Step(&world.Input{})
		}
		report, _ := climb.Status(snow)
		for ; report.Phase != climb.Riding || report.InPhase < 2; report, _ = climb.Status(snow) {
			snow.Step(hurry(snow))
		}
		aboard := snow.Pose(report.Lift).Position.Add(geom.Up(eyeHeight))
		all = append(all, spot{crag, level, night, eyesIn(night)},
			spot{crag + "_ride", level, snow, []geom.Vec3{aboard}})
	}
	return all
}

// arrivals tries seeds until it has arrived on each crag in a condition.
func arrivals(start *world.Frame, condition climb.Condition, crags []string) map[string]*world.Frame {
	found, f := map[string]*world.Frame{}, start.Clone()
	for seed := 1; len(found) < len(crags); seed++ {
		f.CopyFrom(start)
		reseed := world.Command{Kind: world.Set, Path: "climb.climb.seed", Value: fmt.Sprintf(`"%d"`, seed)}
		f.Step(&world.Input{Commands: []world.Command{reseed}})
		report, _ := climb.Status(f)
		if save, _ := climb.Progress(f); report.Plan.Condition == condition && found[save.Level] == nil {
			found[save.Level] = f.Clone()
		}
	}
	return found
}

const eyeHeight = 1.6 // m

// eyesIn returns places some way apart, each above something loose: a player can stand where that lies.
func eyesIn(f *world.Frame) (eyes []geom.Vec3) {
	const apart = 8 // m
	for e, body := range world.Bodies.All(f) {
		eye := f.Pose(e).Position.Add(geom.Up(eyeHeight + 0.4))
		if !body.Kinematic &&
			!slices.ContainsFunc(eyes, func(other geom.Vec3) bool { return other.Distance(eye) < apart }) {
			eyes = append(eyes, eye)
		}
	}
	return eyes
}

// hurry fills the bucket by an edit, and kicks the brake off.
func hurry(f *world.Frame) *world.Input {
	var input world.Input
	switch report, _ := climb.Status(f); f.Tick - f.Entered() {
	case 3:
		place := simtest.JSON(report.Lip.Apply(geom.V(0, -1, -1.8)))
		input.Commands = []world.Command{
			{Kind: world.Set, Path: "config.climb.ride_time", Value: "4"},
			{
				Kind: world.Set, Path: "load.spawn",
				Value: `{"prefab": "crate", "position": ` + place + `, "components": {"body": {"mass": 5000}}}`,
			},
		}
	case 30:
		input.Players[0].Buttons = world.Kick
	}
	return &input
}
