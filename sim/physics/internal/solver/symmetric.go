package solver

import "tumbledown/sim/geom"

// symmetric is a symmetric 3×3 matrix: its diagonal, and its yz, zx and xy entries.
type symmetric struct{ diagonal, off geom.Vec3 }

// symmetricOf takes one half of a matrix.
func symmetricOf(m *geom.Mat3) symmetric {
	return symmetric{geom.V(m.X.X, m.Y.Y, m.Z.Z), geom.V(m.Y.Z, m.X.Z, m.X.Y)}
}

func (s *symmetric) matrix() geom.Mat3 {
	d, o := s.diagonal, s.off
	return geom.Mat3{X: geom.V(d.X, o.Z, o.Y), Y: geom.V(o.Z, d.Y, o.X), Z: geom.V(o.Y, o.X, d.Z)}
}

func (s *symmetric) add(other symmetric) symmetric {
	return symmetric{s.diagonal.Add(other.diagonal), s.off.Add(other.off)}
}

func (s *symmetric) times(v geom.Vec3) geom.Vec3 {
	d, o := &s.diagonal, &s.off
	return geom.Vec3{
		X: float32(d.X*v.X) + float32(o.Z*v.Y) + float32(o.Y*v.Z),
		Y: float32(o.Z*v.X) + float32(d.Y*v.Y) + float32(o.X*v.Z),
		Z: float32(o.Y*v.X) + float32(o.X*v.Y) + float32(d.Z*v.Z),
	}
}

// leverage returns, for an inverse inertia t and a unit push along each axis at an anchor r, the spin that it
// gives, t·[r], and the speed that this gives the anchor, −[r]·t·[r]. Here [r]·x = r × x.
func (s *symmetric) leverage(r geom.Vec3) (spin geom.Mat3, speed symmetric) {
	t := s.matrix()
	spin = geom.Mat3{
		X: t.Y.Scale(r.Z).AddScaled(t.Z, -r.Y),
		Y: t.Z.Scale(r.X).AddScaled(t.X, -r.Z),
		Z: t.X.Scale(r.Y).AddScaled(t.Y, -r.X),
	}
	return spin, symmetricOf(&geom.Mat3{X: spin.X.Cross(r), Y: spin.Y.Cross(r), Z: spin.Z.Cross(r)})
}

// factorise returns the factors of the matrix with a number added to its diagonal.
func (s *symmetric) factorise(added float32) factors {
	d, o := s.diagonal, s.off
	return factorise(d.X+added, o.Z, o.Y, d.Y+added, o.X, d.Z+added)
}
