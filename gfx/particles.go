//go:build cgo

package gfx

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// A stream is vertices or instances that are made afresh for each frame.
type stream[T any] struct {
	array, buffer uint32
	values        []T
}

// newStream takes what [gpu.Attributes] does.
func newStream[T any](divisor uint32, floats ...int32) stream[T] {
	s := stream[T]{array: gpu.NewVertexArray(), buffer: gpu.NewBuffer()}
	gl.BindBuffer(gl.ARRAY_BUFFER, s.buffer)
	gpu.Attributes[T](divisor, floats...)
	return s
}

// flush uploads and binds the values, and returns how many there were.
func (s *stream[T]) flush() int32 {
	count := len(s.values)
	gpu.Fill(gl.ARRAY_BUFFER, s.buffer, s.values, gl.STREAM_DRAW)
	gl.BindVertexArray(s.array)
	s.values = s.values[:0]
	return int32(count)
}

// A sprite is a Particle as shaders/particle.vert takes it.
type sprite struct {
	place, streak, color mgl32.Vec4 // with the radius, the hardness and the opacity
	glow, distance       float32
}

func (r *Renderer) drawParticles(particles []Particle) {
	f := &r.frame[0]
	view := cull.NewFrustum(f.toClip)
	for i := range particles {
		p := &particles[i]
		place, reach := p.Position.Sub(f.eye), p.Radius+p.Streak.Len()
		box := cull.Box{Centre: place, Half: mgl32.Vec3{reach, reach, reach}}
		if p.Opacity > 0 && p.Radius > 0 && view.Intersects(box) {
			s := sprite{
				place: place.Vec4(p.Radius), streak: p.Streak.Vec4(p.Hardness),
				color: p.Color.Vec4(min(p.Opacity, 1)), distance: place.Len(),
			}
			if p.Glow {
				s.glow = 1
			}
			r.particles.values = append(r.particles.values, s)
		}
	}
	if len(r.rehearsed) > 0 {
		r.particles.values = append(r.particles.values, sprite{})
	}
	if len(r.particles.values) == 0 {
		return
	}
	slices.SortFunc(r.particles.values, func(a, b sprite) int { return cmp.Compare(b.distance, a.distance) })
	r.use(particlePass, 0)
	count := r.particles.flush()
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count)
	r.stats.add(2 * int(count))
}
