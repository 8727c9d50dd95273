package enemy

import (
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// stretched returns a reach, which is longer once it can get no nearer.
func (b *brain) stretched(reach float32) float32 {
	const halted = 20 // ticks
	if b.stuckTicks >= halted {
		return reach + b.melee.Value.Stretch
	}
	return reach
}

// launch returns a speed that throws a body no further in low gravity than it would in the usual. An enemy's are as
// its config has them.
func (b *brain) launch(speed float32) float32 {
	const usual, least = 9.81, 0.1 // m/s²; as a share of that
	if Enemies.Has(b.f, b.self) {
		return speed
	}
	return float32(speed * geom.Sqrt(geom.Clamp(b.f.Settings().Gravity.Length()/usual, least, 1)))
}

func (b *brain) beginAttack() State {
	b.step(geom.Vec3{})
	b.Range = b.stretched(b.melee.Value.Range)
	b.f.Emit(world.Event{Kind: attack.Began, Entity: b.self, Position: b.f.Center(b.self)})
	return Attack
}

func (b *brain) attack() State {
	b.step(geom.Vec3{})
	if b.f.Stores().Alive(b.Target) {
		b.face(b.wayTo(b.Target))
	}
	if !b.isDue() {
		return Attack
	}
	if !b.melee.Value.KnocksDown {
		b.shove()
		return Dodge
	}
	fair := !b.spares(b.Target)
	// The sphere reaches a little past the range, so one step back is not enough to be missed.
	half, push := b.Range/2, b.launch(b.melee.Value.PushSpeed)
	attack.Strike.Raise(b.f, attack.Blow{Striker: b.self, OnlyPlayers: true, Config: attack.Config{
		Reach: float32(1.25 * half), Radius: half, PushSpeed: push, PushMass: 80, PushAngle: 20,
	}})
	b.felled = fair && ragdoll.Owners.Has(b.f, b.Target)
	switch {
	case b.felled && b.carry.Set:
		return Fetch
	case b.felled && b.canEat(b.Target):
		return Chase
	}
	return Dodge
}

// shove is a blow that fells nobody. It does not make anyone let go of a body, or two could never drag one past it.
func (b *brain) shove() {
	const leeway, lift = 0.3, 0.3 // m; the rise for each metre forward
	f := b.f
	if !f.Stores().Alive(b.Target) || !b.canTouch(b.Range+leeway) {
		return
	}
	if grabber := grab.Grabbers.Get(f, b.Target); grabber != nil && isProp(f, grabber.Held()) {
		grab.DropHeld.Raise(f, b.Target)
	}
	speed := b.launch(b.melee.Value.PushSpeed)
	ragdoll.Push(f, b.Target, b.wayTo(b.Target).Flat().Unit().Add(geom.Up(lift)).Unit().Scale(speed))
	f.Emit(world.Event{
		Kind: attack.Hit, Entity: b.self, Other: b.Target, Position: ragdoll.Center(f, b.Target), Speed: speed,
	})
}

func (b *brain) dodge() State {
	const pace, lookAhead = 0.8, 0.3 // of its speed; m
	pose := b.f.Pose(b.self)
	side := pose.Orientation.Rotate(geom.V(1, 0, 0))
	if (b.Since%2 == 0) == (b.spent() < b.melee.Value.DodgeTime/2) {
		side = side.Neg()
	}
	if !b.f.Navigate(agent.Walker(b.f, b.self)).Walkable(pose.Position, pose.Position.AddScaled(side, lookAhead)) {
		side = geom.Vec3{}
	}
	b.step(side.Scale(pace))
	if !b.isDue() {
		return Dodge
	}
	return b.huntOn()
}
