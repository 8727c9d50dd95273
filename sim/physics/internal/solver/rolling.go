package solver

import "tumbledown/sim/geom"

// rolling resists a contact's turn about its two tangents, within a circle, as friction resists its slip.
type rolling struct {
	lever float32 // as [Surface.Rolling]; at 0 the rest is not set
	mass  float32 // no more than the inertia about any tangent
	u, v  roll
}

type roll struct {
	turnA, turnB geom.Vec3
	impulse      float32
}

// prepare sets the rows up. They have no warm start, which every manifold would have to store.
func (r *rolling) prepare(c *Contact, a, b *inertia, f *friction) {
	r.lever = c.Surface.Rolling
	if r.lever == 0 {
		return
	}
	u, v := f.u.direction, f.v.direction
	r.u = roll{turnA: a.turnedBy(u), turnB: b.turnedBy(u)}
	r.v = roll{turnA: a.turnedBy(v), turnB: b.turnedBy(v)}
	turnU, turnV := r.u.turnA.Add(r.u.turnB), r.v.turnA.Add(r.v.turnB)
	r.mass = inverse(geom.Max(turnU.Dot(u), turnV.Dot(v)) + geom.Abs(turnU.Dot(v)))
}

// solve changes the spins, given the normal impulse.
func (r *rolling) solve(f *friction, w *spins, load float32) {
	spin := w.b.Sub(w.a)
	wanted := geom.Vec3{
		X: r.u.impulse - float32(r.mass*spin.Dot(f.u.direction)),
		Y: r.v.impulse - float32(r.mass*spin.Dot(f.v.direction)),
	}.Limit(float32(r.lever * load))
	w.add(r.u.turnA, r.u.turnB, wanted.X-r.u.impulse)
	w.add(r.v.turnA, r.v.turnB, wanted.Y-r.v.impulse)
	r.u.impulse = wanted.X
	r.v.impulse = wanted.Y
}
