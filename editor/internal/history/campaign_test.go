package history

import (
	"testing"

	"tumbledown/sim/level"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// playTwoLevels plays a level that leads to the yard in its 50th tick.
func playTwoLevels(t *testing.T, extensions ...world.System) *game {
	t.Helper()
	first := level.File{Name: "first.json", Text: []byte(`{"entities": [
		{"name": "dummy", "prefab": "dummy", "position": [5, 0, 5]}, {"name": "crate", "prefab": "crate"},
		{"name": "timer", "components": {"logic": {"delay": 0.8}}}, {"components": {
			"collider": {"trigger": true, "size": [99, 99, 99]}, "goal": {"when": "timer", "next": "yard.json"}}}]}`)}
	g := play(t, simtest.Tumbledown(extensions...).FromFiles(first, map[string][]byte{"yard.json": []byte(yard)}), 1, 0)
	g.run(100)
	if g.frame.Entered() != 50 {
		t.Fatalf("it entered the yard in tick %d", g.frame.Entered())
	}
	return g
}

func TestTheTimelineAndItsClipsReachAcrossAChangeOfLevel(t *testing.T) {
	g := playTwoLevels(t)
	later := open(t, g.save(70, 100), false)
	for _, m := range []Moment{100, 49, 50, 10, 70} {
		if frameAt(t, g.History, m).Checksum() != g.sums[m] ||
			m >= 70 && frameAt(t, later.Recorded, m-70).Checksum() != g.sums[m] {
			t.Errorf("moment %d differs", m)
		}
	}
}

func TestAnotherBuildsReplayFollowsItsTrackIntoTheNextLevel(t *testing.T) {
	g := playTwoLevels(t, gale(true))
	r := open(t, g.save(0, 100), false, gale(false))
	if r.Findings().Posed == nil || r.Findings().End != nil {
		t.Fatalf("it finds %+v", r.Findings())
	}
	for _, m := range []Moment{49, 50, 100} {
		wantSamePoses(t, frameAt(t, r.Recorded, m), frameAt(t, g.History, m))
	}
}
