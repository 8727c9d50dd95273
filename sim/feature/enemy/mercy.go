package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
)

// respite is what a player has once they have been down or swallowed.
type respite struct {
	from world.Tick `help:"The last tick at which it was down or swallowed."`
}

var respites = ecs.NewState[respite]("respite", "It has been down, and monsters with mercy wait for a while.")

func noteRespites(f *world.Frame) {
	if AllSenses.Len(f) == 0 {
		return
	}
	for e := range player.Players.All(f) {
		if !isHelpless(f, e) {
			continue
		}
		if known := respites.Get(f, e); known != nil {
			known.from = f.Tick
		} else {
			respites.Set(f, e, respite{f.Tick})
		}
	}
}

func isHelpless(f *world.Frame, e ecs.Entity) bool {
	return ragdoll.Owners.Has(f, e) || monster.Meals.Has(f, e)
}

// wants reports whether it would go for a player.
func (b *brain) wants(e ecs.Entity) bool {
	return e != b.shunned && !monster.Meals.Has(b.f, e) && !b.spares(e) && !b.isCrowded(e) &&
		(b.melee.Set || !b.swallow.Set || b.canEat(e))
}

func (b *brain) spares(e ecs.Entity) bool {
	mercy, last := b.senses.Value.Mercy, respites.Get(b.f, e)
	return mercy > 0 && (isHelpless(b.f, e) || last != nil && b.f.Tick < last.from+world.Ticks(mercy))
}

// isCrowded does not count much lighter monsters, or an imp at a player's heels would keep an ogre off.
func (b *brain) isCrowded(e ecs.Entity) bool {
	room := b.senses.Value.Crowd
	if room == 0 {
		return false
	}
	for other, status := range monster.Monsters.All(b.f) {
		if other != b.self && status.Target == e && 2*b.f.Mass(other) >= b.f.Mass(b.self) {
			room--
		}
	}
	return room <= 0
}
