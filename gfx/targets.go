//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// targets are the images that a frame passes through. All are sized by the screen.
type targets struct {
	screen, shadow, sky, samples, scene, occlusion, jagged gpu.Target
	multisampled                                           bool         // there is samples if so, and jagged if not
	bloom                                                  []gpu.Target // each half the size of the last
	painted                                                *weather     // what the sky shows, if anything yet
}

func (t *targets) fit(width, height int32, multisample bool) {
	if t.screen == gpu.Screen(width, height) && t.multisampled == multisample {
		return
	}
	t.screen, t.multisampled = gpu.Screen(width, height), multisample
	for _, old := range append(t.bloom, t.samples, t.scene, t.occlusion, t.jagged) {
		old.Delete()
	}
	if multisample {
		t.samples, t.jagged = gpu.NewMultisampled(width, height, gl.RGBA16F), gpu.Target{}
	} else {
		t.samples, t.jagged = gpu.Target{}, gpu.NewTarget(width, height, gl.RGBA8)
	}
	t.scene = gpu.NewTargetWithDepth(width, height, gl.RGBA16F)
	t.occlusion = gpu.NewTarget(width/2, height/2, gl.R8)
	t.bloom = append(t.bloom[:0], gpu.NewTarget(width/4, height/4, gl.RGBA16F))
	for shrink := int32(8); height/shrink >= 10; shrink *= 2 {
		t.bloom = append(t.bloom, gpu.NewTarget(width/shrink, height/shrink, gl.RGBA16F))
	}

	// The side changes in steps, so that the sky is seldom painted again while a window is dragged to size.
	side := min((height/128+1)*256, 4096)
	if side != t.shadow.Width {
		t.shadow.Delete()
		t.sky.Delete()
		t.shadow, t.sky, t.painted = gpu.NewShadowMap(side), gpu.NewCube(min(side/2, 1024), gl.RGBA16F), nil
	}
}
