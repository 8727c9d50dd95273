package geom

// Pose is where something is and how it is turned.
type Pose struct {
	Position    Vec3
	Orientation Quat
}

// At returns the pose at position that is not turned.
func At(position Vec3) Pose { return Pose{position, NoTurn()} }

// Apply takes a point from p's own space to the space that p is in.
func (p Pose) Apply(point Vec3) Vec3 { return p.Orientation.Rotate(point).Add(p.Position) }

// Unapply takes a point into p's own space.
func (p Pose) Unapply(point Vec3) Vec3 { return p.Orientation.Unrotate(point.Sub(p.Position)) }

// Mul takes a pose from p's own space to the space that p is in.
func (p Pose) Mul(local Pose) Pose {
	return Pose{p.Apply(local.Position), p.Orientation.Mul(local.Orientation)}
}

// Relative takes a pose into p's own space.
func (p Pose) Relative(other Pose) Pose {
	return Pose{p.Unapply(other.Position), p.Orientation.Inverse().Mul(other.Orientation)}
}

// Lerp goes from p at t = 0 to other at t = 1.
func (p Pose) Lerp(other Pose, t float32) Pose {
	return Pose{p.Position.Lerp(other.Position, t), p.Orientation.Lerp(other.Orientation, t)}
}

// Affine returns p as a general transform.
func (p Pose) Affine() Affine { return Affine{p.Orientation.Matrix(), p.Position} }

// Affine is a transform that may also scale, mirror and shear, as a model's nodes do.
type Affine struct {
	Linear Mat3
	Offset Vec3
}

// Apply transforms a point.
func (a Affine) Apply(point Vec3) Vec3 { return a.Linear.Apply(point).Add(a.Offset) }

// Mul returns the transform that applies b and then a.
func (a Affine) Mul(b Affine) Affine { return Affine{a.Linear.Mul(b.Linear), a.Apply(b.Offset)} }
