package kcc

import (
	"cmp"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// skin is how near a surface must be to count as touched, in metres.
const skin = 0.008

// Contact is a solid surface that the capsule touches.
type Contact struct {
	Body             physics.BodyID
	Position, Normal geom.Vec3 // on the surface, and out of it

	depth  float32 // negative for a gap
	motion physics.Motion
}

// processorCollider is a collider that names a processor.
type processorCollider struct {
	collider  ecs.Entity
	processor Processor
}

// capsule is a move's shape, where it is, and what it touches there.
type capsule struct {
	body            physics.BodyID
	shape, padded   physics.Geometry
	offset          geom.Vec3 // from the entity's origin to the shape's middle
	radius          float32
	maxStep         float32 // the longest step, which keeps its axis well clear of what it meets
	minGroundY      float32 // of a walkable normal
	start, position geom.Vec3
	orientation     geom.Quat

	contacts           []Contact
	struck             []Contact // in its last advance, before it was pushed out
	processorColliders []processorCollider
	planes             []plane
	passes             func(physics.BodyID) bool
	passing            physics.BodyID // one more that it passes
}

func (m *Move) loadCapsule() {
	const leeway = 0.05 // degrees, so that rounding does not decide a slope built right at the limit
	f := m.Frame
	collider := world.Colliders.Get(f, m.Entity).Scaled(world.Nodes.Get(f, m.Entity).Scale)
	m.body = f.Body(m.Entity)
	m.orientation = f.Physics.Pose(m.body).Orientation
	m.shape = physics.Capsule(collider.Radius, collider.Height)
	m.padded = physics.Capsule(collider.Radius+skin, collider.Height+2*skin)
	m.offset = m.orientation.Rotate(collider.Offset)
	m.maxStep = float32(collider.Radius * 0.6)
	m.radius = collider.Radius
	_, m.minGroundY = geom.SinCos(float32((m.state.MaxSlope + leeway) * geom.Degree))
	m.contacts = m.contacts[:0]
	m.processorColliders = m.processorColliders[:0]
}

// Position returns where the entity's origin is, which for a character is its feet.
func (m *Move) Position() geom.Vec3 { return m.position }

// Contacts returns the solids that the capsule touches after a step. Do not change them.
func (m *Move) Contacts() []Contact { return m.contacts }

// Walkable reports whether a surface with the given normal is ground.
func (m *Move) Walkable(normal geom.Vec3) bool { return normal.Y >= m.minGroundY }

// Shift moves the capsule further, sliding along what it meets. It runs no stage, and changes no velocity.
func (m *Move) Shift(way geom.Vec3) {
	way = clampVelocity(way).Limit(m.maxStep * maxSteps)
	steps := 1 + geom.Round(geom.Floor(way.Length()/m.maxStep))
	for range steps {
		m.advance(way.Scale(1 / float32(steps)))
	}
}

// Teleport puts the capsule somewhere else at once, off the ground and clear of what is there. It keeps its velocity.
func (m *Move) Teleport(position geom.Vec3) {
	if world.CheckPosition(position) != nil {
		return
	}
	m.takeOff()
	m.start = m.start.Add(position.Sub(m.position))
	m.position = position
	m.Step.WasGrounded = false
	m.advance(geom.Vec3{})
}

// findContacts finds what the capsule touches where it is.
func (m *Move) findContacts() {
	m.contacts = m.contacts[:0]
	m.processorColliders = m.processorColliders[:0]
	if !m.Frame.Stores().Alive(m.Entity) {
		return
	}
	overlaps := m.Frame.Overlaps(m.Entity, m.padded, geom.At(m.position.Add(m.offset)))
	for i := range overlaps {
		o := &overlaps[i]
		if o.Processor != 0 {
			m.processorColliders = append(m.processorColliders, processorCollider{o.Entity, o.Processor})
		}
		if !o.Trigger {
			surface := o.Position.AddScaled(o.Normal, o.Depth/2) // It is given midway through the overlap.
			m.contacts = append(m.contacts, Contact{
				o.Body, surface, o.Normal, o.Depth - skin, m.Frame.Physics.Motion(o.Body),
			})
		}
	}
	for i := len(m.contacts) - 1; i >= 0; i-- {
		if m.isHidden(i) {
			m.contacts = slices.Delete(m.contacts, i, i+1)
		}
	}
	if len(m.contacts) > MaxContacts {
		m.reachLimit("it touches as many surfaces as it can")
		slices.SortStableFunc(m.contacts, func(a, b Contact) int {
			return cmp.Or(cmp.Compare(a.motion, b.motion), cmp.Compare(b.depth, a.depth))
		})
		m.contacts = m.contacts[:MaxContacts]
	}
}

// isHidden reports whether a contact lies in or behind the plane of a deeper one, as the edge of the next
// piece of a wall does. To be clear of that plane is to be clear of it, and its slanted normal would be a snag.
func (m *Move) isHidden(index int) bool {
	c, tolerance := &m.contacts[index], m.tolerance()
	for i := range m.contacts {
		if other := &m.contacts[i]; i != index && other.motion <= c.motion && other.depth >= c.depth &&
			c.Position.Sub(other.Position).Dot(other.Normal) <= tolerance {
			return true
		}
	}
	return false
}

const maxProbes = 6

// Probe is a cast of the capsule, kept so that it can be drawn.
type Probe struct {
	From, To geom.Vec3 // places of the entity's origin
	Hit      bool
}

// Probe slides a copy of the capsule from one place of the entity's origin toward another. It returns
// where that stops, a few millimetres short of the first solid, and what it hit if it did.
func (m *Move) Probe(from, way geom.Vec3) (stop geom.Vec3, surface Contact, hit bool) {
	stop, surface, hit = m.cast(from, way)
	if kept := len(m.state.Probes()); kept < maxProbes && stop.Finite() {
		m.state.probes[kept] = Probe{from, stop, hit}
	}
	return stop, surface, hit
}

func (m *Move) cast(from, way geom.Vec3) (stop geom.Vec3, surface Contact, hit bool) {
	first, hit := m.Frame.Physics.Cast(m.shape, geom.At(from.Add(m.offset)),
		way, physics.Filter{Except: m.body, Skip: m.passes})
	if !hit {
		return from.Add(way), Contact{}, false
	}
	return from.AddScaled(way, first.Fraction),
		Contact{Body: first.Body, Position: first.Position, Normal: first.Normal}, true
}

func (m *Move) passesThrough(body physics.BodyID) bool {
	return body == m.passing || !m.Frame.Stores().Alive(m.Entity) || m.Frame.Passes(m.Entity, body)
}
