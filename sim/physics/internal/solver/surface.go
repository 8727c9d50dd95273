package solver

import "tumbledown/sim/geom"

// surface is a contact's [Surface] in its own terms.
type surface struct {
	belt    geom.Vec3 // the sliding speeds while the bodies are still
	lever   float32   // as [Surface.Rolling]
	mass    float32   // no more than the inertia about any tangent
	impulse geom.Vec3 // bearing. It has no warm start, which every manifold would have to store.
}

func (k *contactRows) prepareSurface(from *Surface) {
	r := k.response.matrix()
	k.surface = surface{
		belt:  geom.Vec3{X: from.Velocity.Dot(k.u), Y: from.Velocity.Dot(k.v())},
		lever: from.Rolling,
		mass:  inverse(geom.Max(r.X.X, r.Y.Y) + geom.Abs(r.X.Y)),
	}
}

// resistRolling resists a contact's turn about its two tangents, within a circle, as friction resists its slip.
// It is given the bearing speeds and the normal impulse, and returns the change in its own.
func (s *surface) resistRolling(speed geom.Vec3, load float32) geom.Vec3 {
	was := s.impulse
	s.impulse = was.AddScaled(geom.Vec3{X: speed.X, Y: speed.Y}, -s.mass).Limit(float32(s.lever * load))
	return s.impulse.Sub(was)
}
