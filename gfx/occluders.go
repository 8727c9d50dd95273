//go:build cgo

package gfx

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

func (r *Renderer) drawOccluders(occluders []mgl32.Mat4) {
	f := &r.frame[0]
	view, toCamera := cull.NewFrustum(f.toClip), f.toWorld.Transpose()
	r.occluders.Clear(f.lens[0], f.lens[1])
	for _, transform := range occluders {
		transform.SetCol(3, transform.Col(3).Sub(f.eye.Vec4(0)))
		if view.Intersects(cull.Cube.Transformed(&transform)) {
			transform = toCamera.Mul4(transform)
			r.occluders.AddOccluder(&transform)
		}
	}
	if r.targets.quality == Low && len(occluders) > 0 {
		r.markUnderfoot(&view, &toCamera)
	}
}

// markUnderfoot marks the cliffs that the floor hides. Such rock is most of a crag. The test is a rough one.
func (r *Renderer) markUnderfoot(view *cull.Frustum, toCamera *mgl32.Mat4) {
	const leastHeight = 3 // metres
	for i := range r.drawables {
		t := &r.drawables[i]
		if 2*t.box.Half.Y() >= leastHeight && t.box.Centre.Y()+t.box.Half.Y() <= 0 && view.Intersects(t.box) {
			cube := toCamera.Mul4(mgl32.Translate3D(t.box.Centre.Elem())).Mul4(mgl32.Scale3D(t.box.Half.Elem()))
			t.underfoot = r.occluders.OccludesRoughly(&cube)
		}
	}
}
