//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// drawLit draws all that the camera sees: what is solid from near to far, so that it hides pixels before
// they are shaded, then the sky, then what is blended from far to near.
func (r *Renderer) drawLit(scene *Scene) {
	r.findVisible(scene)
	t := &r.targets
	if t.quality == High {
		t.samples.Use()
	} else {
		t.scene.Use()
	}
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gpu.Bind(shadowUnit, t.shadow.Depth)
	gpu.Bind(lampShadowUnit, t.lampShadow.Depth)
	r.draw(&r.solid, litPass)
	r.drawFullscreen(skyPass, 0, 0)

	gl.DepthMask(false)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC1_COLOR) // Alpha marks highlights, so a second output gives the opacity.
	r.draw(&r.blended, litPass)
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	r.drawParticles(scene.Particles)
	gl.Disable(gl.BLEND)
	gl.DepthMask(true)
}

// findVisible queues the drawables that are in view, large enough to show, and not behind the occluders.
func (r *Renderer) findVisible(scene *Scene) {
	f := &r.frame[0]
	view, toCamera := cull.NewFrustum(f.toClip), f.toWorld.Transpose()
	r.drawOccluders(scene.Occluders)
	r.highlighted = cull.EmptyExtent()
	pixel := 2 * f.lens[1] / float32(r.targets.screen.Height) // metres, seen from 1 m
	for i := range r.drawables {
		t := &r.drawables[i]
		if t.ShadowOnly || !view.Intersects(t.box) {
			continue
		}
		distance, inCamera := t.box.Distance(), t.box.Transformed(&toCamera)
		if t.box.Half.Len() < pixel*distance/2 || len(scene.Occluders) > 0 && r.occluders.Occludes(inCamera) {
			continue
		}
		if t.Highlight {
			r.highlighted.Include(inCamera)
		}
		tolerance, p := r.targets.pixelTolerance*pixel*distance, t.instanceData(f.eye)
		p.lamps = r.lampsOn(&t.box)
		features := r.featuresOf(t, p.lamps)
		if t.Material.Blend {
			r.blended.add(t, tolerance, features, p, -t.box.Centre.Len())
		} else {
			r.solid.add(t, tolerance, features, p, t.box.Centre.Len()+t.box.Half.Len())
		}
	}
}

// featuresOf returns the fewest features that will light a drawable.
func (r *Renderer) featuresOf(t *drawable, lamps uint32) features {
	f, quality := &r.frame[0], r.targets.quality
	shades := f.shadesOn(t.box)
	bottom := t.box.Centre.Y() - t.box.Half.Y()
	needs := t.Material.features(quality) | when(bottom < f.cloudTop, inClouds) | when(shades != 0, shaded)
	// The vertex-lit pass knows no spots, and only the first shade.
	if quality == Low && needs&(fullyMapped|cutOut|blended|unlit) == 0 && lamps&r.spots == 0 && shades <= 1 {
		needs |= vertexLit | when(lamps != 0, lamplit)
	}
	return needs
}

func (r *Renderer) drawOccluders(occluders []mgl32.Mat4) {
	f := &r.frame[0]
	view, toCamera := cull.NewFrustum(f.toClip), f.toWorld.Transpose()
	r.occluders.Clear(f.lens[0], f.lens[1])
	for _, transform := range occluders {
		transform.SetCol(3, transform.Col(3).Sub(f.eye.Vec4(0)))
		if view.Intersects(cull.Box{Half: mgl32.Vec3{1, 1, 1}}.Transformed(&transform)) {
			transform = toCamera.Mul4(transform)
			r.occluders.AddOccluder(&transform)
		}
	}
}
