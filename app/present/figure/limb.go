package figure

import "tumbledown/sim/geom"

// Reach is where a limb is asked to end.
type Reach struct {
	Way     geom.Vec3 // from its first joint, in its parent's space
	Flare   float32   // how far the elbow or knee is swung about that, to the right
	Slack   float32   // the share by which it would be longer than the way, so that it stays bent
	Elastic float32   // the share by which it may stretch for that
}

// Bend turns and stretches the two bones of the limb that starts at one.
func (s *Skeleton) Bend(p *Pose, limb Bone, r Reach) {
	stretch := geom.Clamp(r.Way.Length()*(1+r.Slack)/s.Length(limb)-1, 0, r.Elastic)
	first, second := s.offset(limb+1, stretch), s.offset(limb+2, stretch)
	a, b := first.Length(), second.Length()
	way, distance := r.Way.Unit(), geom.Clamp(r.Way.Length(), geom.Abs(a-b)+0.1*b, a+b)
	if way == (geom.Vec3{}) {
		way = geom.Up(-1)
	}

	// The hinge is carried along from a limb that points down and ahead,
	// so it is in doubt only straight opposite, where none goes.
	usual := geom.V(0, -0.8, -0.6)
	axis := usual.Cross(way)
	hinge := geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: 1 + usual.Dot(way)}.Unit().Rotate(geom.V(1, 0, 0))
	side := float32(1) // An elbow points back, and a knee ahead.
	if limb >= UpperLegL {
		side = -1
	}
	hinge = geom.AxisAngle(way, -side*r.Flare).Rotate(hinge)

	along := (a*a - b*b + distance*distance) / (2 * distance) // the law of cosines
	elbow := way.Scale(along).AddScaled(way.Cross(hinge), side*geom.Sqrt(max(a*a-along*along, 0)))
	p.Turns[limb] = aim(first, elbow, hinge)
	p.Turns[limb+1] = p.Turns[limb].Inverse().Mul(aim(second, way.Scale(distance).Sub(elbow), hinge))
	p.Stretch[limb] = stretch
	p.Stretch[limb+1] = stretch
}

// aim returns the turn that lays a bone along a way, with its X axis as near as can be to a hinge.
func aim(bone, way, hinge geom.Vec3) geom.Quat {
	basis := func(y, x geom.Vec3) geom.Mat3 {
		y = y.Unit()
		x = x.Reject(y).Unit()
		return geom.Mat3{X: x, Y: y, Z: x.Cross(y)}
	}
	return basis(way, hinge).Mul(basis(bone, geom.V(1, 0, 0)).Transpose()).Rotation().Unit()
}
