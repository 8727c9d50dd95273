package geom

// Mat3 is a 3×3 matrix, by columns: X is where it takes the X axis.
type Mat3 struct{ X, Y, Z Vec3 }

// Diagonal returns the matrix that scales each axis.
func Diagonal(scale Vec3) Mat3 { return Mat3{Vec3{X: scale.X}, Vec3{Y: scale.Y}, Vec3{Z: scale.Z}} }

// Apply returns m·v.
func (m Mat3) Apply(v Vec3) Vec3 {
	return Vec3{
		float32(m.X.X*v.X) + float32(m.Y.X*v.Y) + float32(m.Z.X*v.Z),
		float32(m.X.Y*v.X) + float32(m.Y.Y*v.Y) + float32(m.Z.Y*v.Z),
		float32(m.X.Z*v.X) + float32(m.Y.Z*v.Y) + float32(m.Z.Z*v.Z),
	}
}

// Mul returns m·n, which applies n and then m.
func (m Mat3) Mul(n Mat3) Mat3 { return Mat3{m.Apply(n.X), m.Apply(n.Y), m.Apply(n.Z)} }

// Add returns m + n.
func (m Mat3) Add(n Mat3) Mat3 { return Mat3{m.X.Add(n.X), m.Y.Add(n.Y), m.Z.Add(n.Z)} }

// Scale returns s·m.
func (m Mat3) Scale(s float32) Mat3 { return Mat3{m.X.Scale(s), m.Y.Scale(s), m.Z.Scale(s)} }

// Transpose returns m with its rows as columns.
func (m Mat3) Transpose() Mat3 {
	return Mat3{Vec3{m.X.X, m.Y.X, m.Z.X}, Vec3{m.X.Y, m.Y.Y, m.Z.Y}, Vec3{m.X.Z, m.Y.Z, m.Z.Z}}
}

// Rotation returns the turn that takes the Y axis along m.Y, and Z as near to m.Z as it then can.
// For a rotation matrix, scaled or not, that is its rotation.
func (m Mat3) Rotation() Quat {
	y := m.Y.Unit()
	z := m.Z.Reject(y).Unit()
	x := y.Cross(z)
	// Shepperd's method: work from the largest part, so that nothing cancels.
	switch trace := x.X + y.Y + z.Z; {
	case trace > 0:
		return Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + trace}.Unit()
	case x.X >= y.Y && x.X >= z.Z:
		return Quat{1 + x.X - y.Y - z.Z, y.X + x.Y, z.X + x.Z, y.Z - z.Y}.Unit()
	case y.Y >= z.Z:
		return Quat{y.X + x.Y, 1 + y.Y - x.X - z.Z, z.Y + y.Z, z.X - x.Z}.Unit()
	}
	return Quat{z.X + x.Z, z.Y + y.Z, 1 + z.Z - x.X - y.Y, x.Y - y.X}.Unit()
}
