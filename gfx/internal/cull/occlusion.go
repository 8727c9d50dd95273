package cull

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const columns, rows = 80, 48

// An OcclusionBuffer is a coarse depth buffer, drawn on the CPU. Transforms that it
// takes end in the camera's space, which looks along -Z. A gap narrower than one of its cells may count as shut.
type OcclusionBuffer struct {
	tangents mgl32.Vec2 // of half the view's width and height
	depth    [rows][columns]float32
}

// Clear opens the whole view, given the tangents of half its width and height.
func (s *OcclusionBuffer) Clear(across, up float32) {
	s.tangents = mgl32.Vec2{across, up}
	for row := range s.depth {
		for column := range s.depth[row] {
			s.depth[row][column] = math.MaxFloat32
		}
	}
}

// AddOccluder adds a solid [Cube] after a transform.
func (s *OcclusionBuffer) AddOccluder(transform *mgl32.Mat4) {
	for cell, depth := range s.rays(transform) {
		if depth > 0 && depth < *cell {
			*cell = depth
		}
	}
}

// OccludesRoughly reports whether such a cube is behind the occluders in the middle of every cell. Unlike
// [OcclusionBuffer.Occludes] it sees that a floor hides what hangs under it, but may miss an edge that peeps out.
func (s *OcclusionBuffer) OccludesRoughly(transform *mgl32.Mat4) bool {
	hit := false
	for cell, depth := range s.rays(transform) {
		if depth > 0 && depth < 1.001**cell { // It may be an occluder itself.
			return false
		}
		hit = hit || depth > 0
	}
	return hit
}

// rays casts a ray through each cell that a cube may cover, which needs no clipping and leaves no crack between
// neighbours. It yields the cell, and the ray's [entry].
func (s *OcclusionBuffer) rays(transform *mgl32.Mat4) iter.Seq2[*float32, float32] {
	return func(yield func(*float32, float32) bool) {
		first, last := s.cells(Cube.Transformed(transform))
		inverse := transform.Inv()
		eye := inverse.Col(3).Vec3()
		right := inverse.Col(0).Vec3().Mul(2 * s.tangents[0] / columns)
		up := inverse.Col(1).Vec3().Mul(2 * s.tangents[1] / rows)
		for row := last[1]; row >= first[1]; row-- {
			ray := up.Mul(float32(row) + 0.5 - rows/2).Add(right.Mul(float32(first[0]) + 0.5 - columns/2)).
				Sub(inverse.Col(2).Vec3())
			for column := first[0]; column <= last[0]; column++ {
				if !yield(&s.depth[row][column], entry(&eye, &ray)) {
					return
				}
				ray[0] += right[0]
				ray[1] += right[1]
				ray[2] += right[2]
			}
		}
	}
}

// entry returns how many lengths along a ray it enters the cube, or 0 if it misses or starts inside.
func entry(from, ray *mgl32.Vec3) float32 {
	enter, leave := float32(0), float32(math.MaxFloat32)
	for i := range 3 {
		near, far := (-1-from[i])/ray[i], (1-from[i])/ray[i]
		if near > far {
			near, far = far, near
		}
		if near > enter {
			enter = near
		}
		if far < leave {
			leave = far
		}
	}
	if enter > leave {
		return 0
	}
	return enter
}

// Occludes reports whether all of a box in the camera's space is behind the occluders.
func (s *OcclusionBuffer) Occludes(b Box) bool {
	nearest := -b.Centre.Z() - b.Half.Z()
	first, last := s.cells(b)
	for row := first[1]; row <= last[1]; row++ {
		for _, depth := range s.depth[row][first[0] : last[0]+1] {
			if depth >= nearest {
				return false
			}
		}
	}
	return true
}

// cells returns the least and greatest column and row whose middles surround a box.
func (s *OcclusionBuffer) cells(b Box) (first, last [2]int) {
	for axis, count := range [2]float32{columns, rows} {
		from, to := s.Span(b, axis)
		first[axis] = int(max(from*count-0.5, 0))
		last[axis] = int(min(to*count+0.5, count-1))
	}
	return first, last
}

// Span returns the part of the view's width (axis 0) or height (1), from 0 to 1, that a box may cover.
func (s *OcclusionBuffer) Span(b Box, axis int) (from, to float32) {
	const closest = 1e-3
	near, far := max(-b.Centre.Z()-b.Half.Z(), closest), max(-b.Centre.Z()+b.Half.Z(), closest)
	low, high := b.Centre[axis]-b.Half[axis], b.Centre[axis]+b.Half[axis]
	share := func(slope float32) float32 {
		slope /= s.tangents[axis]
		if slope > -1 { // NaN is not
			return (1 + min(slope, 1)) / 2
		}
		return 0
	}
	from = share(min(low/near, low/far))
	return from, max(from, share(max(high/near, high/far)))
}
