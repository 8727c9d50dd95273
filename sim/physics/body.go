package physics

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// BodyID names a body. Zero is none. Ids follow from the calls made, so they are the same on every machine.
type BodyID uint64

// Motion says what moves a body.
type Motion uint8

// The kinds of motion.
const (
	Static    Motion = iota // nothing
	Kinematic               // its own velocity, whatever is in the way
	Dynamic                 // gravity, contacts and joints
)

// BodyDef describes a body, apart from its shapes.
type BodyDef struct {
	Motion                  Motion
	Mass                    float32   // 0: from the shapes' volume at 500 kg/m³
	InertiaBox              geom.Vec3 // if not zero, the full extents of a box whose inertia replaces the shapes'
	LinearDrag, AngularDrag float32   // speed decays as e^(−drag·t)
	GravityScale            float32
	Upright                 bool // contacts and joints never turn it
}

// body begins with what its contacts read in every tick, as a shape does.
type body struct {
	pose geom.Pose // of its origin
	// residue is what pose.Position is too coarse to hold: 10 km out, a float32 steps by a millimetre.
	residue        geom.Vec3
	velocity, spin geom.Vec3 // of its centre of mass
	centre         geom.Vec3 // of mass, in its own space
	reach          float32   // from the centre to its furthest point
	nextAsleep     int32     // a sleeping island is a ring; 0 for a body that is not asleep
	def            BodyDef

	firstShape           int32
	restTicks            uint8 // for how long it has been slow enough to sleep
	weightless, disabled bool

	// A memo's digest ends here. These follow from def and the shapes, as centre and reach do.
	axes           geom.Quat // its principal axes, in its own space
	mass           float32
	inverseInertia geom.Vec3 // about the axes

	owner uint64
}

func (b *body) dynamic() bool { return b.def.Motion == Dynamic }

// driven reports whether it is a kinematic body on the move.
func (b *body) driven() bool {
	return b.def.Motion == Kinematic && (b.velocity != geom.Vec3{} || b.spin != geom.Vec3{})
}

// centreOffset returns the way from its origin to its centre of mass, in the world's axes.
func (b *body) centreOffset() geom.Vec3 {
	if b.centre == (geom.Vec3{}) {
		return geom.Vec3{}
	}
	return b.pose.Orientation.Rotate(b.centre)
}

// offsetTo returns the way from b's origin to another's, precisely however far out they are.
func (b *body) offsetTo(other *body) geom.Vec3 {
	return other.pose.Position.Sub(b.pose.Position).Add(other.residue.Sub(b.residue))
}

func (def BodyDef) clamped() BodyDef {
	def.Motion = min(def.Motion, Dynamic)
	def.Mass = geom.Within(def.Mass, 0, maxMass)
	def.InertiaBox = vectorWithin(def.InertiaBox, 0, maxSize)
	def.LinearDrag = geom.Within(def.LinearDrag, 0, maxFactor)
	def.AngularDrag = geom.Within(def.AngularDrag, 0, maxFactor)
	def.GravityScale = geom.Within(def.GravityScale, -maxFactor, maxFactor)
	return def
}

// find returns a body and its slot. For a stale id they are the fixed world and 0.
func (w *World) find(id BodyID) (*body, int32) {
	slot := store.Find(&w.bodies, uint64(id))
	return w.bodies.At(slot), slot
}

func (w *World) bodyID(slot int32) BodyID { return BodyID(store.ID(&w.bodies, slot)) }

// AddBody makes a body with no shapes yet. The owner is the caller's to give a meaning.
func (w *World) AddBody(owner uint64, pose geom.Pose, def BodyDef) BodyID {
	slot := store.Add(&w.bodies, &body{owner: owner, pose: clampPose(pose), def: def.clamped()})
	w.updateMass(slot)
	w.wake(slot)
	return w.bodyID(slot)
}

