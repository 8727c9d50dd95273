package level_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

func TestCheckNamesEachHeapOnceAndItsLevelStillRuns(t *testing.T) {
	crates := func(count int, x float32) []string {
		return slices.Repeat([]string{fmt.Sprintf(`{"prefab": "crate", "position": [%g, 1, 0]}`, x)}, count)
	}
	floor := `{"position": [0, -0.5, 0], "components": {"collider": {"size": [90, 1, 90]}}}`
	text := entities(slices.Concat([]string{floor}, crates(10, -20), crates(1000, 0), crates(40, 20))...)
	opened := assets.FromText("my.json", []byte(text))
	_, err := level.Check(sim.NewGame(), opened.File, opened)
	got := strings.Split(fmt.Sprint(err), "\n")
	want := []string{"my.json:13: collider: it and 999 other", "my.json:1013: collider: it and 39 other"}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("check says %q, want %q", got, want)
	}

	f, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	for range 30 {
		f.Step(&world.Input{})
		if contacts := f.Physics.Counts().Contacts; contacts > 1200 {
			t.Fatalf("there are %d contacts at tick %d", contacts, f.Tick)
		}
	}
}
