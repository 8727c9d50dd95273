package feature

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tumbledown/app/present"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// smallCrag has its lift at +Z, its bucket beside that at +X, and a slab with a pillar far from both.
const smallCrag = `{"name": %q, "configs": {"navmesh": {"cell_size": 0.5}, "climb": {"ride_time": 3, "fall_cost": 1}},
"entities": [
	{"name": "lift", "prefab": "crag_lift", "position": [0, 0, 6], "components": {"crag": {"monsters": ["ogre"]}}},
	{"prefab": "floor_medium"},
	{"prefab": "bucket_place", "position": [4, 0, 0], "rotation": [0, -90, 0]},
	{"name": "far", "position": [-2, 0, -6], "components": {"slab": {}, "collider": {"size": [4, 1, 4],
	  "offset": [0, -0.5, 0]}}},
	{"name": "pillar", "prefab": "pillar", "parent": "far", "position": [1, 0, -1]}
]}`

// showing is a climb of three small crags by some players, with what the first has heard of it.
type showing struct {
	*simtest.Game
	v     *present.View
	heard []*present.Cue
}

func showClimb(t *testing.T, players int) *showing {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range []string{"Ash", "Birch", "Cedar"} {
		files["levels/"+strings.ToLower(name)+".json"] = &fstest.MapFile{Data: fmt.Appendf(nil, smallCrag, name)}
	}
	g := simtest.Void(t).Content(files).
		Entry(`{"components": {"climb": {"level": "ash", "pool": ["ash", "birch", "cedar"]}}}`)
	s := &showing{Game: g}
	s.v, _ = follow(g)
	g.Watch(func() {
		for _, shot := range s.v.Output().Shots {
			s.heard = append(s.heard, shot.Cue)
		}
	})
	for number := range players {
		g.Join(number)
	}
	g.Wait(1)
	return s
}

func (s *showing) wantTexts(texts ...string) {
	shown := presenttest.DrawHUD(s.v).Texts
	for _, text := range texts {
		s.Want(slices.ContainsFunc(shown, func(line string) bool { return strings.Contains(line, text) }),
			"%q is not among %q", text, shown)
	}
}

func (s *showing) wantHeard(cue *present.Cue) {
	s.Want(slices.Contains(s.heard, cue), "%s was not heard", cue.Clips[0])
}

func (s *showing) wantMood(mood present.Mood) {
	s.Want(s.v.Output().Music.Mood == mood, "the mood is %d, want %d", s.v.Output().Music.Mood, mood)
}

// load drops a crate of some mass into the bucket.
func (s *showing) load(name string, mass float32) {
	s.Set(name+".spawn",
		fmt.Sprintf(`{"prefab": "crate", "position": [5.8, -1, 0], "components": {"body": {"mass": %g}}}`, mass))
	s.Wait(0.8)
}

func TestTheNeedleTellsWhatIsShortAndRingsWhenItTips(t *testing.T) {
	s := showClimb(t, 1)
	needed := climbOf(s.v).Needed
	s.wantTexts("CRAG 1 OF 6", "Ash", fmt.Sprintf("%.0f kg short", needed), "Crumbles in", "Lift falls in")
	s.wantMood(present.Calm)
	s.load("light", 30)
	s.wantTexts("+30 kg", fmt.Sprintf("%.0f kg short", needed-30))
	s.wantHeard(weightCue)
	s.Want(climbOf(s.v).needle < 0 && !slices.Contains(s.heard, tippedCue), "it has tipped too soon")
	s.Set("light.body.mass", fmt.Sprint(needed+1))
	s.Wait(1.5)
	s.wantTexts("Heavy enough!", "Kick the brake off")
	s.wantHeard(tippedCue)
	s.WantBetween("the needle", climbOf(s.v).needle, 0.1, 0.2)
}

func TestTheBrakesPromptSaysWhoWouldBeLeftAndAtWhatCost(t *testing.T) {
	s := showClimb(t, 2)
	s.load("heavy", 900)
	s.Put("player1", geom.V(0, 0, 0))
	s.Step(2)
	s.wantTexts("Kick the brake off", "Leaving Player 2 behind costs a rope")
}

func TestTheRideShowsBothCragsAndTheVotesAndEndsInCloud(t *testing.T) {
	s := showClimb(t, 1)
	s.load("heavy", 900)
	rigging := len(s.v.Draw().Parts)
	s.Kick(0)
	s.Wait(1.8)
	s.wantHeard(brakeCue)
	s.wantMood(present.Rising)
	s.wantTexts("Birch", "Cedar", "Ogre", "GOING HERE", "No votes")
	var sides [2]int
	for _, part := range s.v.Draw().Parts {
		if part.File == "pillar" {
			sides[climb.SideOf(climbOf(s.v).Dock, part.Place.Offset)]++
		}
	}
	s.Want(rigging > 0 && sides == [2]int{1, 1}, "the pillars above are %v", sides)
	s.Until("the ride is all but over", 2, func() bool { return climbOf(s.v).TimeLeft < 0.05 })
	s.WantNear("the cloud", climbOf(s.v).cloudCover(), 1, 0)
	s.UntilEvent("crag_started", "", 1)
	s.WantNear("the cloud", climbOf(s.v).cloudCover(), 1, 0)
	s.Wait(1)
	s.WantNear("the cloud", climbOf(s.v).cloudCover(), 0, 0)
	s.wantTexts("CRAG 2 OF 6", weathers[climbOf(s.v).Plan.Condition].name)
}

func TestASlabShakesWithWhatIsOnItAndWarnsWhoeverStandsThere(t *testing.T) {
	s := showClimb(t, 1)
	s.Put("player0", geom.V(-2, 0, -5))
	s.Set("config.climb.calm_time", "1")
	s.Wait(1.5)
	s.wantTexts("The floor is going!", "Crumbling!")
	s.wantMood(present.Urgent)
	s.wantHeard(slabCrackCue)
	for _, name := range []string{"far", "pillar"} {
		s.WantBetween("the shake of "+name, s.v.Pose(s.Entity(name)).Position.Distance(s.Position(name)), 0.002, 0.1)
	}
	s.Want(len(s.v.Draw().Rods) > 12, "it has no cracks")
	s.UntilEvent("slab_fell", "far", 2)
	s.wantHeard(slabFallCue)
}

func TestThoseInTheBucketAreCountedDown(t *testing.T) {
	s := showClimb(t, 1)
	s.Set("config.climb.lone_escape_time", "3")
	s.Set("ogre.spawn", `{"prefab": "ogre", "position": [5.8, -1, 0]}`)
	s.Put("player0", geom.V(30, -19.9, 0))
	s.Wait(1.5)
	s.wantTexts("In the bucket: ", "Climbing out!", "+160 kg")
	s.Want(!slices.Contains(presenttest.DrawHUD(s.v).Texts, "Knocked down!"), "there are two countdowns")
}
