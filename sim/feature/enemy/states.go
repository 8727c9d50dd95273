package enemy

import (
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// think does one tick of the present state, and returns the next.
func (b brain) think() State {
	switch b.state {
	case Chase:
		return b.chase()
	case Attack:
		return b.attack()
	case Fetch:
		return b.fetch()
	case Hold:
		return b.hold()
	case Dodge:
		return b.dodge()
	case Return:
		return b.goHome()
	}
	return b.idle()
}

// spent returns how many seconds it has been in its state.
func (b brain) spent() float32 { return float32(float32(b.f.Tick-b.since) * world.Dt) }

func (b brain) idle() State {
	const watchRange, displaced = 1.5, 1 // times the aggro range; m
	b.step(geom.Vec3{})
	if b.pickTarget() {
		return Chase
	}
	if watched := b.closestPlayer(float32(watchRange*b.config.AggroRange), 0); watched != 0 {
		b.face(b.wayTo(watched))
	}
	if b.fromHome().Length() > displaced {
		return Return
	}
	return Idle
}

func (b brain) chase() State {
	switch {
	case !b.keepsTarget():
		b.step(geom.Vec3{})
		return Return
	case ragdoll.Owners.Has(b.f, b.target):
		b.pursue()
		return Fetch
	case b.canTouch(b.config.AttackRange):
		b.step(geom.Vec3{})
		b.f.Emit(world.Event{Kind: attack.Began, Entity: b.self, Position: b.f.Center(b.self)})
		return Attack
	case !b.pursue():
		return Return
	}
	return Chase
}

func (b brain) attack() State {
	b.step(geom.Vec3{})
	if b.f.Stores().Alive(b.target) {
		b.face(b.wayTo(b.target))
	}
	if b.f.Tick < b.since+world.Ticks(b.config.AttackDelay) {
		return Attack
	}
	// The sphere reaches a little past the attack range, so one step back is not enough to be missed.
	half := b.config.AttackRange / 2
	attack.Strike.Raise(b.f, attack.Blow{Striker: b.self, OnlyPlayers: true, Config: attack.Config{
		Reach: float32(1.25 * half), Radius: half, PushSpeed: b.config.PushSpeed, PushMass: 80, PushAngle: 20,
	}})
	if ragdoll.Owners.Has(b.f, b.target) {
		return Fetch
	}
	return Dodge
}

func (b brain) fetch() State {
	const reach, calm = 1.5, 3 // m; m/s, as it does not pluck bodies out of the air
	if !b.keepsTarget() || !b.pursue() {
		return Return
	}
	if !ragdoll.Owners.Has(b.f, b.target) {
		return Chase
	}
	if _, velocity := ragdoll.Momentum(b.f, b.target); b.canTouch(reach) && velocity.Length() < calm {
		grab.Take.Raise(b.f, grab.Hold{Carrier: b.self, Object: ragdoll.Core(b.f, b.target)})
	}
	if b.holdsTarget() {
		return Hold
	}
	return Fetch
}

func (b brain) holdsTarget() bool { return b.target != 0 && grab.Carrier(b.f, b.target) == b.self }

func (b brain) hold() State {
	const fastestSpin, lift = 5.5, 0.3 // rad/s; the rise of the throw for each metre forward
	b.step(geom.Vec3{})
	if !b.holdsTarget() { // It was stolen, or swung into a wall.
		return Dodge
	}
	progress := b.spent() / b.config.HoldTime
	b.turn(float32(geom.Min(progress*1.5, 1) * (fastestSpin * world.Dt)))
	if b.f.Tick < b.since+world.Ticks(b.config.HoldTime) {
		return Hold
	}
	along := geom.Up(1).Cross(b.wayTo(b.target)).Unit()
	grab.DropHeld.Raise(b.f, b.self)
	ragdoll.Fling(b.f, b.target, along.Add(geom.Up(lift)).Unit().Scale(b.config.ThrowSpeed))
	return Dodge
}

func (b brain) dodge() State {
	const pace, lookAhead = 0.8, 0.3 // of its speed; m
	pose := b.f.Pose(b.self)
	side := pose.Orientation.Rotate(geom.V(1, 0, 0))
	if (b.since%2 == 0) == (b.spent() < b.config.DodgeTime/2) {
		side = side.Neg()
	}
	if !b.f.Navigate(agent.Walker(b.f, b.self)).Walkable(pose.Position, pose.Position.AddScaled(side, lookAhead)) {
		side = geom.Vec3{}
	}
	b.step(side.Scale(pace))
	switch {
	case b.f.Tick < b.since+world.Ticks(b.config.DodgeTime):
		return Dodge
	case b.pickTarget() || b.keepsTarget():
		return Chase
	}
	return Return
}

func (b brain) goHome() State {
	const home = 0.3 // m
	b.walkTo(b.home.Value)
	switch {
	case b.pickTarget():
		return Chase
	case b.fromHome().Length() < home:
		return Idle
	}
	return Return
}
