package impact

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// spentLoad has just been rammed into someone and dropped.
// Its carrier is still running behind it, and would make a missile of it.
type spentLoad struct {
	until world.Tick `help:"The tick from which it can knock someone down again."`
}

var spentLoads = ecs.NewState[spentLoad]("spent_load",
	"A carried thing that has just hit someone, and is harmless for a moment.")

func knockDown(f *world.Frame) {
	for e, load := range spentLoads.All(f) {
		if f.Tick >= load.until {
			spentLoads.Remove(f, e)
		}
	}
	for _, impact := range f.Physics.Impacts() {
		a, b := f.Owner(impact.A), f.Owner(impact.B)
		hit(f, a, b, impact.Normal, impact.VelocityA, impact.VelocityB)
		hit(f, b, a, impact.Normal.Neg(), impact.VelocityB, impact.VelocityA)
	}
	// Loads are dropped last, or one that meets two people at once would be a missile to the second.
	for _, impact := range f.Physics.Impacts() {
		a, b := f.Owner(impact.A), f.Owner(impact.B)
		ram(f, a, b, impact.VelocityA.Dot(impact.Normal))
		ram(f, b, a, -impact.VelocityB.Dot(impact.Normal))
	}
}

// ram makes a carrier drop a load that it has driven fast into someone.
func ram(f *world.Frame, load, victim ecs.Entity, speed float32) {
	if !ragdoll.IsStanding(f, victim) {
		return
	}
	carrier := grab.Carrier(f, load)
	if carrier == 0 {
		return
	}
	grabber, whole := grab.Grabbers.Get(f, carrier), ragdoll.Whole(f, load)
	if load != grabber.Held() { // A limb that flails is not being driven.
		speed = geom.Min(speed, f.Physics.Velocity(f.Body(grabber.Held())).Length())
	}
	if speed <= grab.Configs.Of(f, grabber.Config).DropSpeed {
		return
	}
	const harmlessFor = 0.5 // s
	grab.DropHeld.Raise(f, carrier)
	spentLoads.Set(f, whole, spentLoad{f.After(harmlessFor)})
	for part := range ragdoll.Parts(f, whole) { // The hands have already sent it on again.
		f.Halt(part)
	}
}

// hit judges one side of an impact. The normal points at the victim, and the velocities are from before it.
func hit(f *world.Frame, missile, victim ecs.Entity, normal, missileVelocity, victimVelocity geom.Vec3) {
	if missile == 0 || !ragdoll.IsStanding(f, victim) || grab.Carrier(f, missile) != 0 {
		return
	}
	// Only the missile's own speed counts, so running into something at rest is no knockdown.
	speed, whole := missileVelocity.Dot(normal), ragdoll.Whole(f, missile)
	config := ragdoll.Configs.Of(f, ragdoll.Ragdollables.Get(f, victim).Config)
	if spentLoads.Has(f, whole) || speed <= slowestHit(f, whole, config) {
		return
	}

	// The victim's feet have braked some of the hit since. It flies with at least its
	// share of the two bodies' momentum, and all of the speed of what nothing slows.
	shared := speed
	if mass, _ := ragdoll.Momentum(f, whole); mass > 0 && !world.Bodies.Get(f, missile).Kinematic {
		shared = geom.Lerp(victimVelocity.Dot(normal), speed, mass/(mass+f.Mass(victim)))
	}
	lost := geom.Max(0, shared-f.Physics.Velocity(f.Body(victim)).Dot(normal))
	ragdoll.Knock.Raise(f, ragdoll.Hit{
		Character: victim, By: whole, Momentum: momentum(f, whole, normal, missileVelocity), Blow: normal,
	})
	if ragdoll.Owners.Has(f, victim) {
		ragdoll.Push(f, victim, normal.Scale(lost))
	}
}

// slowestHit returns the m/s up to which a missile is harmless. Where momentum counts, a slow and heavy one is not,
// unless it is a machine, or a character on its feet.
func slowestHit(f *world.Frame, missile ecs.Entity, config *ragdoll.Config) float32 {
	const rolling = 2
	switch {
	case !config.KnockdownMomentum.Set || f.Physics.Motion(f.Body(missile)) != physics.Dynamic:
		return config.ImpactSpeed
	case player.AllControls.Has(f, missile) && !ragdoll.Owners.Has(f, missile):
		return physics.MaxSpeed
	case world.Bodies.Get(f, missile).Upright && !ragdoll.Owners.Has(f, missile):
		return config.ImpactSpeed
	}
	return rolling
}

// momentum returns the kg·m/s that a missile brings: all that it has, unless it only grazes.
func momentum(f *world.Frame, missile ecs.Entity, normal, velocity geom.Vec3) float32 {
	const unstoppable = 1e9 // kg
	mass, after := ragdoll.Momentum(f, missile)
	if mass == 0 {
		mass = unstoppable
	}
	speed := geom.Min(velocity.Length(), 2*velocity.Dot(normal))
	if ragdoll.Owners.Has(f, missile) { // A limb may flail far faster than its body goes.
		speed = geom.Min(speed, 2*after.Length())
	}
	return float32(mass * speed)
}
