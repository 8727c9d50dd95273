package physics

import "tumbledown/sim/geom"

const (
	density = 500 // kg/m³, about that of wood

	// A body with no solid shape is a ball of this radius and, unless it has one, this mass.
	bareRadius, bareMass = 0.1, 1

	// No moment of inertia is less than this share of the greatest. A needle's spin
	// about its own length would otherwise be too quick for float32 and the substeps.
	leastMoment = 1e-3
)

// updateMass works out what follows from a body's description and shapes.
func (w *World) updateMass(slot int32) {
	b := w.bodies.At(slot)
	b.centre = geom.Vec3{}
	b.axes = geom.NoTurn()
	b.mass = 0
	b.inverseInertia = geom.Vec3{}
	b.reach = 0
	if b.def.Motion == Static {
		return
	}
	volume, centre, spread := w.distribution(slot)
	if b.dynamic() { // A kinematic body turns about its origin.
		b.centre = centre
		b.setInertia(volume, spread)
	}
	for _, s := range w.shapesOf(slot) {
		s.arm = s.pose.Apply(w.specOf(s).centroid).Sub(b.centre)
		b.reach = geom.Max(b.reach, s.arm.Length()+s.outer)
	}
}

// distribution returns the volume of a body's solid shapes, their centroid,
// and their inertia about it for a mass of 1 kg.
func (w *World) distribution(slot int32) (volume float32, centre geom.Vec3, spread geom.Mat3) {
	for _, s := range w.shapesOf(slot) {
		part := w.formOf(s).Mass()
		if s.trigger || part.Volume <= 0 {
			continue
		}
		share := part.Volume / (volume + part.Volume)
		turn := s.pose.Orientation.Matrix()
		own := turn.Mul(part.Inertia.Scale(1 / part.Volume)).Mul(turn.Transpose())
		// The parallel axis theorem for two parts: their reduced mass, at the distance between them.
		apart := s.pose.Apply(part.Center).Sub(centre)
		spread = spread.Scale(1 - share).Add(own.Scale(share)).
			Add(pointInertia(apart).Scale(float32(share * (1 - share))))
		volume, centre = volume+part.Volume, centre.AddScaled(apart, share)
	}
	return volume, centre, spread
}

// pointInertia returns |r|²·1 − r·rᵀ.
func pointInertia(r geom.Vec3) geom.Mat3 {
	lengthSq := r.LengthSq()
	outer := geom.Mat3{X: r.Scale(-r.X), Y: r.Scale(-r.Y), Z: r.Scale(-r.Z)}
	return geom.Diagonal(geom.V(lengthSq, lengthSq, lengthSq)).Add(outer)
}

func (b *body) setInertia(volume float32, spread geom.Mat3) {
	moments := geom.V(1, 1, 1).Scale(0.4 * bareRadius * bareRadius)
	b.mass = bareMass
	if volume > 0 {
		b.mass = float32(volume * density)
	}
	if b.def.Mass > 0 {
		b.mass = b.def.Mass
	}
	b.mass = geom.Clamp(b.mass, minMass, maxMass)
	switch box := b.def.InertiaBox; {
	case b.def.Upright:
		return
	case box != geom.Vec3{}:
		box = box.Mul(box)
		moments = geom.V(box.Y+box.Z, box.Z+box.X, box.X+box.Y).Scale(1.0 / 12)
	case volume > 0:
		b.axes, moments = principalAxes(spread)
	}
	least := geom.Max(float32(geom.Max(moments.X, geom.Max(moments.Y, moments.Z))*leastMoment), minSize*minSize/10)
	moments = moments.Max(geom.V(least, least, least)).Scale(b.mass)
	b.inverseInertia = geom.V(1/moments.X, 1/moments.Y, 1/moments.Z)
}

// principalAxes diagonalises a symmetric matrix by Jacobi's rotations.
func principalAxes(inertia geom.Mat3) (axes geom.Quat, moments geom.Vec3) {
	const rotations = 12 // each takes out the greatest product of inertia; about six reach float32's precision
	axes = geom.NoTurn()
	m := inertia
	for range rotations {
		axis := geom.V(1, 0, 0)
		product := m.Y.Z
		difference := m.Y.Y - m.Z.Z
		if geom.Abs(m.Z.X) > geom.Abs(product) {
			axis = geom.V(0, 1, 0)
			product = m.Z.X
			difference = m.Z.Z - m.X.X
		}
		if geom.Abs(m.X.Y) > geom.Abs(product) {
			axis = geom.V(0, 0, 1)
			product = m.X.Y
			difference = m.X.X - m.Y.Y
		}
		if geom.Abs(product) <= float32((m.X.X+m.Y.Y+m.Z.Z)*1e-6) {
			break
		}
		if difference < 0 { // Take the smaller of the two turns that would do.
			product, difference = -product, -difference
		}
		axes = axes.Mul(geom.AxisAngle(axis, float32(geom.Atan2(product+product, difference)*0.5))).Unit()
		turn := axes.Matrix()
		m = turn.Transpose().Mul(inertia).Mul(turn)
	}
	return axes, geom.V(m.X.X, m.Y.Y, m.Z.Z)
}
