//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// drawFullscreen runs a pass on every pixel of the target.
func (r *Renderer) drawFullscreen(p pass, x, y float32) {
	gl.Uniform2f(r.use(p, 0).argument, x, y)
	gl.BindVertexArray(r.noVertices)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	r.stats.add(1)
}

// postProcess puts the lit scene on the screen.
func (r *Renderer) postProcess() {
	t := &r.targets
	switch {
	case t.quality == Low: // Its shaders have mapped the tones already.
		t.scene.Copy(&t.screen, gl.COLOR_BUFFER_BIT)
		t.screen.Use()
		return
	case t.multisampled:
		t.samples.Copy(&t.scene, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
	}
	r.occlude()
	r.bloom()
	r.composite()
}

func (r *Renderer) occlude() {
	r.targets.occlusion.Use()
	gpu.Bind(depthUnit, r.targets.scene.Depth)
	r.drawFullscreen(occludePass, 0, 0)
}

// bloom shrinks what is brighter than white step by step, and blends the steps back together.
func (r *Renderer) bloom() {
	steps := r.targets.bloom
	blur := func(p pass, from, to *gpu.Target) {
		to.Use()
		gpu.Bind(sourceUnit, from.Color)
		r.drawFullscreen(p, 1/float32(from.Width), 1/float32(from.Height))
	}
	blur(shrinkPass, &r.targets.scene, &steps[0])
	for i := 1; i < len(steps); i++ {
		blur(blurPass, &steps[i-1], &steps[i])
	}
	gl.Enable(gl.BLEND)
	gl.BlendColor(0, 0, 0, 0.65)
	gl.BlendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA)
	for i := len(steps) - 1; i > 0; i-- {
		blur(blurPass, &steps[i], &steps[i-1])
	}
	gl.Disable(gl.BLEND)
}

func (r *Renderer) composite() {
	t := &r.targets
	if t.multisampled {
		t.screen.Use()
	} else {
		t.aliased.Use()
	}
	gpu.Bind(sourceUnit, t.scene.Color)
	gpu.Bind(occlusionUnit, t.occlusion.Color)
	gpu.Bind(bloomUnit, t.bloom[0].Color)
	r.drawFullscreen(compositePass, 1/float32(t.occlusion.Width), 1/float32(t.occlusion.Height))
	if !t.multisampled {
		t.screen.Use()
		gpu.Bind(sourceUnit, t.aliased.Color)
		r.drawFullscreen(smoothPass, 1/float32(t.aliased.Width), 1/float32(t.aliased.Height))
	}
}
