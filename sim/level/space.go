package level

import "tumbledown/sim/geom"

// Space is where an entry stands in the world, and so what the places of its children are measured in.
type Space struct {
	Pose geom.Pose
	Axes geom.Mat3 // its scale, after its pose; sheared if it is turned inside an uneven scale
}

// NewSpace returns that of an entry with no parent.
func NewSpace(pose geom.Pose, scale geom.Vec3) Space { return Space{pose, geom.Diagonal(scale)} }

// Child returns the space of an entry that has a pose and a scale in s.
func (s Space) Child(pose geom.Pose, scale geom.Vec3) Space {
	turn := s.mirror(pose.Orientation)
	child := Space{Pose: s.Pose.Mul(geom.Pose{Position: s.Axes.Apply(pose.Position), Orientation: turn})}
	child.Pose.Orientation = child.Pose.Orientation.Unit()
	axes := s.Axes
	// An even scale is the same every way.
	if size := geom.Abs(axes.X.X); axes != geom.Diagonal(s.signs().Scale(size)) {
		axes = turn.Matrix().Transpose().Mul(axes).Mul(pose.Orientation.Matrix())
		axes = geom.Mat3{X: withoutNoise(axes.X), Y: withoutNoise(axes.Y), Z: withoutNoise(axes.Z)}
	}
	child.Axes = axes.Mul(geom.Diagonal(scale))
	return child
}

// withoutNoise clears what rounding leaves of a quarter turn, which would else count as a shear.
func withoutNoise(axis geom.Vec3) geom.Vec3 {
	least := 1e-5 * axis.Length()
	clean := func(x float32) float32 {
		if geom.Abs(x) < least {
			return 0
		}
		return x
	}
	return geom.V(clean(axis.X), clean(axis.Y), clean(axis.Z))
}

// Relative returns the pose in s of something that has a pose in the world. It undoes [Space.Child].
func (s Space) Relative(pose geom.Pose) geom.Pose {
	local, m := s.Pose.Relative(pose), s.Axes
	adjugate := geom.Mat3{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}.Transpose()
	return geom.Pose{
		Position:    adjugate.Apply(local.Position).Scale(1 / m.X.Dot(m.Y.Cross(m.Z))),
		Orientation: s.mirror(local.Orientation),
	}
}

// Scale returns how much each axis is stretched. A negative one is mirrored.
func (s Space) Scale() geom.Vec3 {
	return geom.V(s.Axes.X.Length(), s.Axes.Y.Length(), s.Axes.Z.Length()).Mul(s.signs())
}

func (s Space) signs() geom.Vec3 { return geom.V(sign(s.Axes.X.X), sign(s.Axes.Y.Y), sign(s.Axes.Z.Z)) }

// mirror returns a turn as the mirrors of s show it.
func (s Space) mirror(turn geom.Quat) geom.Quat {
	m := s.signs()
	axis := turn.Vector().Mul(m).Scale(m.X * m.Y * m.Z)
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: turn.W}
}
