package physics

import "tumbledown/sim/geom"

// Pose returns where a body's origin is and how it is turned.
func (w *World) Pose(id BodyID) geom.Pose {
	b, slot := w.find(id)
	if slot == 0 {
		return geom.Pose{}
	}
	return b.pose
}

// Center returns a body's centre of mass, in the world.
// For one that is not dynamic it is the middle of its shapes' bounds.
func (w *World) Center(id BodyID) geom.Vec3 {
	b, slot := w.find(id)
	if b.dynamic() || b.firstShape == 0 {
		return b.pose.Position.Add(b.centreOffset())
	}
	bounds := w.shapes.At(b.firstShape).bounds
	for _, s := range w.shapesOf(slot) {
		bounds = bounds.Union(s.bounds)
	}
	return bounds.Center()
}

// SetPose moves a body at once, a static one too, and wakes it and what it touched.
// It keeps its velocity, and those of its contacts that still hold. A pose that is not finite is ignored.
func (w *World) SetPose(id BodyID, pose geom.Pose) {
	b, slot := w.find(id)
	if slot == 0 || !finitePose(pose) {
		return
	}
	w.wakeWithNeighbours(slot)
	pose = clampPose(pose)
	if pose.Position != b.pose.Position {
		b.residue = geom.Vec3{}
	}
	b.pose = pose
	w.updateBounds(slot)
	if !w.awake.Has(slot) {
		w.displaced.Add(slot)
	}
}

// TakeDisplaced appends to out the static and disabled bodies that [World.SetPose] has moved since it was last called.
// Any other body that moves is in [World.Awake]. The list is in no checksum, and changes no result.
func (w *World) TakeDisplaced(out []BodyID) []BodyID {
	for slot := range w.displaced.All() {
		out = append(out, w.bodyID(slot))
	}
	w.displaced.Clear()
	return out
}

// Velocity returns how fast a body's centre of mass moves. A kinematic body's is taken to be its origin.
func (w *World) Velocity(id BodyID) geom.Vec3 {
	b, _ := w.find(id)
	return b.velocity
}

// AngularVelocity returns a body's axis of spin times its rate, in the world's axes.
func (w *World) AngularVelocity(id BodyID) geom.Vec3 {
	b, _ := w.find(id)
	return b.spin
}

// VelocityAt returns how fast the part of a body at a point of the world moves.
func (w *World) VelocityAt(id BodyID, point geom.Vec3) geom.Vec3 {
	b, _ := w.find(id)
	return b.velocityAt(point.Sub(b.pose.Position).Sub(b.centreOffset()))
}

func (b *body) velocityAt(anchor geom.Vec3) geom.Vec3 { return b.velocity.Add(b.spin.Cross(anchor)) }

// SetVelocity sets a moving body's velocity, up to [MaxSpeed], and wakes it if that is a change.
// One that is not finite is ignored.
func (w *World) SetVelocity(id BodyID, velocity geom.Vec3) {
	b, slot := w.find(id)
	w.setRate(slot, &b.velocity, velocity, MaxSpeed)
}

// SetAngularVelocity is SetVelocity for spin, which is capped too.
func (w *World) SetAngularVelocity(id BodyID, spin geom.Vec3) {
	b, slot := w.find(id)
	w.setRate(slot, &b.spin, spin, maxSpin)
}

func (w *World) setRate(slot int32, rate *geom.Vec3, to geom.Vec3, limit float32) {
	if w.bodies.At(slot).def.Motion != Static && to.Finite() && to != *rate {
		*rate = capped(to, limit)
		w.wake(slot)
	}
}

// advance shifts a body's centre of mass and turns the body about it.
func (b *body) advance(shift geom.Vec3, orientation geom.Quat) {
	before := b.centreOffset()
	b.pose.Orientation = orientation
	// Kahan's summation: what the position fails to take up is kept for next time.
	shift = shift.Add(before.Sub(b.centreOffset())).Add(b.residue)
	position := b.pose.Position.Add(shift)
	b.residue = shift.Sub(position.Sub(b.pose.Position))
	b.pose.Position = vectorWithin(position, -maxDistance, maxDistance)
}
