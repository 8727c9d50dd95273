package levels

import (
	"path/filepath"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestAModelIsPlayedOnAFloorUnlessItHasItsOwn(t *testing.T) {
	for prefab, getsFloor := range map[string]bool{
		"crate": true, "pillar": true, "wrecking_ball": true, "grass": true, "floor_large": false,
	} {
		opened, err := Open(simtest.Tumbledown(),
			filepath.Join(testenv.Root(), "assets", "prefabs", prefab+".glb"))
		testenv.Must(t, err)
		f, err := sim.Load(opened.File, opened, 1)
		testenv.Must(t, err)
		avatar := f.Find("player0")
		start := f.Pose(avatar).Position
		for range 60 {
			f.Step(&world.Input{})
		}
		if moved := f.Pose(avatar).Position.Distance(start); moved > 0.1 || (f.Find("spawn") != 0) != getsFloor {
			t.Errorf("in %s, the player has moved %v m from %v", prefab, moved, start)
		}
	}
}
