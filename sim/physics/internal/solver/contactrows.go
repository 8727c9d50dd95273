package solver

import "tumbledown/sim/geom"

// contactRows is a contact made linear about its bodies' poses as the tick begins.
//
// Every pass reads it, so it is small. Its points and its friction have no Jacobians of their own: all act through
// the six ways in which B can move against A at the contact's centre. With tangents u and v, they come in two threes:
//
//	bearing: the turn about u, the turn about v, the motion along the normal
//	sliding: the motion along u, the motion along v, the turn about the normal
//
// So a pass measures the bodies once, solves in those terms, and applies the sum of its impulses once.
type contactRows struct {
	a, b                       int32
	inverseMassA, inverseMassB float32
	anchorA, anchorB           geom.Vec3 // from each centre of mass to the contact's
	normal, u                  geom.Vec3
	// A patch has several points or an [Extra]. Any other contact has one point, at its centre.
	patch, hasExtra bool
	moved           geom.Vec3 // bearing, since the tick began
	friction        friction
	// A cache line has two words of a batch's rows, and those that a pass writes are to share theirs.
	_      float32
	points [MaxPoints]pointRow // those that a patch does not have are zero

	// These are only of a patch.
	response symmetric // the bearing speeds that each bearing impulse gives
	tilting  tilting

	// And these only of one with an Extra.
	rebounds [MaxPoints]float32
	surface  surface
}

type pointRow struct {
	armU, armV     float32 // how fast it parts as the contact turns about each tangent
	start          float32 // its separation when the tick began
	mass           float32
	impulse, total float32 // of this substep, and of all so far
}

// used returns the points that are set.
func (k *contactRows) used() []pointRow {
	count := int32(1)
	if k.patch {
		count = MaxPoints
	}
	return k.points[:count]
}

// share returns the point's share of a bearing motion.
func (p *pointRow) share(bearing geom.Vec3) float32 {
	return bearing.Z + float32(p.armU*bearing.X) + float32(p.armV*bearing.Y)
}

// push returns the bearing impulse of a push at the point.
func (p *pointRow) push(impulse float32) geom.Vec3 {
	return geom.V(float32(p.armU*impulse), float32(p.armV*impulse), impulse)
}

// responseTo returns the bearing speeds that a unit push at a point gives.
func (k *contactRows) responseTo(p *pointRow) geom.Vec3 {
	r := k.response.matrix()
	return r.Z.AddScaled(r.X, p.armU).AddScaled(r.Y, p.armV)
}

func (k *contactRows) v() geom.Vec3 { return k.normal.Cross(k.u) }

// inAxes returns a vector's parts along u, v and the normal.
func (k *contactRows) inAxes(world geom.Vec3) geom.Vec3 {
	return geom.V(k.u.Dot(world), k.v().Dot(world), k.normal.Dot(world))
}

// relative returns how B moves against A at the contact's centre.
func (k *contactRows) relative(a, b *velocity) velocity {
	bySpin := b.angular.Cross(k.anchorB).Sub(a.angular.Cross(k.anchorA))
	return velocity{b.linear.Sub(a.linear).Add(bySpin), b.angular.Sub(a.angular)}
}

func (k *contactRows) bearing(relative velocity) geom.Vec3 {
	return geom.V(k.u.Dot(relative.angular), k.v().Dot(relative.angular), k.normal.Dot(relative.linear))
}

func (k *contactRows) sliding(relative velocity) geom.Vec3 {
	return geom.V(k.u.Dot(relative.linear), k.v().Dot(relative.linear), k.normal.Dot(relative.angular))
}

// applyBearing is apply with no sliding impulse.
func (k *contactRows) applyBearing(a, b *motion, bearing geom.Vec3) {
	k.exchange(a, b, k.normal.Scale(bearing.Z), k.u.Scale(bearing.X).AddScaled(k.v(), bearing.Y))
}

// apply gives B impulses, and A the opposite.
func (k *contactRows) apply(a, b *motion, bearing, sliding geom.Vec3) {
	v := k.v()
	linear := k.normal.Scale(bearing.Z).AddScaled(k.u, sliding.X).AddScaled(v, sliding.Y)
	couple := k.u.Scale(bearing.X).AddScaled(v, bearing.Y).AddScaled(k.normal, sliding.Z)
	k.exchange(a, b, linear, couple)
}

func (k *contactRows) exchange(a, b *motion, linear, couple geom.Vec3) {
	spinA := a.angular.Sub(a.startTensor.times(k.anchorA.Cross(linear).Add(couple)))
	if k.inverseMassA != 0 { // Fixed bodies are shared, and so never changed.
		a.linear = a.linear.AddScaled(linear, -k.inverseMassA)
		a.angular = spinA
	}
	spinB := b.angular.Add(b.startTensor.times(k.anchorB.Cross(linear).Add(couple)))
	if k.inverseMassB != 0 {
		b.linear = b.linear.AddScaled(linear, k.inverseMassB)
		b.angular = spinB
	}
}
