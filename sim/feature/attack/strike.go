package attack

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// strike throws what the kicker carries, and pushes all else in the sphere before it.
func strike(f *world.Frame, blow Blow) {
	var buffer [64]ecs.Entity
	kicker, config := blow.Striker, &blow.Config
	heading := player.Gaze(f, kicker).Orientation.Heading()
	targets := findTargets(f, kicker, heading, config, buffer[:0])

	load := loadOf(f, kicker)
	if load != 0 {
		throw(f, kicker, config, 1)
	}
	direction := heading.Mul(geom.AxisAngle(geom.V(1, 0, 0), float32(config.PushAngle*geom.Degree))).Forward()
	for _, target := range targets {
		if target == load {
			continue
		}
		grab.DropHeld.Raise(f, target)
		mass, _ := ragdoll.Momentum(f, target)
		if mass <= grab.Strength(f, kicker).Or(mass) { // A kick helps those who drag a thing along.
			grab.ReleaseGrabbed.Raise(f, target)
		}
		switch {
		case blow.OnlyPlayers && !player.AllControls.Has(f, target):
		case Attackers.Has(f, kicker):
			ragdoll.Knock.Raise(f,
				ragdoll.Hit{Character: target, By: kicker, Momentum: config.Momentum(), Blow: direction})
		default: // Nobody stands up to a monster.
			ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: target, Active: true, Blow: direction})
		}
		push(f, kicker, target, direction, kickSpeed(f, kicker, target, config)*multiplier(f, target))
	}
}

// Momentum returns the kg·m/s that a kick brings.
func (c *Config) Momentum() float32 {
	const legMass = 10 // kg
	return float32(legMass * c.PushSpeed)
}

// findTargets lists each whole once, however many of its limbs the sphere catches.
func findTargets(
	f *world.Frame, kicker ecs.Entity, heading geom.Quat, config *Config, targets []ecs.Entity,
) []ecs.Entity {
	waist, eyes := f.Center(kicker), player.Gaze(f, kicker).Position
	for _, body := range f.InSphere(waist.AddScaled(heading.Forward(), config.Reach), config.Radius) {
		whole, center := ragdoll.Whole(f, f.Owner(body)), f.Physics.Center(body)
		if whole == kicker || f.Physics.Motion(body) != physics.Dynamic || slices.Contains(targets, whole) {
			continue
		}
		if !f.Blocked(waist, center) || !f.Blocked(eyes, center) { // The eyes see what stands on a ledge.
			targets = append(targets, whole)
		}
	}
	return targets
}

// kickSpeed gives what has kept its feet, or is too heavy to drag, no more than the kick's own momentum.
func kickSpeed(f *world.Frame, kicker, target ecs.Entity, config *Config) float32 {
	mass, _ := ragdoll.Momentum(f, target)
	speed, lightness := pushSpeed(f, target, config), grab.Strength(f, kicker).Or(mass)/mass
	switch {
	case lightness*grab.DragFactor < 1 || Attackers.Has(f, kicker) && ragdoll.Reeling(f, target) > 0:
		return geom.Min(speed, config.Momentum()/mass)
	case lightness < 1: // so that kicking a load along is slower than dragging it
		return geom.Min(speed, config.PushSpeed*lightness*geom.Sqrt(lightness))
	}
	return speed
}

func pushSpeed(f *world.Frame, target ecs.Entity, config *Config) float32 {
	mass, _ := ragdoll.Momentum(f, target)
	return config.PushSpeed * config.PushMass / geom.Max(mass, config.PushMass)
}

func multiplier(f *world.Frame, target ecs.Entity) float32 {
	if multiplier := Multipliers.Get(f, target); multiplier != nil {
		return multiplier.Scale
	}
	return 1
}

func push(f *world.Frame, kicker, target ecs.Entity, direction geom.Vec3, speed float32) {
	ragdoll.Push(f, target, direction.Scale(speed))
	f.Emit(world.Event{Kind: Hit, Entity: kicker, Other: target, Position: ragdoll.Center(f, target), Speed: speed})
}
