package geom

// Quat is a rotation, as a unit quaternion. Its zero value is no rotation at all: start from [NoTurn].
type Quat struct{ X, Y, Z, W float32 }

// NoTurn returns the rotation that changes nothing.
func NoTurn() Quat { return Quat{W: 1} }

// AxisAngle returns the turn by angle about a unit axis.
func AxisAngle(axis Vec3, angle float32) Quat {
	sin, cos := SinCos(float32(angle * 0.5))
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// Euler returns the turn by the given angles about X, Y and Z, applied Z first, then X, then Y.
// With X as pitch and Y as yaw, it turns −Z into the direction of a look.
func Euler(angles Vec3) Quat {
	x := AxisAngle(V(1, 0, 0), angles.X)
	y := AxisAngle(V(0, 1, 0), angles.Y)
	z := AxisAngle(V(0, 0, 1), angles.Z)
	return y.Mul(x).Mul(z)
}

// YawPitch returns the angles of a look along direction. Yaw 0 faces −Z and grows to the left.
func YawPitch(direction Vec3) (yaw, pitch float32) {
	return Atan2(-direction.X, -direction.Z), Atan2(direction.Y, direction.Flat().Length())
}

// Vector returns q's imaginary part: its axis times the sine of half its angle.
func (q Quat) Vector() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Mul returns the rotation that applies r and then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		float32(q.W*r.X) + float32(q.X*r.W) + float32(q.Y*r.Z) - float32(q.Z*r.Y),
		float32(q.W*r.Y) + float32(q.Y*r.W) + float32(q.Z*r.X) - float32(q.X*r.Z),
		float32(q.W*r.Z) + float32(q.Z*r.W) + float32(q.X*r.Y) - float32(q.Y*r.X),
		float32(q.W*r.W) - float32(q.X*r.X) - float32(q.Y*r.Y) - float32(q.Z*r.Z),
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Dot returns the cosine of half the angle between q and r, up to sign.
func (q Quat) Dot(r Quat) float32 {
	return float32(q.X*r.X) + float32(q.Y*r.Y) + float32(q.Z*r.Z) + float32(q.W*r.W)
}

// Unit returns q at length 1, or no turn if q is zero.
func (q Quat) Unit() Quat {
	lengthSq := q.Dot(q)
	if lengthSq < 1e-30 {
		return NoTurn()
	}
	s := 1 / Sqrt(lengthSq)
	return Quat{float32(q.X * s), float32(q.Y * s), float32(q.Z * s), float32(q.W * s)}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	u := q.Vector()
	return v.AddScaled(u.Cross(u.Cross(v).AddScaled(v, q.W)), 2)
}

// Unrotate returns v turned by the inverse of q.
func (q Quat) Unrotate(v Vec3) Vec3 { return q.Inverse().Rotate(v) }

// Forward returns where q turns −Z, the way that everything faces.
func (q Quat) Forward() Vec3 { return q.Rotate(Vec3{Z: -1}) }

// Heading returns the turn about Y alone that faces the same way as q, seen from above.
func (q Quat) Heading() Quat {
	yaw, _ := YawPitch(q.Forward())
	return AxisAngle(Up(1), yaw)
}

// Lerp goes the short way from q at t = 0 to r at t = 1, not quite at a steady rate.
func (q Quat) Lerp(r Quat, t float32) Quat {
	if q.Dot(r) < 0 {
		r = Quat{-r.X, -r.Y, -r.Z, -r.W}
	}
	return Quat{Lerp(q.X, r.X, t), Lerp(q.Y, r.Y, t), Lerp(q.Z, r.Z, t), Lerp(q.W, r.W, t)}.Unit()
}

// Turn returns q's axis times its angle, the short way round.
func (q Quat) Turn() Vec3 {
	v := q.Vector()
	if q.W < 0 {
		v = v.Neg()
	}
	return v.Unit().Scale(float32(2 * Atan2(v.Length(), Abs(q.W))))
}

// Matrix returns q as a matrix.
func (q Quat) Matrix() Mat3 {
	x, y, z := q.Axes()
	return Mat3{x, y, z}
}

// Axes returns the columns of [Quat.Matrix]. They come back in registers, where a matrix is copied through memory.
func (q Quat) Axes() (x, y, z Vec3) {
	x2, y2, z2 := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx := float32(q.X * x2)
	yy := float32(q.Y * y2)
	zz := float32(q.Z * z2)
	xy := float32(q.X * y2)
	xz := float32(q.X * z2)
	yz := float32(q.Y * z2)
	wx := float32(q.W * x2)
	wy := float32(q.W * y2)
	wz := float32(q.W * z2)
	x = Vec3{1 - (yy + zz), xy + wz, xz - wy}
	y = Vec3{xy - wz, 1 - (xx + zz), yz + wx}
	z = Vec3{xz + wy, yz - wx, 1 - (xx + yy)}
	return x, y, z
}

// Euler returns the angles from which [Euler] makes q.
func (q Quat) Euler() Vec3 {
	m := q.Matrix()
	level := m.Z.Flat().Length()
	pitch := Atan2(-m.Z.Y, level)
	if level < 1e-4 { // Straight up or down, yaw and roll are one turn.
		return Vec3{pitch, Atan2(-m.X.Z, m.X.X), 0}
	}
	return Vec3{pitch, Atan2(m.Z.X, m.Z.Z), Atan2(m.X.Y, m.Y.Y)}
}
