//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// outline draws a line around the pixels that the scene's alpha marks as highlighted.
func (r *Renderer) outline() {
	if len(r.rehearsed) > 0 {
		r.highlighted.Include(cull.Box{Centre: mgl32.Vec3{0, 0, -1}})
	}
	if r.highlighted.Empty() {
		return
	}
	t := &r.targets
	size := mgl32.Vec2{float32(t.screen.Width), float32(t.screen.Height)}
	pixels := max(2, size.Y()/240)
	var low, high [2]int32
	for axis := range size {
		from, to := r.occluders.Span(r.highlighted.Box(), axis)
		low[axis] = int32(from*size[axis] - pixels - 1)
		high[axis] = int32(to*size[axis] + pixels + 2)
	}
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(low[0], low[1], high[0]-low[0], high[1]-low[1])
	gpu.Bind(sourceUnit, t.scene.Color)
	r.drawFullscreen(outlinePass, pixels/size.X(), pixels/size.Y())
	gl.Disable(gl.SCISSOR_TEST)
}

// A lineEnd is half of a Line, as shaders/line.vert takes it.
type lineEnd struct {
	place mgl32.Vec3
	color mgl32.Vec4
}

func (r *Renderer) drawLines(lines []Line) {
	if len(lines) == 0 {
		return
	}
	eye := r.frame[0].eye
	for _, line := range lines {
		r.lines.values = append(r.lines.values, lineEnd{line.From.Sub(eye), line.Color},
			lineEnd{line.To.Sub(eye), line.Color})
	}
	r.use(linePass, 0)
	gpu.Bind(depthUnit, r.targets.scene.Depth)
	gl.DrawArrays(gl.LINES, 0, r.lines.flush())
	r.stats.add(0)
}
