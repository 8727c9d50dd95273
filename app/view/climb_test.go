//go:build cgo

package view

import (
	"slices"
	"testing"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/app/present/presenttest"
	"tumbledown/gfx"
	"tumbledown/sim/geom"
	"tumbledown/tests/gltest"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestWhatFallsOffDwindlesAndAFrostGlazesOnlyWhatIsStatic(t *testing.T) {
	g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(4, 1, 4)).Player(0, simtest.At(0, 0)).
		Prop("crate", geom.V(9, -12, 0))
	gltest.Renderer(t, gfx.Low)
	v := New(append(slices.Clone(feature.Presenters),
		present.Presenter{Update: func(v *present.View) { v.Frost = true }}))
	presenttest.Follow(g, v)
	g.Until("it is all but gone", 3, func() bool { return g.Position("crate").Y < -19.5 })
	scene, err := v.Scene()
	testenv.Must(t, err)
	floor := scene.Instances[slices.IndexFunc(scene.Instances,
		func(i gfx.Instance) bool { return origin(i).Y == -0.5 })]
	crate := scene.Instances[slices.IndexFunc(scene.Instances, func(i gfx.Instance) bool { return origin(i).Y < -15 })]
	g.WantBetween("the crate's size", crate.Transform.Col(0).Len(), 0, 0.03)
	g.Want(floor.Material.Roughness < 0.2 && crate.Material.Roughness > 0.3, "the ice is on the wrong things")
}
