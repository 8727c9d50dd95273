//go:build cgo

package gfx

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/gpu"
)

// outline draws a line around the pixels that the scene's alpha marks as highlighted.
func (r *Renderer) outline(color mgl32.Vec3) {
	if r.highlighted.Empty() {
		return
	}
	t := &r.targets
	size := mgl32.Vec2{float32(t.screen.Width), float32(t.screen.Height)}
	pixels := max(2, size.Y()/240)
	var low, high [2]int32
	for axis := range size {
		from, to := r.screen.Span(r.highlighted.Box(), axis)
		low[axis], high[axis] = int32(from*size[axis]-pixels-1), int32(to*size[axis]+pixels+2)
	}
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(low[0], low[1], high[0]-low[0], high[1]-low[1])
	color = cmp.Or(color, mgl32.Vec3{3, 1.3, 0.12})
	gl.Uniform4f(r.use(outlinePass, 0).color, color[0], color[1], color[2], 1)
	gpu.Bind(sourceUnit, t.scene.Color)
	r.cover(outlinePass, pixels/size.X(), pixels/size.Y())
	gl.Disable(gl.SCISSOR_TEST)
}

// A lineEnd is half of a Line, as shaders/line.vert takes it.
type lineEnd struct {
	place mgl32.Vec4 // w is 1 if nothing hides it
	color mgl32.Vec4
}

func (r *Renderer) drawLines(lines []Line) {
	if len(lines) == 0 {
		return
	}
	for _, line := range lines {
		onTop, eye := float32(0), r.frame[0].eye
		if line.OnTop {
			onTop = 1
		}
		r.lines.values = append(r.lines.values, lineEnd{line.From.Sub(eye).Vec4(onTop), line.Color}, lineEnd{line.To.Sub(eye).Vec4(onTop), line.Color})
	}
	r.use(linePass, 0)
	gpu.Bind(depthUnit, r.targets.scene.Depth)
	gl.DrawArrays(gl.LINES, 0, r.lines.flush())
	r.stats.add(0)
}
