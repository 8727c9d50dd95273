//go:build cgo

package view

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestAShearedColliderIsDrawnAsItCollides(t *testing.T) {
	g := simtest.Void(t).Player(0, simtest.At(0, 9)).Entry(`{"scale": [3, 1, 1], "components": {
		"collider": {"size": [2, 2, 2], "rotation": [0, 0, 45]}, "occluder": {}}}`)
	_, draw := film(t, g)
	g.Step(1)
	scene := draw()
	box := slices.IndexFunc(scene.Instances, func(i gfx.Instance) bool { return origin(i) == geom.Vec3{} })
	half := geom.Sqrt(5) // of each stretched side
	drawn := mgl32.TransformCoordinate(mgl32.Vec3{half, half, 0}, scene.Instances[box].Transform)
	hiding := mgl32.TransformCoordinate(mgl32.Vec3{1, 1, 0}, scene.Occluders[0])
	for _, top := range []mgl32.Vec3{drawn, hiding} {
		g.WantVec("its top edge", geom.V(top[0], top[1], top[2]), geom.Up(geom.Sqrt(2)), 1e-4)
	}
}
