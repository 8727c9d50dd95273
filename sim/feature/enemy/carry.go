package enemy

import (
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func (b *brain) fetch() State {
	const reach = 1.5 // m
	if !b.keepsTarget() || !b.pursue() {
		return Return
	}
	if !ragdoll.Owners.Has(b.f, b.Target) {
		b.felled = false
		return Chase
	}
	if b.canTouch(b.stretched(reach)) && b.targetLiesCalm() {
		grab.Take.Raise(b.f, grab.Hold{Carrier: b.self, Object: ragdoll.Core(b.f, b.Target)})
	}
	if b.holdsTarget() {
		return Hold
	}
	return Fetch
}

// targetLiesCalm keeps it from plucking a body out of the air.
func (b *brain) targetLiesCalm() bool {
	const calm = 3 // m/s
	_, velocity := ragdoll.Momentum(b.f, b.Target)
	return velocity.Length() < calm
}

func (b *brain) holdsTarget() bool {
	grabber := grab.Grabbers.Get(b.f, b.self)
	return b.Target != 0 && grabber != nil && ragdoll.Whole(b.f, grabber.Held()) == b.Target
}

func (b *brain) hold() State {
	const fastestSpin, lift = 5.5, 0.3 // rad/s; the rise of the throw for each metre forward
	b.step(geom.Vec3{})
	if !b.holdsTarget() { // It was stolen, or swung into a wall.
		return Dodge
	}
	progress := b.spent() / b.carry.Value.HoldTime
	b.turn(float32(geom.Min(progress*1.5, 1) * (fastestSpin * world.Dt)))
	if !b.isDue() {
		return Hold
	}
	along := geom.Up(1).Cross(b.wayTo(b.Target)).Unit()
	velocity := along.Add(geom.Up(lift)).Unit().Scale(b.launch(b.carry.Value.ThrowSpeed))
	if b.takesCare() {
		// With each turn that finds no floor, it settles for a shorter throw.
		turns := geom.Floor(float32(b.f.Tick-b.Until) * (world.Dt * fastestSpin / (2 * geom.Pi)))
		velocity = velocity.Scale(geom.Max(1-float32(turns/2), 0))
		if velocity != (geom.Vec3{}) && !b.landsOnFloor(velocity) {
			return Hold
		}
	}
	grab.DropHeld.Raise(b.f, b.self)
	ragdoll.Fling(b.f, b.Target, velocity)
	return Dodge
}

// takesCare is decided by chance, once for each hold.
func (b *brain) takesCare() bool {
	dice := geom.Random(uint64(b.Since)<<16 + uint64(b.self.Index()))
	return dice.Between(0, 1) < b.carry.Value.Care
}

// landsOnFloor reports whether there is floor where the target would come down, and as far as it would slide.
func (b *brain) landsOnFloor(velocity geom.Vec3) bool {
	const height, slideTime, deepest = 1.2, 0.6, 5 // m, s, m
	gravity := geom.Max(-b.f.GravityOn(b.Target).Y, 1)
	flight := (velocity.Y + geom.Sqrt(float32(velocity.Y*velocity.Y)+float32(2*height*gravity))) / gravity
	for _, time := range [...]float32{flight, flight + slideTime/2, flight + slideTime} {
		over := ragdoll.Center(b.f, b.Target).AddScaled(velocity.Flat(), time)
		if !b.f.Blocked(over, over.Sub(geom.Up(deepest))) {
			return false
		}
	}
	return true
}
