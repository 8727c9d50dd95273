package solver

import (
	"math/bits"

	"tumbledown/sim/geom"
)

// width is how many contacts a batch holds: the float32s in an AVX2 register.
const width = 8

type wide = [width]float32

// mask is a set of lanes.
type mask uint32

func (m mask) first() int { return bits.TrailingZeros32(uint32(m)) & (width - 1) }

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
//
// In every pass each lane is on its own, so a vector version that does
// the same operations in the same order, under a mask, gives the same bits.
type batch struct {
	lanes  int
	depth  int // the most points that a lane has
	bouncy bool
	has    [MaxPoints]mask // the lanes that have each point

	a, b, count                [width]int32
	inverseMassA, inverseMassB wide
	bias, keep                 wide // the softness
	normal                     wideVec

	// These lie in lists of their own, so that a pass reads straight through just what it needs.
	points []widePoint
	*wideFriction
}

// wideFriction acts once for a manifold, at its centre, as in Box3D.
type wideFriction struct {
	friction  wide
	tangents  [2]wideTangent
	crossMass wide // with the tangents' masses, the inverse of their 2×2 matrix
	slipMass  wide // no more than the mass along any tangent
	twist     wideTwist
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

// apply gives a lane's bodies a linear impulse and their new spins. Fixed bodies are shared, and so never written.
func (k *batch) apply(i int, a, b *motion, impulse, spinA, spinB geom.Vec3) {
	i &= width - 1
	if m := k.inverseMassA[i]; m != 0 {
		a.linear, a.angular = a.linear.AddScaled(impulse, -m), spinA
	}
	if m := k.inverseMassB[i]; m != 0 {
		b.linear, b.angular = b.linear.AddScaled(impulse, m), spinB
	}
}

// warmStart applies the impulses that a lane had last tick.
func (k *batch) warmStart(i int, motions []motion) {
	i &= width - 1
	a, b := &motions[k.a[i]], &motions[k.b[i]]
	twist := k.twist.impulse[i]
	spinA, spinB := k.twist.turnA.addTo(i, a.angular, -twist), k.twist.turnB.addTo(i, b.angular, twist)
	var sum float32
	for j := range k.points[:k.count[i]] {
		p := &k.points[j]
		spinA, spinB = p.turnA.addTo(i, spinA, -p.impulse[i]), p.turnB.addTo(i, spinB, p.impulse[i])
		sum += p.impulse[i]
	}
	impulse := k.normal.at(i).Scale(sum)
	for j := range k.tangents {
		t := &k.tangents[j]
		spinA, spinB = t.turnA.addTo(i, spinA, -t.impulse[i]), t.turnB.addTo(i, spinB, t.impulse[i])
		impulse = t.direction.addTo(i, impulse, t.impulse[i])
	}
	k.apply(i, a, b, impulse, spinA, spinB)
}
