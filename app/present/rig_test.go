package present

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/app/present/figure"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAModelNeedsElevenLimbsAtTheirJointsAndNoMore(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0))
	parts := g.Frame().Library().Model(world.Nodes.Get(g.Frame(), g.Entity("player0")).Model).Parts
	without := func(prefixes ...string) *world.Model {
		return &world.Model{Parts: slices.DeleteFunc(slices.Clone(parts), func(p world.Part) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(p.Node, prefix) })
		})}
	}
	bare := newRig(without("hand", "foot", "eyes", "mouth"))
	g.WantVec("the ankle of a model with no feet", bare.Skeleton[figure.FootR], geom.V(0.115, 0.1, 0), 0.001)
	g.Want(newRig(without("chest")) == nil, "a model with no chest is animated")
	heap := without()
	for i := range heap.Parts {
		heap.Parts[i].Transform.Offset = geom.Vec3{}
	}
	g.Want(newRig(heap) == nil, "a model whose parts share an origin is animated")
}
