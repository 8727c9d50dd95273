//go:build cgo

package gfx

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// A budget is what a quality spends.
type budget struct {
	format           int32 // of the scene's picture
	lights, shadowed int
	lampDetail       int32   // texels across one face of a lamp's shadow, for each 128 rows of the screen
	sunSide          int32   // texels across the sun's shadow map, for each 128 rows of the screen
	sunReach         float32 // metres from its middle to its edge
	skySide          int32   // the most texels across a face of the sky
	batchCost        int32   // how many triangles cost as much as a batch
	// across the largest detail that may be left out of the picture, and out of a shadow map
	pixelTolerance, texelTolerance float32
	// the share that is added to pixelTolerance, far off
	farGrowth    float32
	multisampled bool
}

var budgets = [...]budget{
	Low: { // Given no size, llvmpipe takes the window's order of bytes, and then copies to that much faster.
		format: gl.RGBA, lights: 6, sunSide: 128, sunReach: 14, skySide: 1024,
		batchCost: 100, pixelTolerance: 4, texelTolerance: 5, farGrowth: 1,
	},
	Medium: {
		format: gl.RGBA16F, lights: 16, shadowed: 4, lampDetail: 32, sunSide: 256, sunReach: 20, skySide: 1024,
		batchCost: 5000, pixelTolerance: 1.5, texelTolerance: 2.5,
	},
	High: {
		format: gl.RGBA16F, lights: maxLights, shadowed: maxShadowed, lampDetail: 56, sunSide: 384, sunReach: 20,
		skySide: 1024, batchCost: 10000, pixelTolerance: 1.1, texelTolerance: 2, multisampled: true,
	},
}

// inMainMemory returns the budget with no image larger than Medium's, and a coarser sky. At 1280×720 that saves High
// 60 MB on llvmpipe.
func (b budget) inMainMemory() budget {
	b.multisampled = false
	b.lampDetail = min(b.lampDetail, budgets[Medium].lampDetail)
	b.sunSide = min(b.sunSide, budgets[Medium].sunSide)
	b.skySide = 512
	return b
}

// toleranceFor returns the pixels across the largest detail that a thing of some radius, in metres, may lack.
// Props and characters are looked at more closely than scenery.
func (b *budget) toleranceFor(radius float32) float32 {
	const forProps, perMetre = 2.5, 2
	return min(b.pixelTolerance, max(forProps, perMetre*radius))
}

// growthAt returns how many times that tolerance holds at a distance in metres.
func (b *budget) growthAt(distance float32) float32 {
	const near, far = 15, 45
	return 1 + b.farGrowth*min(max(distance-near, 0)/(far-near), 1)
}

// targets are the images that a frame passes through. Those that its quality does not use are empty.
type targets struct {
	limits  gpu.Limits
	quality Quality
	budget
	lampSide int32 // texels across one face of a lamp's shadow
	fault    error // why they cannot be drawn into

	screen, samples, scene, occlusion, aliased gpu.Target
	bloom                                      []gpu.Target // each half the size of the last

	shadow, lampShadow, sky gpu.Target
	painting                painting
	// a hash of what each part of lampShadow shows; 0 if it shows nothing of use
	faces [maxShadowed][faces]uint64
}

// fit makes them anew for another size or quality, and returns why the GPU refuses them, or nil.
func (t *targets) fit(width, height int32, quality Quality, spend budget) error {
	width = min(width, t.limits.Side)
	height = min(height, t.limits.Side)
	if t.screen == gpu.Screen(width, height) && t.budget == spend {
		return t.fault
	}
	sameBudget := t.budget == spend && t.fault == nil
	t.screen = gpu.Screen(width, height)
	t.quality = quality
	t.budget = spend
	t.fitScreenSized(width, height)

	// The side changes in steps, so that the sky is seldom painted again while a window is dragged to size.
	steps := height/128 + 1
	if side := min(max(steps, 3)*t.sunSide, 4096); side != t.shadow.Width || !sameBudget {
		t.shadow.Delete()
		t.lampShadow.Delete()
		t.sky.Delete()
		t.shadow = gpu.NewShadowMap(side, side)
		t.lampSide = min(max(steps, 5), 9) * t.lampDetail
		t.lampShadow = gpu.NewShadowMap(faces*t.lampSide, int32(t.shadowed)*t.lampSide)
		t.sky = gpu.NewCube(min(steps*128, t.skySide), gl.RGBA8)
		t.painting = painting{}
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
	t.scene = gpu.NewTargetWithDepth(width, height, t.format)
	switch {
	case t.quality == Low:
		return
	case t.multisampled:
		t.samples = gpu.NewMultisampled(width, height, min(4, t.limits.Samples), gl.RGBA16F)
	default:
		t.aliased = gpu.NewTarget(width, height, gl.RGBA8)
	}
	t.occlusion = gpu.NewTarget(width/2, height/2, gl.R8)
	for shrink := int32(4); shrink == 4 || height/shrink >= 10; shrink *= 2 {
		t.bloom = append(t.bloom, gpu.NewTarget(width/shrink, height/shrink, gl.RGBA16F))
	}
}
