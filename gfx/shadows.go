//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/cull"
)

func (r *Renderer) castShadows() {
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1.5, 4)
	r.castSunShadow()
	r.castLampShadows()
	gl.Disable(gl.POLYGON_OFFSET_FILL)
}

func (r *Renderer) castSunShadow() {
	f := &r.frame[0]
	view, covered := cull.NewFrustum(f.toClip), cull.NewFrustum(f.toSun)
	view = view.Upstream(f.sunward.Vec3().Mul(-farPlane))
	lost := r.targets.lostTexels * r.targets.sunTexel()
	for i := range r.things {
		if t := &r.things[i]; t.casts() && covered.Touches(t.box) && view.Touches(t.box) && t.box.Half.Len() > lost {
			r.casters.add(t, lost, t.Material.shadowFeatures(), t.placement(f.eye), 0)
		}
	}
	r.targets.shadow.Use()
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_CLAMP) // what is nearer the sun than the map reaches still casts
	r.draw(&r.casters, sunShadowPass)
	gl.Disable(gl.DEPTH_CLAMP)
}
