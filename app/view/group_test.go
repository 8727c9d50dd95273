//go:build cgo

package view

import (
	"slices"
	"testing"

	"tumbledown/gfx"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestABoxIsDrawnThoughItsParentHasAModel(t *testing.T) {
	g := simtest.Void(t).Player(0,
		simtest.At(0, 9)).Entry(`{"name": "post", "prefab": "pillar", "position": [3, 0, 0]}`).
		Entry(`{"parent": "post", "position": [-3, 0, 0], "components": {"collider": {}}}`)
	_, draw := film(t, g)
	g.Step(1)
	if !slices.ContainsFunc(draw().Instances, func(i gfx.Instance) bool { return origin(i) == geom.Vec3{} }) {
		t.Error("it is not in the scene")
	}
}