// SetBody changes a body's description, and wakes it. Its contacts last unless its motion changes.
// One that becomes dynamic loses its meshes, which [World.AddShape] would refuse it.
func (w *World) SetBody(id BodyID, def BodyDef) {
	b, slot := w.find(id)
	if slot == 0 {
		return
	}
	w.wakeWithNeighbours(slot)
	def = def.clamped()
	if def.Motion == b.def.Motion {
		b.def = def
	} else {
		for shape := b.firstShape; shape != 0 && def.Motion == Dynamic; {
			s, id := *w.shapes.At(shape), ShapeID(store.ID(&w.shapes, shape))
			if s.mesh() {
				w.RemoveShape(id)
			}
			shape = s.next
		}
		w.detach(slot)
		b.def = def
		w.attach(slot)
	}
	if def.Motion == Static {
		b.velocity = geom.Vec3{}
		b.spin = geom.Vec3{}
	}
	w.updateMass(slot)
}

// RemoveBody removes a body with its shapes, joints and ignored pairs, and wakes what it touched.
func (w *World) RemoveBody(id BodyID) {
	b, slot := w.find(id)
	if slot == 0 {
		return
	}
	w.detach(slot)
	w.slots = w.slots[:0]
	for joint := range w.jointGraph.Edges(slot) {
		w.slots = append(w.slots, joint)
	}
	slices.Sort(w.slots) // The order decides the ids to come, and the graph's is no part of the state.
	for _, joint := range w.slots {
		w.releaseJoint(joint)
	}
	for b.firstShape != 0 {
		first := b.firstShape
		b.firstShape = w.shapes.At(first).next
		w.releaseShape(first)
	}
	w.forgetIgnored(slot)
	w.displaced.Remove(slot)
	store.Remove(&w.bodies, slot)
}

// SetEnabled puts a body in or out of the simulation. One that is out has no contacts, its joints
// are idle and queries do not see it, but its pose and velocity can still be set and read.
func (w *World) SetEnabled(id BodyID, enabled bool) {
	b, slot := w.find(id)
	if slot == 0 || b.disabled != enabled {
		return
	}
	w.detach(slot)
	b.disabled = !enabled
	w.attach(slot)
}

// Enabled reports whether a body is in the simulation.
func (w *World) Enabled(id BodyID) bool {
	b, slot := w.find(id)
	return slot != 0 && !b.disabled
}

// detach takes a body out of the broad phase and its island, and wakes what depended on it.
func (w *World) detach(slot int32) {
	w.wakeWithNeighbours(slot)
	for contact := range w.contactGraph.Edges(slot) {
		w.removeContact(contact)
	}
	for shape := range w.shapesOf(slot) {
		w.removeLeaf(shape)
	}
	w.awake.Remove(slot)
}

// attach undoes detach, unless the body is disabled.
func (w *World) attach(slot int32) {
	for shape := range w.shapesOf(slot) {
		w.addLeaf(shape)
	}
	w.wake(slot)
}

// Owner returns what AddBody was given.
func (w *World) Owner(id BodyID) uint64 {
	b, _ := w.find(id)
	return b.owner
}

// Motion returns what moves a body.
func (w *World) Motion(id BodyID) Motion {
	b, _ := w.find(id)
	return b.def.Motion
}

// Mass returns a dynamic body's mass. Any other has none.
func (w *World) Mass(id BodyID) float32 {
	b, _ := w.find(id)
	return b.mass
}

// SetWeightless turns gravity off or on for a body, and leaves its GravityScale alone.
func (w *World) SetWeightless(id BodyID, weightless bool) {
	if b, slot := w.find(id); slot != 0 && b.weightless != weightless {
		b.weightless = weightless
		w.wake(slot)
	}
}

// Weightless reports whether gravity is turned off for a body.
func (w *World) Weightless(id BodyID) bool {
	b, _ := w.find(id)
	return b.weightless
}

// gravity returns the acceleration with which a body falls.
func (w *World) gravity(b *body) geom.Vec3 {
	if b.weightless || !b.dynamic() {
		return geom.Vec3{}
	}
	return w.settings.Gravity.Scale(b.def.GravityScale)
}
