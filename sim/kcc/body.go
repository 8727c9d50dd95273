package kcc

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// A KCC keeps a dynamic body, which is how all else meets it. Between its moves the body is where the capsule
// is, with the velocity that it really had, so any change to either is somebody's teleport or impulse. For the
// physics' step the body is lent out, at the velocity that the KCC wants: it pushes props, weighs on what is
// loose, and is hit. Of that step the KCC keeps only what props did to its velocity.

func lendBodies(f *world.Frame, _ struct{}) {
	for e, c := range Controllers.All(f) {
		if body := f.Body(e); f.Physics.Enabled(body) {
			c.notice(f, body)
			f.Physics.SetVelocity(body, c.kinematicVelocity.Add(c.dynamicVelocity).Add(c.base()))
			c.lent = true
		}
	}
}

// base is the velocity that the other two are measured from.
func (c *Controller) base() geom.Vec3 {
	if c.grounded {
		return c.footing.velocity
	}
	return geom.Vec3{}
}

// notice takes in what has been done to the body since the KCC left it.
func (c *Controller) notice(f *world.Frame, body physics.BodyID) {
	position, velocity := f.Physics.Pose(body).Position, f.Physics.Velocity(body)
	if position == c.position && velocity == c.velocity {
		return
	}
	change, total := velocity.Sub(c.velocity), velocity
	if change.Y == 0 && velocity != (geom.Vec3{}) { // A level shove must not turn the rise of a stair into a flight.
		total = c.kinematicVelocity.Add(c.dynamicVelocity).Add(c.base()).Add(change)
	}
	if position != c.position || change.Y != 0 && rises(total.Sub(c.base()), c.footing.normal) {
		c.grounded, c.kinematicVelocity = false, level(c.kinematicVelocity)
	}
	c.kinematicVelocity, c.dynamicVelocity = share(total.Sub(c.base()), c.kinematicVelocity)
	c.position, c.velocity = position, velocity
}

// takeBody begins a move from where the KCC was before the physics' step.
func (m *Move) takeBody() {
	c := &m.state
	if !c.lent {
		c.notice(m.Frame, m.body)
	}
	m.position, m.start = c.position, c.position
	m.Kinematic, m.Dynamic = c.kinematicVelocity, c.dynamicVelocity
	m.loadStance()
}

// feelProps takes the impulses that loose bodies gave in the physics' step. What it stands on is ridden instead.
func (m *Move) feelProps() {
	if !m.state.lent {
		return
	}
	var impulse geom.Vec3
	for _, touch := range m.Frame.Touches(m.body) {
		if m.Frame.Physics.Motion(touch.Other) == physics.Dynamic && !m.Walkable(touch.Normal) {
			impulse = impulse.AddScaled(touch.Normal, touch.Impulse)
		}
	}
	if m.grounded { // or leaning on a low prop would be a hop
		impulse = tilt(impulse.Flat(), m.ground.Normal)
	}
	if impulse != (geom.Vec3{}) {
		m.SetVelocity(m.Velocity().AddScaled(impulse, 1/m.Frame.Physics.Mass(m.body)))
	}
}

func (m *Move) giveBody(velocity geom.Vec3) {
	physics := m.Frame.Physics
	physics.SetPose(m.body, geom.Pose{Position: m.position, Orientation: m.orientation})
	physics.SetVelocity(m.body, velocity)
	m.state.position, m.state.velocity = physics.Pose(m.body).Position, physics.Velocity(m.body)
}
