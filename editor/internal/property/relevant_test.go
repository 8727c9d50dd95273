package property_test

import (
	"slices"
	"testing"

	"tumbledown/editor/internal/property"
	"tumbledown/sim/inspect"
	"tumbledown/tests/simtest"
)

func TestOnlyTheKeysThatMeanSomethingAreShown(t *testing.T) {
	g := simtest.Arena(t).Entry(`{"name": "it", "position": [0, 5, 0],
		"components": {"collider": {"shape": "ramp"}, "body": {},
		"joints": [{"type": "hinge"}, {"type": "spring"}]}}`)
	whole := inspect.Components(g.Frame(), g.Entity("it"))
	collider := property.Relevant(*property.Member(&whole, "collider"))
	joints := property.Relevant(*property.Member(&whole, "joints"))
	for i, want := range []struct{ shown, hidden string }{
		{"size", "radius"}, {"axis", "frequency"}, {"frequency", "axis"},
	} {
		group := slices.Insert(slices.Clone(joints.Items), 0, collider)[i]
		if property.Member(&group, want.shown) == nil || property.Member(&group, want.hidden) != nil {
			t.Errorf("want %s and no %s in %s", want.shown, want.hidden, property.JSON(group))
		}
	}
}
