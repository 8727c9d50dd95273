package effects

import (
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/impact"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/obstacle"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func (x *Effects) answer(event *world.Event) {
	switch e := event.Entity; event.Kind {
	case movement.Jumped:
		x.playOn(jump, e, 1)
	case ground.Landed:
		if ragdoll.Ragdollables.Has(x.ears.Frame, e) { // A prop's landing is an impact too.
			x.playOn(land, e, geom.Clamp(event.Speed/10, 0.15, 1))
			x.footfall(e, 1.3)
		}
	case grab.Grabbed:
		x.playAt(grabbed, e, event.Position)
	case grab.Dropped:
		x.playAt(dropped, e, event.Position)
	case attack.Began:
		x.playOn(x.forEnemy(event, roar, swing), e, 1)
	case attack.Hit:
		x.playAt(kick, e, event.Position)
		x.knock(event.Other, 0, event.Position, 0.7*event.Speed)
	case impact.ObjectImpact, impact.RagdollImpact:
		x.knock(e, event.Other, event.Position, event.Speed)
	case ragdoll.Changed:
		x.answerRagdoll(event)
	case door.Changed:
		x.playAt(unlock, e, event.Position)
		x.playAt(chime, 0, event.Position)
	case jumppad.Launched:
		x.playAt(pad, event.Other, event.Position)
	case obstacle.Hit:
		x.playAt(slash, event.Other, event.Position)
	case fall.Respawned:
		x.playAt(respawn, e, event.Position)
	case objective.GameOver:
		x.playAt(victory, 0, event.Position)
	}
}

func (x *Effects) answerRagdoll(event *world.Event) {
	if event.Active.Value {
		x.playOn(bonk, event.Entity, 1)
		x.playOn(x.forEnemy(event, ogreHurt, oof), event.Entity, 1)
	} else {
		x.playOn(x.forEnemy(event, puzzled, getUp), event.Entity, 1)
	}
}

func (x *Effects) forEnemy(event *world.Event, its, others *cue) *cue {
	if enemy.Enemies.Has(x.ears.Frame, event.Entity) {
		return its
	}
	return others
}
