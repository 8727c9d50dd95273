package collide

import (
	"math"

	"tumbledown/sim/geom"
)

const (
	huge = math.MaxFloat32
	// roundoff is the error of a short float32 calculation, as a share of its largest term.
	roundoff = 4e-7
)

// plane is the points x with normal·x = offset. Its normal is unit and points out of the solid.
type plane struct {
	normal geom.Vec3
	offset float32
}

func (p *plane) height(point geom.Vec3) float32 { return p.normal.Dot(point) - p.offset }

// frame is a pose as a matrix, which is quicker to apply many times. Its methods are
// spelled out so that they copy no matrix.
type frame struct{ x, y, z, origin geom.Vec3 }

func (f *frame) set(pose geom.Pose) {
	f.x, f.y, f.z = pose.Orientation.Axes()
	f.origin = pose.Position
}

func (f *frame) setInverse(of *frame) {
	f.x = geom.V(of.x.X, of.y.X, of.z.X)
	f.y = geom.V(of.x.Y, of.y.Y, of.z.Y)
	f.z = geom.V(of.x.Z, of.y.Z, of.z.Z)
	f.origin = of.unrotate(of.origin).Neg()
}

func (f *frame) rotate(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{
		X: float32(f.x.X*v.X) + float32(f.y.X*v.Y) + float32(f.z.X*v.Z),
		Y: float32(f.x.Y*v.X) + float32(f.y.Y*v.Y) + float32(f.z.Y*v.Z),
		Z: float32(f.x.Z*v.X) + float32(f.y.Z*v.Y) + float32(f.z.Z*v.Z),
	}
}

func (f *frame) unrotate(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: f.x.Dot(v), Y: f.y.Dot(v), Z: f.z.Dot(v)}
}

func (f *frame) apply(point geom.Vec3) geom.Vec3 { return f.rotate(point).Add(f.origin) }

func inverse(pose geom.Pose) geom.Pose {
	turn := pose.Orientation.Inverse()
	return geom.Pose{Position: turn.Rotate(pose.Position.Neg()), Orientation: turn}
}

func emptyBox() geom.Box {
	return geom.Box{Min: geom.V(huge, huge, huge), Max: geom.V(-huge, -huge, -huge)}
}

// parts returns v's coordinates, to be picked by index.
func parts(v geom.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// along returns the vector of the given length on axis 0, 1 or 2.
func along(axis int, length float32) geom.Vec3 {
	switch axis {
	case 0:
		return geom.Vec3{X: length}
	case 1:
		return geom.Vec3{Y: length}
	}
	return geom.Vec3{Z: length}
}

// longestAxis returns the index of v's greatest coordinate.
func longestAxis(v geom.Vec3) int {
	switch {
	case v.Y >= v.X && v.Y >= v.Z:
		return 1
	case v.X >= v.Z:
		return 0
	}
	return 2
}

// largest returns the greatest magnitude among v's coordinates.
func largest(v geom.Vec3) float32 {
	return geom.Max(geom.Abs(v.X), geom.Max(geom.Abs(v.Y), geom.Abs(v.Z)))
}

// withSign returns the positive number size with the sign of sign.
func withSign(size, sign float32) float32 {
	return math.Float32frombits(math.Float32bits(size) | math.Float32bits(sign)&(1<<31))
}

// segment is the points start + t·span, for t from 0 to 1.
type segment struct{ start, span geom.Vec3 }

func (s segment) at(t float32) geom.Vec3 { return s.start.AddScaled(s.span, t) }
func (s segment) end() geom.Vec3         { return s.start.Add(s.span) }

// nearest returns the t of the segment's point that is nearest to point.
func (s segment) nearest(point geom.Vec3) float32 {
	lengthSq := s.span.LengthSq()
	if lengthSq < 1e-20 {
		return 0
	}
	return min(max(point.Sub(s.start).Dot(s.span)/lengthSq, 0), 1)
}

// nearestPoints returns a point of each segment, as near to each other as any.
func nearestPoints(a, b segment) (onA, onB geom.Vec3) {
	// The cross product keeps its precision for nearly parallel lines, where |a|²|b|² − (a·b)² cancels.
	across, t := a.span.Cross(b.span), float32(0)
	if lengthSq := across.LengthSq(); lengthSq > 1e-30 {
		t = geom.Clamp(b.start.Sub(a.start).Cross(b.span).Dot(across)/lengthSq, 0, 1)
	}
	onB = b.at(b.nearest(a.at(t)))
	return a.at(a.nearest(onB)), onB
}
