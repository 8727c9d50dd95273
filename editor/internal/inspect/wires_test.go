package inspect

import (
	"slices"
	"testing"

	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
)

func TestTheWiresAreListedAndOneThatIsForcedOnGlows(t *testing.T) {
	r := start(t, `{"name": "lever", "position": [0, 1, -3], "components": {"switch": {}}}`,
		`{"name": "spare", "components": {"switch": {}}}`,
		`{"name": "lamp", "position": [2, 1, -3], "components": {"light": {"when": "lever"}}}`)
	want := func(state string, color viewport.Color) {
		t.Helper()
		cells := r.WireCells(r.WireRows()[0])
		r.check(slices.Equal(cells, []string{"lever", state, "lamp", "light.when"}), "its row is %q", cells)
		r.check(slices.ContainsFunc(r.Sketch.Lines, func(l viewport.Line) bool { return l.Color == color }),
			"no wire is drawn as %s", state)
	}
	r.check(len(r.WireRows()) == 2 && r.WireCells(r.WireRows()[1])[0] == "spare", "the rows are %v", r.WireRows())
	want("off", viewport.WireOff)
	r.Force(r.Frame.Find("lever"), ecs.Some(true))
	r.step(2)
	want("on, forced", viewport.WireOn)
	r.Force(r.Frame.Find("lever"), ecs.Option[bool]{})
	r.step(2)
	want("off", viewport.WireOff)
	r.WireQuery = "lamp"
	r.check(len(r.WireRows()) == 1, "a search finds %v", r.WireRows())
}
