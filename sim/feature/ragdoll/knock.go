package ragdoll

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Hit is a kick, or something that flies into a character.
type Hit struct {
	Character, By ecs.Entity
	Momentum      float32   // kg·m/s
	Blow          geom.Vec3 // as in a [Request]
}

// Knock is the signal for a [Hit]. It knocks the character down, unless that has a knockdown_momentum
// which the hits of the last half second do not reach.
var Knock = world.NewSignal[Hit]()

// Bracing is a knockdown_momentum for one character. At 0 it goes by its config again.
type Bracing struct {
	Character ecs.Entity
	Momentum  float32 // kg·m/s
}

// Brace is the signal for a [Bracing].
var Brace = world.NewSignal[Bracing]()

func brace(f *world.Frame, b Bracing) {
	if ragdollable := Ragdollables.Get(f, b.Character); ragdollable != nil {
		ragdollable.braced = b.Momentum
	}
}

// steadiness returns the kg·m/s that it takes to knock a character down, unless any hit does.
func (r *Ragdollable) steadiness(f *world.Frame) ecs.Option[float32] {
	needed := Configs.Of(f, r.Config).KnockdownMomentum
	if r.braced > needed.Or(0) {
		return ecs.Some(r.braced)
	}
	return needed
}

// Staggered is the event for a hit that was not enough. Its Other is what hit.
var Staggered = world.NewPredictedEvent("staggered")

// reeling is the recent hits on a character that still stands.
type reeling struct {
	hits [8]recentHit `show:"no"`
}

type recentHit struct {
	by       ecs.Entity
	momentum float32
	until    world.Tick
}

var reelings = ecs.NewState[reeling]("reeling", "It has just been hit, and more may knock it down.", Ragdollables)

// Reeling returns the share of its knockdown_momentum that recent hits have brought a standing character.
func Reeling(f *world.Frame, e ecs.Entity) float32 {
	r := reelings.Get(f, e)
	if r == nil {
		return 0
	}
	return r.sum(f) / geom.Max(Ragdollables.Get(f, e).steadiness(f).Value, 1)
}

func (r *reeling) sum(f *world.Frame) (momentum float32) {
	for _, hit := range r.hits {
		if f.Tick <= hit.until {
			momentum += hit.momentum
		}
	}
	return momentum
}

// add counts each thing once, at its hardest, however often it bounces. It reports whether the thing is new.
func (r *reeling) add(f *world.Frame, hit Hit) bool {
	const lasts = 0.5 // s
	oldest := &r.hits[0]
	for i := range r.hits {
		recent := &r.hits[i]
		if recent.by == hit.By && f.Tick <= recent.until {
			recent.momentum = geom.Max(recent.momentum, hit.Momentum)
			return false
		}
		if recent.until < oldest.until {
			oldest = recent
		}
	}
	*oldest = recentHit{hit.By, hit.Momentum, f.After(lasts)}
	return true
}

func knock(f *world.Frame, hit Hit) {
	const rounding = 0.999
	ragdollable := Ragdollables.Get(f, hit.Character)
	if ragdollable == nil || Owners.Has(f, hit.Character) {
		return
	}
	if needed := ragdollable.steadiness(f); needed.Set {
		r := reelings.Get(f, hit.Character)
		if r == nil {
			r = reelings.Set(f, hit.Character, reeling{})
		}
		isNew := r.add(f, hit)
		if r.sum(f) < needed.Value*rounding {
			if isNew {
				f.Emit(world.Event{
					Kind: Staggered, Entity: hit.Character, Other: hit.By, Position: f.Center(hit.Character),
				})
			}
			return
		}
	}
	SetRagdoll.Raise(f, Request{Character: hit.Character, Active: true, Blow: hit.Blow})
}

func recoverBalance(f *world.Frame) {
	for e, r := range reelings.All(f) {
		if r.sum(f) == 0 {
			reelings.Remove(f, e)
		}
	}
}
