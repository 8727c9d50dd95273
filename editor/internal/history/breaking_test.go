package history

import (
	"testing"

	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestATrackShowsWhatBroke(t *testing.T) {
	const level = `{"entities": [
		{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [60, 1, 60]}}},
		{"name": "urn", "prefab": "urn", "position": [0, 2, 0], "components": {"breakable": {"impulse": 9, "life": 1}}}
	]}`
	// The other build differs from the first tick on, and cannot read this one's snapshots.
	lift := world.System{
		Name: "gale", Configs: []world.ConfigKind{world.NewConfigs[struct{ Speed float32 }]("weather", "")},
		Run: func(f *world.Frame) { f.Settings().Gravity.Y = -12 },
	}
	g := play(t, simtest.Tumbledown(lift).FromText("yard.json", []byte(level)), 0, 0)
	g.run(50)
	g.run(70, set("urn/piece0.delete", "true"))
	for _, from := range []Moment{0, 60, 110} {
		r := open(t, g.save(from, 120), false, gale(false))
		if r.Findings().Posed == nil {
			t.Fatalf("from %d, it is not posed from its track", from)
		}
		for m := from; m <= 120; m += 10 {
			got, want := frameAt(t, r.Recorded, m-from), frameAt(t, g.History, m)
			wantSamePoses(t, got, want)
			for e, node := range world.Nodes.All(want) {
				if shown := world.Nodes.Get(got, got.Find(want.Name(e))); shown == nil || shown.Model != node.Model {
					t.Errorf("from %d, at %d %s has another model", from, m, want.Name(e))
				}
			}
		}
	}
}
