package impact

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func knockDown(f *world.Frame) {
	for _, impact := range f.Physics.Impacts() {
		a, b := f.Owner(impact.A), f.Owner(impact.B)
		hit(f, a, b, impact.Normal, impact.VelocityA, impact.VelocityB)
		hit(f, b, a, impact.Normal.Neg(), impact.VelocityB, impact.VelocityA)
	}
}

// hit judges one side of an impact. The normal points at the victim, and the velocities are from before it.
func hit(f *world.Frame, missile, victim ecs.Entity, normal, missileVelocity, victimVelocity geom.Vec3) {
	ragdollable := ragdoll.Ragdollables.Get(f, victim)
	if ragdollable == nil || missile == 0 || ragdoll.Owners.Has(f, victim) {
		return
	}
	// Only the missile's own speed counts, so running into something at rest is no knockdown.
	speed, whole := missileVelocity.Dot(normal), ragdoll.Whole(f, missile)
	if carrier := grab.Carrier(f, whole); carrier != 0 {
		if speed > grab.Configs.Of(f, grab.Grabbers.Get(f, carrier).Config).DropSpeed {
			grab.DropHeld.Raise(f, carrier)
			// The hands have already sent it on again, and now loose it would be a missile.
			ragdoll.Fling(f, whole, f.Physics.Velocity(f.Body(victim)))
		}
		return
	}
	if speed <= ragdoll.Configs.Of(f, ragdollable.Config).ImpactSpeed {
		return
	}

	// The victim's feet have braked some of the hit since. It flies with at least its
	// share of the two bodies' momentum, and all of the speed of what nothing slows.
	shared := speed
	if mass, _ := ragdoll.Momentum(f, whole); mass > 0 && !world.Bodies.Get(f, missile).Kinematic {
		shared = geom.Lerp(victimVelocity.Dot(normal), speed, mass/(mass+f.Physics.Mass(f.Body(victim))))
	}
	lost := geom.Max(0, shared-f.Physics.Velocity(f.Body(victim)).Dot(normal))
	ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: victim, Active: true, Blow: normal})
	ragdoll.Push(f, victim, normal.Scale(lost))
}
