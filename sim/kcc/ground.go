package kcc

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// groundState is what a move knows of the ground.
type groundState struct {
	grounded bool
	ground   Contact
	walking  bool      // its velocities lie along the ground
	base     geom.Vec3 // the velocity that they are measured from
	carried  bool      // this tick's share of that velocity has been moved already
}

// Grounded reports whether the capsule stands on something.
func (m *Move) Grounded() bool { return m.grounded }

// Ground returns what the capsule stands on, or last stood on.
func (m *Move) Ground() Contact { return m.ground }

// Stand makes a surface the ground until the next step, though the capsule may not touch it.
func (m *Move) Stand(ground Contact) {
	if m.Walkable(ground.Normal) {
		m.grounded = true
		m.ground = ground
	}
}

func (m *Move) loadGround() {
	c := &m.state
	m.groundState = groundState{
		grounded: c.grounded, walking: c.grounded, carried: c.grounded, base: c.base(),
		ground: Contact{Body: c.footing.body, Position: c.footing.position, Normal: c.footing.normal},
	}
}

func (m *Move) storeGround() {
	c := &m.state
	if !m.grounded {
		m.Dynamic = m.Dynamic.Add(m.base)
	}
	c.grounded = m.grounded
	c.kinematicVelocity = clampVelocity(m.Kinematic)
	c.dynamicVelocity = clampVelocity(m.Dynamic)
}

// keepMomentum ends a move by noting how its ground lies and moves.
func (m *Move) keepMomentum() {
	m.matchGround()
	if m.grounded {
		m.state.footing = footing{
			body: m.ground.Body, position: m.ground.Position, normal: m.ground.Normal,
			velocity: m.velocityOf(m.ground), pose: m.Frame.Physics.Pose(m.ground.Body), beneath: true,
		}
	}
}

func (m *Move) velocityOf(c Contact) geom.Vec3 {
	return m.Frame.Physics.VelocityAt(c.Body, c.Position).Add(m.beltOf(c))
}

func (m *Move) beltOf(c Contact) geom.Vec3 {
	return m.Frame.Physics.SurfaceVelocity(c.Body, c.Position, c.Normal)
}

// followGround takes the capsule along by as much as its ground has moved and turned, as far as other things let it.
func (m *Move) followGround() {
	was, is := m.state.footing.pose, m.Frame.Physics.Pose(m.ground.Body)
	belt := m.beltOf(m.ground).Scale(physics.Dt)
	if !m.grounded || was == is && belt == (geom.Vec3{}) {
		return
	}
	spot := is.Apply(was.Unapply(m.ground.Position))
	way, turn := spot.Sub(m.ground.Position), is.Orientation.Mul(was.Orientation.Inverse())
	// Ground that has gone, or been put somewhere else, takes nobody with it.
	if is == (geom.Pose{}) ||
		way.Length() > m.maxStep+float32(m.Frame.Physics.VelocityAt(m.ground.Body, spot).Length()*(2*physics.Dt)) {
		return
	}
	m.ground.Position = spot
	m.base = m.velocityOf(m.ground)
	way = way.Add(belt)
	if yaw := turn.Turn().Y; yaw != 0 && m.Frame.Physics.Motion(m.ground.Body) == physics.Kinematic {
		spin := geom.AxisAngle(geom.Up(1), yaw)
		m.orientation = spin.Mul(m.orientation).Unit()
		m.turned = true
	}
	m.passing = m.ground.Body
	stop, _, blocked := m.cast(m.position, way)
	rest := m.position.Add(way).Sub(stop)
	m.passing = 0
	m.position = stop
	if blocked {
		m.Shift(rest)
	}
}

// followGroundInAir keeps the capsule over the platform that it has jumped from, though that turns or changes speed.
func (m *Move) followGroundInAir() {
	left := &m.state.footing
	if !left.beneath || m.carried {
		return
	}
	velocity, over := m.Frame.PlatformUnder(m.position.Add(m.offset), left.body)
	left.beneath = over
	if over {
		m.Dynamic = m.Dynamic.Add(velocity.Sub(left.velocity.Flat()))
		left.velocity = velocity
	}
}

// findGround stands the capsule on the flattest ground that it touches and is not rising from.
func (m *Move) findGround() {
	const still = 0.01 // m/s
	was := m.grounded
	m.grounded = false
	for _, c := range m.contacts {
		rise := m.Dynamic.Y
		if !m.carried && c.motion != physics.Static {
			rise -= m.velocityOf(c).Y
		}
		if (was || rise <= still) && (!m.grounded || c.Normal.Y > m.ground.Normal.Y) {
			m.Stand(c)
		}
	}
	if !m.grounded && len(m.contacts) > 1 && m.Dynamic.Y <= still {
		m.standInCrevice()
	}
}

// standInCrevice makes ground of steep surfaces that hold the capsule between them, or it could never jump out.
func (m *Move) standInCrevice() {
	const slack, slowest = 1e-4, 0.05
	m.planes = m.planes[:0]
	for _, c := range m.contacts {
		m.planes = append(m.planes, plane{c.Normal, c.Normal.Y})
	}
	if held, found := solvePlanes(m.planes, slack); found && held.Distance(geom.Up(1)) < slowest {
		m.Stand(Contact{Body: m.contacts[0].Body, Position: m.contacts[0].Position, Normal: geom.Up(1)})
	}
}

// matchGround makes the velocities suit a landing, or the loss of the ground. The top of a ramp throws nobody.
func (m *Move) matchGround() {
	switch {
	case m.grounded && !m.walking:
		ground := m.velocityOf(m.ground)
		m.Kinematic, m.Dynamic = splitVelocity(m.Velocity().Sub(ground).Flat(), m.Kinematic.Flat())
		m.base = ground
	case !m.grounded && m.walking:
		m.Kinematic = flatten(m.Kinematic)
		m.Dynamic = flatten(m.Dynamic)
	}
	m.walking = m.grounded
}

// leaveIfRising lets go of the ground when the dynamic velocity points up and away from it.
func (m *Move) leaveIfRising() {
	if m.grounded && rises(m.Dynamic, m.ground.Normal) {
		m.takeOff()
	}
}

func (m *Move) takeOff() {
	m.grounded = false
	m.walking = false
	m.Kinematic = flatten(m.Kinematic)
}

func rises(velocity, normal geom.Vec3) bool {
	const least = 0.01 // m/s
	return velocity.Y > least && velocity.Dot(normal) > least
}

// climb returns how much something rises that moves along a plane.
func climb(way, normal geom.Vec3) float32 { return -way.Flat().Dot(normal) / normal.Y }

// flatten returns a velocity with the same heading and speed that neither climbs nor falls.
func flatten(v geom.Vec3) geom.Vec3 {
	if v.Y == 0 {
		return v
	}
	return v.Flat().Unit().Scale(v.Length())
}

// alongSlope undoes flatten: it keeps the heading and speed, and lays the velocity along the ground.
func alongSlope(v, normal geom.Vec3) geom.Vec3 {
	rise := climb(v, normal)
	if rise == 0 {
		return v
	}
	return geom.V(v.X, rise, v.Z).Unit().Scale(v.Length())
}
