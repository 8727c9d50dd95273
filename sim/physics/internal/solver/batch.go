package solver

import "tumbledown/sim/geom"

// width is how many contacts a batch holds: the float32s in an AVX2 register.
const width = 8

type wide = [width]float32

type wideVec struct{ x, y, z wide }

func (w *wideVec) at(i int) geom.Vec3 { return geom.Vec3{X: w.x[i], Y: w.y[i], Z: w.z[i]} }

func (w *wideVec) set(i int, v geom.Vec3) { w.x[i], w.y[i], w.z[i] = v.X, v.Y, v.Z }

func (w *wideVec) dot(i int, v geom.Vec3) float32 {
	return float32(w.x[i]*v.X) + float32(w.y[i]*v.Y) + float32(w.z[i]*v.Z)
}

// addTo returns v + s·w.
func (w *wideVec) addTo(i int, v geom.Vec3, s float32) geom.Vec3 {
	return geom.Vec3{X: v.X + float32(w.x[i]*s), Y: v.Y + float32(w.y[i]*s), Z: v.Z + float32(w.z[i]*s)}
}

// batch is up to eight contacts of one colour, as a structure of arrays.
// Lanes and points past the counts hold leftovers.
type batch struct {
	lanes  int
	bouncy bool

	contact, a, b, count       [width]int32
	inverseMassA, inverseMassB wide
	bias, keep                 wide // the softness
	normal                     wideVec

	// Friction acts once for a manifold, at its centre, as in Box3D.
	friction  wide
	tangents  [2]wideTangent
	crossMass wide // with the tangents' masses, the inverse of their 2×2 matrix
	slipMass  wide // no more than the mass along any tangent
	twist     wideTwist

	points [MaxPoints]widePoint
}

// wideRow is a constraint along one direction d at anchors r.
type wideRow struct {
	armA, armB    wideVec // r × d
	turnA, turnB  wideVec // I⁻¹·(r × d)
	mass, impulse wide
}

type widePoint struct {
	wideRow
	start, separation wide // when the tick began, and now
	radius            wide // from the centre of friction
	total             wide // impulse over the substeps so far
	rebound           wide
}

type wideTangent struct {
	wideRow
	direction wideVec
}

type wideTwist struct {
	turnA, turnB  wideVec
	mass, impulse wide
}

// set fills in a lane's Jacobian and returns its inverse mass.
func (r *wideRow) set(i int, a, b *Body, armA, armB geom.Vec3) float32 {
	i &= width - 1
	turnA, turnB := a.turnedBy(armA), b.turnedBy(armB)
	r.armA.set(i, armA)
	r.armB.set(i, armB)
	r.turnA.set(i, turnA)
	r.turnB.set(i, turnB)
	return a.InverseMass + b.InverseMass + armA.Dot(turnA) + armB.Dot(turnB)
}
