package kcc

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// A KCC keeps a dynamic body, which is how all else meets it. Between its moves the body is where the capsule
// is, with the velocity that it really had, so any change to either is a teleport or an impulse from outside. For the
// physics' step the body is lent out, at the velocity that the KCC wants: it pushes props, weighs on what is
// loose, and is hit. Of that step the KCC keeps only what props and joints did to its velocity.

func lendBodies(f *world.Frame, _ struct{}) {
	for e, c := range Controllers.All(f) {
		if body := f.Body(e); f.Physics.Enabled(body) {
			c.readBody(f, body)
			f.Physics.SetVelocity(body, c.lentVelocity(f))
			c.lent = true
		}
	}
}

type motion struct{ position, velocity geom.Vec3 }

// noteStep lets a KCC tell what the physics did to its body from what a system does before the KCC's turn.
func noteStep(f *world.Frame, _ struct{}) {
	for e, c := range Controllers.All(f) {
		if c.lent {
			c.stepped = motion{f.Pose(e).Position, f.Physics.Velocity(f.Body(e))}
		}
	}
}

// lentVelocity is its body's at the start of the physics' step. On loose ground the body keeps the vertical speed that
// the last step left it, so that it bears down with its weight and no more. Otherwise each plank of a bridge, which
// lifts the capsule at no cost, would be stamped on.
func (c *Controller) lentVelocity(f *world.Frame) geom.Vec3 {
	velocity := c.wanted()
	if c.grounded && f.Physics.Motion(c.footing.body) == physics.Dynamic {
		velocity.Y = c.stepped.velocity.Y
	}
	return velocity
}

// wanted is the velocity that it would have if nothing were in its way.
func (c *Controller) wanted() geom.Vec3 {
	return c.kinematicVelocity.Add(c.dynamicVelocity).Add(c.base())
}

// base is the velocity that the other two are measured from.
func (c *Controller) base() geom.Vec3 {
	if c.grounded {
		return c.footing.velocity
	}
	return geom.Vec3{}
}

// readBody takes in what has been done to the body since the KCC left it.
func (c *Controller) readBody(f *world.Frame, body physics.BodyID) {
	position, velocity := f.Physics.Pose(body).Position, f.Physics.Velocity(body)
	if position == c.position && velocity == c.velocity {
		return
	}
	change, total := velocity.Sub(c.velocity), velocity
	if change.Y == 0 && velocity != (geom.Vec3{}) { // A level shove must not turn the rise of a stair into a flight.
		total = c.wanted().Add(change)
	}
	if position != c.position || change.Y != 0 && rises(total.Sub(c.base()), c.footing.normal) {
		c.grounded = false
		c.kinematicVelocity = flatten(c.kinematicVelocity)
	}
	c.kinematicVelocity, c.dynamicVelocity = splitVelocity(total.Sub(c.base()), c.kinematicVelocity)
	c.position = position
	c.velocity = velocity
}

// takeBody begins a move from where the KCC was before the physics' step.
func (m *Move) takeBody() {
	c := &m.state
	if !c.lent {
		c.readBody(m.Frame, m.body)
	} else if position := m.Frame.Physics.Pose(m.body).Position; position != c.stepped.position {
		c.position = position
		c.grounded = false
	}
	if c.grounded && m.passesThrough(c.footing.body) { // It has picked its ground up, say.
		c.grounded = false
		c.dynamicVelocity = c.dynamicVelocity.Add(c.footing.velocity)
	}
	m.position = c.position
	m.start = c.position
	m.Kinematic = c.kinematicVelocity
	m.Dynamic = c.dynamicVelocity
	m.loadGround()
}

// takeImpulses takes the impulses that loose bodies and joints gave in the physics' step, and systems since.
// What it stands on is ridden instead.
func (m *Move) takeImpulses() {
	const leastTug = 0.2 // m/s, which is more than the solver's rounding
	if !m.state.lent {
		return
	}
	p := m.Frame.Physics
	var change geom.Vec3
	// That is the joints' tug, once the contacts are taken out too.
	tug := m.state.stepped.velocity.Sub(m.state.lentVelocity(m.Frame)).AddScaled(m.Gravity, -world.Dt)
	for _, touch := range m.Frame.Touches(m.body) {
		push := touch.Normal.Scale(touch.Impulse / p.Mass(m.body))
		tug = tug.Sub(push)
		if p.Motion(touch.Other) == physics.Dynamic && !m.Walkable(touch.Normal) {
			change = change.Add(push)
		}
	}
	if p.Joined(m.body) && (tug.Length() > leastTug || !m.grounded) {
		change = change.Add(tug)
	}
	if m.grounded { // or leaning on a low prop would be a hop
		change = alongSlope(change.Flat(), m.ground.Normal)
	}
	change = change.Add(p.Velocity(m.body).Sub(m.state.stepped.velocity))
	if change != (geom.Vec3{}) {
		m.SetVelocity(m.Velocity().Add(change))
	}
}

func (m *Move) giveBody(velocity geom.Vec3) {
	physics := m.Frame.Physics
	physics.SetPose(m.body, geom.Pose{Position: m.position, Orientation: m.orientation})
	physics.SetVelocity(m.body, velocity)
	m.state.position = physics.Pose(m.body).Position
	m.state.velocity = physics.Velocity(m.body)
}
