package geom

// Vec3 is a point or a direction. Y is up and the axes are right-handed.
type Vec3 struct{ X, Y, Z float32 }

// V returns the vector (x, y, z).
func V(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Up returns the vector that points up and is length long.
func Up(length float32) Vec3 { return Vec3{Y: length} }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Neg returns −a.
func (a Vec3) Neg() Vec3 { return Vec3{-a.X, -a.Y, -a.Z} }

// Scale returns s·a.
func (a Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(a.X * s), float32(a.Y * s), float32(a.Z * s)}
}

// AddScaled returns a + s·b.
func (a Vec3) AddScaled(b Vec3, s float32) Vec3 {
	return Vec3{a.X + float32(b.X*s), a.Y + float32(b.Y*s), a.Z + float32(b.Z*s)}
}

// Mul multiplies a and b axis by axis.
func (a Vec3) Mul(b Vec3) Vec3 {
	return Vec3{float32(a.X * b.X), float32(a.Y * b.Y), float32(a.Z * b.Z)}
}

// Dot returns a·b.
func (a Vec3) Dot(b Vec3) float32 {
	return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z)
}

// Cross returns a × b.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float32(a.Y*b.Z) - float32(a.Z*b.Y),
		float32(a.Z*b.X) - float32(a.X*b.Z),
		float32(a.X*b.Y) - float32(a.Y*b.X),
	}
}

// LengthSq returns the square of a's length.
func (a Vec3) LengthSq() float32 { return a.Dot(a) }

// Length returns a's length.
func (a Vec3) Length() float32 { return Sqrt(a.Dot(a)) }

// Distance returns how far a is from b.
func (a Vec3) Distance(b Vec3) float32 { return a.Sub(b).Length() }

// Unit returns a at length 1, or zero if a is too short to have a direction.
func (a Vec3) Unit() Vec3 {
	lengthSq := a.Dot(a)
	if lengthSq < 1e-30 {
		return Vec3{}
	}
	return a.Scale(1 / Sqrt(lengthSq))
}

// Limit returns a, shortened if it is longer than length.
func (a Vec3) Limit(length float32) Vec3 {
	if lengthSq := a.Dot(a); lengthSq > float32(length*length) {
		return a.Scale(length / Sqrt(lengthSq))
	}
	return a
}

// Lerp goes from a at t = 0 to b at t = 1.
func (a Vec3) Lerp(b Vec3, t float32) Vec3 { return a.AddScaled(b.Sub(a), t) }

// Flat returns a without its vertical part.
func (a Vec3) Flat() Vec3 { return Vec3{a.X, 0, a.Z} }

// Reject returns the part of a that is at right angles to a unit vector.
func (a Vec3) Reject(unit Vec3) Vec3 { return a.AddScaled(unit, -a.Dot(unit)) }

// Perpendicular returns a unit vector at right angles to the unit vector a.
func (a Vec3) Perpendicular() Vec3 {
	if Abs(a.X) > 0.5 {
		return Vec3{a.Y, -a.X, 0}.Unit()
	}
	return Vec3{0, a.Z, -a.Y}.Unit()
}

// Min returns the lesser of a and b on each axis.
func (a Vec3) Min(b Vec3) Vec3 { return Vec3{Min(a.X, b.X), Min(a.Y, b.Y), Min(a.Z, b.Z)} }

// Max returns the greater of a and b on each axis.
func (a Vec3) Max(b Vec3) Vec3 { return Vec3{Max(a.X, b.X), Max(a.Y, b.Y), Max(a.Z, b.Z)} }

// Abs returns a without its signs.
func (a Vec3) Abs() Vec3 { return Vec3{Abs(a.X), Abs(a.Y), Abs(a.Z)} }

// Finite reports whether no part of a is infinite or NaN.
func (a Vec3) Finite() bool { return Finite(a.X) && Finite(a.Y) && Finite(a.Z) }
