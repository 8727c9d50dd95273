//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/cull"
)

func (r *Renderer) castShadows(scene *Scene) {
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1.5, 4)
	r.castSunShadow(scene)
	if r.targets.shadowed > 0 {
		r.castLampShadows()
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
}

func (r *Renderer) castSunShadow(scene *Scene) {
	f := &r.frame[0]
	view, covered := cull.NewFrustum(f.toClip), cull.NewFrustum(f.toSun)
	view = view.Extruded(f.sunward.Vec3().Mul(-farPlane))
	tolerance := r.targets.texelTolerance * r.targets.sunTexel()
	smallest := min(tolerance, 3*r.targets.sunTexel())
	r.standIns.gather(scene, &covered)
	for i := range r.drawables {
		t := &r.drawables[i]
		if t.casts() && covered.Intersects(t.box) && view.Intersects(t.box) && t.box.Half.Len() > smallest {
			caster := *t
			if r.targets.quality == Low {
				caster = r.standIns.casterFor(t, tolerance)
			}
			p := caster.instanceData(f.eye)
			r.addCaster(&caster, min(tolerance, t.box.Half.Len()/2), &p)
		}
	}
	r.rehearseShadows()
	r.targets.shadow.Use()
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_CLAMP) // what is nearer the sun than the map reaches still casts
	r.draw(&r.casters, sunShadowPass)
	gl.Disable(gl.DEPTH_CLAMP)
}

// These stand in for every material that casts a whole shadow, so that all such meshes share a call.
var oneSided, doubleSided = &Material{}, &Material{DoubleSided: true}

func (r *Renderer) addCaster(t *drawable, tolerance float32, p *instanceData) {
	switch m := t.Material; {
	case m.AlphaCutoff > 0 || m.Blend:
		r.casters.add(t, m, cutOut|fullyMapped, tolerance, p, 0)
	case m.DoubleSided:
		r.casters.add(t, doubleSided, 0, tolerance, p, 0)
	default:
		r.casters.add(t, oneSided, 0, tolerance, p, 0)
	}
}
