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

	var load ecs.Entity
	if grabber := grab.Grabbers.Get(f, kicker); grabber != nil && grabber.Held() != 0 {
		load = ragdoll.Whole(f, grabber.Held())
		throw(f, kicker, load, config)
	}
	direction := heading.Mul(geom.AxisAngle(geom.V(1, 0, 0), float32(config.PushAngle*geom.Degree))).Forward()
	for _, target := range targets {
		if target == load {
			continue
		}
		grab.DropHeld.Raise(f, target)
		grab.ReleaseGrabbed.Raise(f, target)
		if !blow.OnlyPlayers || player.AllControls.Has(f, target) {
			ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: target, Active: true, Blow: direction})
		}
		push(f, kicker, target, direction, config)
	}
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

func throw(f *world.Frame, kicker, load ecs.Entity, config *Config) {
	grab.DropHeld.Raise(f, kicker)
	// Whatever swing the load had is taken out, so that it goes where the player looks. A run-up still counts.
	look := player.Gaze(f, kicker).Orientation.Forward()
	runUp := geom.Max(0, f.Physics.Velocity(f.Body(kicker)).Dot(look))
	ragdoll.Fling(f, load, look.Scale(runUp))
	push(f, kicker, load, look, config)
}

func push(f *world.Frame, kicker, target ecs.Entity, direction geom.Vec3, config *Config) {
	mass, _ := ragdoll.Momentum(f, target)
	speed := config.PushSpeed * config.PushMass / geom.Max(mass, config.PushMass)
	if multiplier := Multipliers.Get(f, target); multiplier != nil {
		speed *= multiplier.Scale
	}
	ragdoll.Push(f, target, direction.Scale(speed))
	f.Emit(world.Event{Kind: Hit, Entity: kicker, Other: target, Position: ragdoll.Center(f, target), Speed: speed})
}
