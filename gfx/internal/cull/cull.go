// Package cull decides what a camera can see. It imports no other part of the project.
package cull

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Box is aligned with the axes.
type Box struct{ Centre, Half mgl32.Vec3 }

// Between returns the box with the given lowest and highest corners.
func Between(low, high mgl32.Vec3) Box { return Box{low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)} }

// Moved returns the least box that holds b after an affine transform.
func (b Box) Moved(m *mgl32.Mat4) (moved Box) {
	for row := range 3 {
		moved.Centre[row] = m[12+row]
		for column := range 3 {
			moved.Centre[row] += m[4*column+row] * b.Centre[column]
			moved.Half[row] += mgl32.Abs(m[4*column+row]) * b.Half[column]
		}
	}
	return moved
}

// A Frustum is the planes around what a projection shows, facing inward. It has no near plane: a
// shadow map needs what lies before that, and a camera's sides meet just behind it.
type Frustum [5]mgl32.Vec4

// NewFrustum takes the planes from the rows of a world-to-clip matrix, as Gribb and Hartmann do.
func NewFrustum(m mgl32.Mat4) Frustum {
	x, y, z, w := m.Rows()
	return Frustum{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), w.Sub(z)}
}

// Touches is true of every box that is partly inside, and of a few just outside a corner.
func (f *Frustum) Touches(b Box) bool {
	for _, plane := range f {
		farthest := plane[3]
		for i := range 3 {
			farthest += plane[i]*b.Centre[i] + mgl32.Abs(plane[i])*b.Half[i]
		}
		if !(farthest >= 0) { // a box with NaN in it is nowhere
			return false
		}
	}
	return true
}

// Depth returns how far inside the nearest plane a point is, which is negative outside.
func (f *Frustum) Depth(point mgl32.Vec3) float32 {
	depth := float32(math.MaxFloat32)
	for _, plane := range f {
		depth = min(depth, plane.Dot(point.Vec4(1))/plane.Vec3().Len())
	}
	return depth
}

// Upstream returns a frustum that holds all that would touch f at some point of a move, such as what shadows it.
func (f *Frustum) Upstream(move mgl32.Vec3) Frustum {
	wider := *f
	for i := range wider {
		wider[i][3] += max(0, wider[i].Vec3().Dot(move))
	}
	return wider
}

// Distance returns how far the box is from the origin.
func (b Box) Distance() float32 {
	var gap mgl32.Vec3
	for i := range gap {
		gap[i] = max(0, mgl32.Abs(b.Centre[i])-b.Half[i])
	}
	return gap.Len()
}
