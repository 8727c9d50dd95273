package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/sim/feature/impact"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var impactPresenter = present.Presenter{Event: answerImpact}

var impactDust = []particle.Spray{particle.Puffs(7, 2, 0.1)}

func answerImpact(v *present.View, event *world.Event) {
	const heavy = 40 // kg
	if event.Kind != impact.ObjectImpact && event.Kind != impact.RagdollImpact {
		return
	}
	e, at, speed := event.Entity, event.Position, event.Speed
	force := geom.Clamp((speed-2)/7, 0, 1.3)
	v.Emit(impactDust, at, up, force)
	v.Emit(particle.Debris[present.MaterialOf(v.Frame, e)], at, up, force)
	v.Emit(particle.Debris[present.MaterialOf(v.Frame, event.Other)], at, up, force/2)

	mass, _ := ragdoll.Momentum(v.Frame, e)
	v.PlayImpact(present.Impact{Entity: e, Other: event.Other, Position: at, Speed: speed, Mass: mass})
	if e == v.Avatar && event.Kind == impact.RagdollImpact {
		v.Shake(min(0.15*speed, 1.5))
	} else if mass > heavy && v.Frame.Stores().Alive(e) {
		v.ShakeAt(at, min(0.1*speed, 1.2))
	}
}
