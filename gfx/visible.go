//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// drawLit draws all that the camera sees: what is solid from near to far, so that it hides pixels before
// they are shaded, then the sky, then what is blended from far to near.
func (r *Renderer) drawLit(scene *Scene) {
	t := &r.targets
	if t.multisampled {
		t.samples.Use()
	} else {
		t.scene.Use()
	}
	gl.Clear(gl.DEPTH_BUFFER_BIT) // The sky covers the rest.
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
	r.highlighted = cull.EmptyExtent()
	pixel := 2 * f.lens[1] / float32(r.targets.screen.Height) // metres, seen from 1 m
	for i := range r.drawables {
		t := &r.drawables[i]
		if t.ShadowOnly || t.underfoot || !view.Intersects(t.box) {
			continue
		}
		distance, inCamera := t.box.Distance(), t.box.Transformed(&toCamera)
		radius := t.box.Half.Len()
		tolerance := r.targets.toleranceFor(radius) * pixel * distance
		if radius < tolerance/3 || len(scene.Occluders) > 0 && r.occluders.Occludes(inCamera) {
			continue
		}
		tolerance *= r.targets.growthAt(distance)
		if t.Highlight {
			r.highlighted.Include(inCamera)
		}
		p := t.instanceData(f.eye)
		p.lamps = r.lampsOn(&t.box)
		features := r.featuresOf(t, distance, p.lamps)
		if t.Material.Blend {
			r.blended.add(t, t.Material, features, tolerance, &p, 1/t.box.Centre.Len())
		} else {
			r.solid.add(t, t.Material, features, tolerance, &p, t.box.Centre.Len()+radius)
		}
	}
}

// featuresOf returns the cheapest features that will light a drawable, some metres away.
func (r *Renderer) featuresOf(t *drawable, distance float32, lamps uint32) features {
	f, needs := &r.frame[0], t.Material.features()
	if r.targets.quality != Low || needs != 0 {
		return needs
	}
	shades := f.shadesOn(t.box)
	if lamps&r.spots != 0 || shades > 1 { // The vertex-lit pass knows no spots, and only the first shade.
		return needs
	}
	light := f.vertexLighting(t, distance, lamps != 0, shades != 0)
	if t.box.Centre.Y()-t.box.Half.Y() >= f.cloudTop {
		return vertexLit | light
	}
	if light != fine { // which saves three variants
		light = coarse
	}
	return vertexLit | inClouds | light
}

// vertexLighting returns the feature that says what must be left to a drawable's pixels.
func (f *frame) vertexLighting(t *drawable, distance float32, nearLamp, inShade bool) features {
	const grainShows, shadowShows = 10, 0.2 // metres off; metres across
	// Vertices may be this far apart. The fog changes slowly, a lamp's light within a few paces, and a shade in a step.
	// Far off, less of that shows.
	smooth := 0.5*distance + 12
	if nearLamp {
		smooth = 0.2*distance + 2.5
	}
	wider := func(metres float32) bool { return t.Mesh.spacing*t.Mesh.spacing*t.stretchSq() >= metres*metres }
	switch colorMap := t.Material.ColorMap; {
	case wider(smooth):
		return coarse
	case inShade && wider(0.2*max(distance-25, 0)+0.3):
		return shaded
	case colorMap != nil && (!colorMap.image.even || distance < grainShows):
		return 0
	case wider(max(shadowShows, 0.02*distance)) && f.mayBeShadowed(t.box):
		return mapless
	}
	return fine
}
