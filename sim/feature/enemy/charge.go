package enemy

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

const (
	skidLength = 2.5 // m, which is the last of a charge
	harmless   = 3   // m/s, under which a charge knocks nothing over
)

func (b *brain) beginPaw() State {
	b.step(geom.Vec3{})
	b.aimAt(b.noise.Value)
	return monster.Paw
}

func (b *brain) aimAt(place geom.Vec3) {
	pose := b.f.Pose(b.self)
	way := place.Sub(pose.Position).Flat()
	b.Way = way.Unit()
	if b.Way == (geom.Vec3{}) {
		b.Way = pose.Orientation.Forward()
	}
	b.Range = way.Length() + b.charge.Value.Overshoot
}

// paw keeps to its line for the second half, so that there is always time to step off it.
func (b *brain) paw() State {
	b.step(geom.Vec3{})
	if b.noise.Set && b.Progress(b.f.Tick) < 0.5 {
		b.aimAt(b.noise.Value)
	}
	b.face(b.Way)
	if !b.isDue() {
		return monster.Paw
	}
	b.spot = b.f.Pose(b.self).Position
	return monster.Charge
}

// rush is the charge and its skid.
func (b *brain) rush() State {
	const runUp, slack, stopped = 0.2, 1.5, 0.2 // s, s, m/s
	f, top := b.f, b.charge.Value.Speed
	speed := f.Physics.Velocity(f.Body(b.self)).Dot(b.Way)
	deafen(f)
	if b.plunges() {
		return monster.Skid
	}
	nose := f.Center(b.self).AddScaled(b.Way, b.girth()+0.25)
	stalled := b.State == monster.Charge && b.spent() > 2*runUp && speed < top/4
	if stalled || speed > harmless && f.Blocked(f.Center(b.self), nose) {
		f.Emit(world.Event{Kind: monster.Rammed, Entity: b.self, Position: nose, Speed: speed, Active: ecs.Some(false)})
		return monster.Dazed
	}
	if speed > harmless {
		b.scatter(speed)
	}
	if b.State == monster.Skid {
		b.stride(geom.Vec3{}, top*top/(2*skidLength))
		if speed < stopped {
			return b.stayPut()
		}
		return monster.Skid
	}
	b.face(b.Way)
	b.stride(b.Way.Scale(top), top/runUp)
	if f.Pose(b.self).Position.Sub(b.spot).Dot(b.Way) >= b.Range-skidLength || b.spent() > b.Range/top+slack {
		return monster.Skid
	}
	return monster.Charge
}

// stayPut makes its home where a charge has ended, if that is on firm ground, so that it can be led on in stages.
func (b *brain) stayPut() State {
	tracker := ground.Trackers.Get(b.f, b.self)
	if !b.senses.Value.Guards && b.f.Physics.Motion(tracker.Body()) == physics.Static {
		b.settle()
	}
	return Return
}

func (b *brain) reel() State {
	b.step(geom.Vec3{})
	if !b.isDue() {
		return monster.Dazed
	}
	return b.stayPut()
}

// plunges reports whether it has run out of floor. It then drops short, as it would else clear a bucket.
func (b *brain) plunges() bool {
	const step, glide, dive = 0.7, 3, 2 // m, m/s, m/s
	f, body := b.f, b.f.Body(b.self)
	feet := f.Pose(b.self).Position
	if f.Blocked(f.Center(b.self), feet.Sub(geom.Up(step))) {
		return false
	}
	velocity := f.Physics.Velocity(body)
	level := velocity.Flat()
	if middle, over := hoardUnder(f, feet); over {
		level = middle.Sub(feet).Flat().Scale(glide)
	} else if b.hasFloor(geom.Vec3{}, step) { // such as a bridge
		return false
	}
	if ground.Trackers.Get(f, b.self).Touching() && level.Length() < 1 {
		return false // It has come down.
	}
	f.Physics.SetVelocity(body, level.Limit(glide).Add(geom.Up(geom.Min(velocity.Y, -dive))))
	return true
}

// scatter throws aside all that is loose before it, and is no heavier than itself.
func (b *brain) scatter(speed float32) {
	const ahead, lift = 0.5, 2.5 // m, m/s
	f, push := b.f, b.charge.Value.PushSpeed
	var buffer [32]ecs.Entity
	met := buffer[:0]
	for _, body := range f.InSphere(f.Center(b.self).AddScaled(b.Way, ahead), b.girth()+0.1) {
		whole := ragdoll.Whole(f, f.Owner(body))
		loose := !f.Physics.Joined(body) || ground.Trackers.Has(f, whole) || isProp(f, whole)
		if whole != b.self && loose && f.Physics.Motion(body) == physics.Dynamic && !slices.Contains(met, whole) {
			met = append(met, whole)
		}
	}
	for _, whole := range met {
		side := b.Way.Cross(geom.Up(1))
		if b.wayTo(whole).Dot(side) < 0 {
			side = side.Neg()
		}
		mass, velocity := ragdoll.Momentum(f, whole)
		flying := velocity.Y > lift/4 && !ragdoll.IsStanding(f, whole)
		if flying || mass > f.Mass(b.self) && !monster.Monsters.Has(f, whole) {
			continue
		}
		grab.ReleaseGrabbed.Raise(f, whole)
		knockOver(f, whole, b.Way)
		ragdoll.Fling(f, whole, side.Scale(push).AddScaled(b.Way, speed/2).Add(geom.Up(lift)).Scale(b.launch(1)))
		f.Emit(world.Event{
			Kind: monster.Rammed, Entity: b.self, Other: whole, Position: ragdoll.Center(f, whole), Speed: speed,
		})
	}
}

// knockOver knocks a character over in whatever way it can be.
func knockOver(f *world.Frame, e ecs.Entity, way geom.Vec3) {
	const daze = 2 // s
	freeFriends(f, e)
	fell(f, e, way)
	if !minds.Has(f, e) || ragdoll.Owners.Has(f, e) {
		return
	}
	other := brainOf(f, e)
	other.stunnedUntil = max(other.stunnedUntil, f.After(daze))
	if Swallowers.Has(f, e) {
		curlUp(f, e)
	}
}
