//go:build cgo

package gfx

import (
	"math/bits"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// targets are the images that a frame passes through. All are sized by the screen.
type targets struct {
	screen, shadow, sky, samples, scene, occlusion gpu.Target
	bloom                                          []gpu.Target // each half the size of the last
	painted                                        *weather     // what the sky shows, if anything yet
}

func (t *targets) fit(width, height int32) {
	if t.screen == gpu.Screen(width, height) {
		return
	}
	t.screen = gpu.Screen(width, height)
	for _, old := range append(t.bloom, t.samples, t.scene, t.occlusion) {
		old.Delete()
	}
	t.samples, t.scene = gpu.NewMultisampled(width, height, gl.RGBA16F)
	t.occlusion = gpu.NewTarget(width/2, height/2, gl.R8)
	t.bloom = append(t.bloom[:0], gpu.NewTarget(width/4, height/4, gl.RGBA16F))
	for shrink := int32(8); height/shrink >= 10; shrink *= 2 {
		t.bloom = append(t.bloom, gpu.NewTarget(width/shrink, height/shrink, gl.RGBA16F))
	}

	// A power of two changes seldom while a window is dragged to size.
	side := min(int32(2)<<bits.Len32(uint32(height)), 4096)
	if side != t.shadow.Width {
		t.shadow.Delete()
		t.sky.Delete()
		t.shadow, t.sky, t.painted = gpu.NewShadowMap(side), gpu.NewCube(max(side/4, 1), gl.RGBA16F), nil
	}
}
