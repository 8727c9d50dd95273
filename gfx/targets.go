//go:build cgo

package gfx

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// A budget is what a quality spends.
type budget struct {
	lights, shadowed int
	lampSide         int32   // texels across one face of a lamp's shadow
	sunSide          int32   // texels across the sun's shadow map, for each 128 rows of the screen
	sunReach         float32 // metres from its middle to its edge
	drawCallCost     int32   // how many triangles cost as much as a draw call
	// across the largest detail that may be left out of the picture, and out of a shadow map
	pixelTolerance, texelTolerance float32
}

var budgets = [...]budget{
	Low: {lights: 6, sunSide: 128, sunReach: 14, drawCallCost: 60, pixelTolerance: 3, texelTolerance: 3.5},
	Medium: {
		lights: 16, shadowed: 4, lampSide: 256, sunSide: 256, sunReach: 20,
		drawCallCost: 5000, pixelTolerance: 1.5, texelTolerance: 2.5,
	},
	High: {
		lights: maxLights, shadowed: maxShadowed, lampSide: 512, sunSide: 384, sunReach: 20,
		drawCallCost: 10000, pixelTolerance: 1.1, texelTolerance: 2,
	},
}

// targets are the images that a frame passes through. Those that its quality does not use are empty.
type targets struct {
	limits  gpu.Limits
	quality Quality
	budget
	fault error // why they cannot be drawn into

	screen, samples, scene, occlusion, aliased gpu.Target
	bloom                                      []gpu.Target // each half the size of the last

	shadow, lampShadow, sky gpu.Target
	painted                 *skyParams // what the sky shows, if anything yet
	// a hash of what each part of lampShadow shows; 0 if it shows nothing of use
	faces [maxShadowed][faces]uint64
}

// fit makes them anew for another size or quality, and returns why the GPU refuses them, or nil.
func (t *targets) fit(width, height int32, quality Quality) error {
	width = min(width, t.limits.Side)
	height = min(height, t.limits.Side)
	if t.screen == gpu.Screen(width, height) && t.quality == quality {
		return t.fault
	}
	sameQuality := t.quality == quality && t.fault == nil
	t.screen = gpu.Screen(width, height)
	t.quality = quality
	t.budget = budgets[quality]
	t.fitScreenSized(width, height)

	// The side changes in steps, so that the sky is seldom painted again while a window is dragged to size.
	steps := height/128 + 1
	if side := min(max(steps, 3)*t.sunSide, 4096); side != t.shadow.Width || !sameQuality {
		t.shadow.Delete()
		t.lampShadow.Delete()
		t.sky.Delete()
		t.shadow = gpu.NewShadowMap(side, side)
		t.lampShadow = gpu.NewShadowMap(faces*t.lampSide, int32(t.shadowed)*t.lampSide)
		t.sky = gpu.NewCube(min(steps*128, 1024), gl.RGBA16F)
		t.painted = nil
		t.faces = [maxShadowed][faces]uint64{}
	}
	t.fault = nil
	for _, target := range append(t.screenSized(), t.shadow, t.lampShadow, t.sky) {
		t.fault = cmp.Or(t.fault, target.Check())
	}
	return t.fault
}

func (t *targets) screenSized() []gpu.Target {
	return append([]gpu.Target{t.samples, t.scene, t.occlusion, t.aliased}, t.bloom...)
}

// sunTexel returns the metres across a texel of the sun's shadow map.
func (t *targets) sunTexel() float32 { return 2 * t.sunReach / float32(t.shadow.Width) }

func (t *targets) fitScreenSized(width, height int32) {
	for _, old := range t.screenSized() {
		old.Delete()
	}
	t.samples = gpu.Target{}
	t.occlusion = gpu.Target{}
	t.aliased = gpu.Target{}
	t.bloom = t.bloom[:0]
	switch t.quality {
	case Low:
		t.scene = gpu.NewTargetWithDepth(width, height, gl.RGBA8)
		return
	case Medium:
		t.aliased = gpu.NewTarget(width, height, gl.RGBA8)
	case High:
		t.samples = gpu.NewMultisampled(width, height, min(4, t.limits.Samples), gl.RGBA16F)
	}
	t.scene = gpu.NewTargetWithDepth(width, height, gl.RGBA16F)
	t.occlusion = gpu.NewTarget(width/2, height/2, gl.R8)
	for shrink := int32(4); shrink == 4 || height/shrink >= 10; shrink *= 2 {
		t.bloom = append(t.bloom, gpu.NewTarget(width/shrink, height/shrink, gl.RGBA16F))
	}
}
