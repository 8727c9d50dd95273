package enemy

import (
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// think does one tick of the present state, and returns the next.
func (m mind) think() State {
	switch m.state {
	case Chase:
		return m.chase()
	case Attack:
		return m.attack()
	case Fetch:
		return m.fetch()
	case Hold:
		return m.hold()
	case Dodge:
		return m.dodge()
	case Return:
		return m.goHome()
	}
	return m.idle()
}

// spent returns how many seconds it has been in its state.
func (m mind) spent() float32 { return float32(float32(m.f.Tick-m.since) * world.Dt) }

func (m mind) idle() State {
	const watchRange, displaced = 1.5, 1 // times the aggro range; m
	m.step(geom.Vec3{})
	if m.pickTarget() {
		return Chase
	}
	if watched := m.closestPlayer(float32(watchRange*m.config.AggroRange), 0); watched != 0 {
		m.face(m.wayTo(watched))
	}
	if m.fromHome().Length() > displaced {
		return Return
	}
	return Idle
}

func (m mind) chase() State {
	switch {
	case !m.keepsTarget():
		m.step(geom.Vec3{})
		return Return
	case ragdoll.Owners.Has(m.f, m.target):
		m.pursue()
		return Fetch
	case m.canTouch(m.config.AttackRange):
		m.step(geom.Vec3{})
		m.f.Emit(world.Event{Kind: attack.Began, Entity: m.self, Position: m.f.Center(m.self)})
		return Attack
	case !m.pursue():
		return Return
	}
	return Chase
}

func (m mind) attack() State {
	m.step(geom.Vec3{})
	if m.f.Stores().Alive(m.target) {
		m.face(m.wayTo(m.target))
	}
	if m.f.Tick < m.since+world.Ticks(m.config.AttackDelay) {
		return Attack
	}
	// The sphere reaches a little past the attack range, so one step back is not enough to be missed.
	half := m.config.AttackRange / 2
	attack.Strike.Raise(m.f, attack.Blow{Striker: m.self, OnlyPlayers: true, Config: attack.Config{
		Reach: float32(1.25 * half), Radius: half, PushSpeed: m.config.PushSpeed, PushMass: 80, PushAngle: 20,
	}})
	if ragdoll.Owners.Has(m.f, m.target) {
		return Fetch
	}
	return Dodge
}

func (m mind) fetch() State {
	const reach, calm = 1.5, 3 // m; m/s, as it does not pluck bodies out of the air
	if !m.keepsTarget() || !m.pursue() {
		return Return
	}
	if !ragdoll.Owners.Has(m.f, m.target) {
		return Chase
	}
	if _, velocity := ragdoll.Momentum(m.f, m.target); m.canTouch(reach) && velocity.Length() < calm {
		grab.Take.Raise(m.f, grab.Hold{Carrier: m.self, Object: ragdoll.Core(m.f, m.target)})
	}
	if m.holdsTarget() {
		return Hold
	}
	return Fetch
}

func (m mind) holdsTarget() bool { return m.target != 0 && grab.Carrier(m.f, m.target) == m.self }

func (m mind) hold() State {
	const fastestSpin, lift = 5.5, 0.3 // rad/s; the rise of the throw for each metre forward
	m.step(geom.Vec3{})
	if !m.holdsTarget() { // It was stolen, or swung into a wall.
		return Dodge
	}
	progress := m.spent() / m.config.HoldTime
	m.turn(float32(geom.Min(progress*1.5, 1) * (fastestSpin * world.Dt)))
	if m.f.Tick < m.since+world.Ticks(m.config.HoldTime) {
		return Hold
	}
	along := geom.Up(1).Cross(m.wayTo(m.target)).Unit()
	grab.DropHeld.Raise(m.f, m.self)
	ragdoll.Fling(m.f, m.target, along.Add(geom.Up(lift)).Unit().Scale(m.config.ThrowSpeed))
	return Dodge
}

func (m mind) dodge() State {
	const pace, lookAhead = 0.8, 0.3 // of its speed; m
	pose := m.f.Pose(m.self)
	side := pose.Orientation.Rotate(geom.V(1, 0, 0))
	if (m.since%2 == 0) == (m.spent() < m.config.DodgeTime/2) {
		side = side.Neg()
	}
	if !m.f.Walkable(pose.Position, pose.Position.AddScaled(side, lookAhead)) {
		side = geom.Vec3{}
	}
	m.step(side.Scale(pace))
	switch {
	case m.f.Tick < m.since+world.Ticks(m.config.DodgeTime):
		return Dodge
	case m.pickTarget() || m.keepsTarget():
		return Chase
	}
	return Return
}

func (m mind) goHome() State {
	const home = 0.3 // m
	m.walkTo(m.home.Value)
	switch {
	case m.pickTarget():
		return Chase
	case m.fromHome().Length() < home:
		return Idle
	}
	return Return
}
