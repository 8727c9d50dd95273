// Package cull decides what a camera can see. It imports no other part of the project.
package cull

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Box is aligned with the axes.
type Box struct{ Centre, Half mgl32.Vec3 }

// Cube reaches from -1 to 1.
var Cube = Box{Half: mgl32.Vec3{1, 1, 1}}

// Between returns the box with the given lowest and highest corners.
func Between(low, high mgl32.Vec3) Box { return Box{low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)} }

// An Extent grows to hold boxes.
type Extent struct{ Low, High mgl32.Vec3 }

// EmptyExtent returns an extent that holds nothing yet.
func EmptyExtent() Extent {
	const far = math.MaxFloat32
	return Extent{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Include makes e hold a box too.
func (e *Extent) Include(b Box) {
	for i := range 3 {
		e.Low[i] = min(e.Low[i], b.Centre[i]-b.Half[i])
		e.High[i] = max(e.High[i], b.Centre[i]+b.Half[i])
	}
}

// Empty reports whether e holds nothing.
func (e *Extent) Empty() bool { return e.Low[0] > e.High[0] }

// Box returns the least box around all that e holds.
func (e *Extent) Box() Box { return Between(e.Low, e.High) }

// IsWithin reports whether any of b is within a distance of a point.
func (b *Box) IsWithin(point *mgl32.Vec3, within float32) bool {
	left := within * within
	for i := range 3 {
		if gap := abs(b.Centre[i]-point[i]) - b.Half[i]; gap > 0 {
			left -= gap * gap
		}
	}
	return left > 0
}

// abs does not branch, as that of mgl32 does.
func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Transformed returns the least box that holds b after an affine transform.
func (b Box) Transformed(m *mgl32.Mat4) (moved Box) {
	for row := range 3 {
		moved.Centre[row] = m[12+row]
		for column := range 3 {
			moved.Centre[row] += m[4*column+row] * b.Centre[column]
			moved.Half[row] += abs(m[4*column+row]) * b.Half[column]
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

// Intersects is true of every box that is partly inside, and of a few just outside a corner.
func (f *Frustum) Intersects(b Box) bool {
	for _, plane := range f {
		farthest := plane[3]
		for i := range 3 {
			farthest += plane[i]*b.Centre[i] + abs(plane[i])*b.Half[i]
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

// Extruded returns a frustum that holds all that would touch f at some point of a move, such as what shadows it.
func (f *Frustum) Extruded(move mgl32.Vec3) Frustum {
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
		gap[i] = max(0, abs(b.Centre[i])-b.Half[i])
	}
	return gap.Len()
}

// MinkowskiSum returns the box of every point of b moved by every point of other.
func (b Box) MinkowskiSum(other Box) Box {
	return Box{b.Centre.Add(other.Centre), b.Half.Add(other.Half)}
}

// OverlapsCubeFace reports whether b is seen from the origin through a face of a cube: +X, -X, +Y, -Y, +Z or -Z.
// Spread is the tangent of half the face's width.
func (b Box) OverlapsCubeFace(face int, spread float32) bool {
	axis, u, v := face/2, (face/2+1)%3, (face/2+2)%3
	ahead := spread * (float32(1-face%2*2)*b.Centre[axis] + b.Half[axis])
	return ahead > 0 && ahead >= abs(b.Centre[u])-b.Half[u] && ahead >= abs(b.Centre[v])-b.Half[v]
}

// Matches reports whether each face of b is within a distance of the same face of another box.
func (b Box) Matches(other Box, within float32) bool {
	for i := range 3 {
		if abs(b.Centre[i]-other.Centre[i])+abs(b.Half[i]-other.Half[i]) > within {
			return false
		}
	}
	return true
}
