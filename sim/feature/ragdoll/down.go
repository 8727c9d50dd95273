package ragdoll

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/world"
)

// A body has landed once it has been held up for this many ticks. A bounce or a graze is shorter.
const settleTicks = 10

func lieDown(f *world.Frame) {
	recoverBalance(f)
	for character, owner := range Owners.All(f) {
		if !Limbs.Has(f, owner.hips) { // It has nothing left to follow.
			Owners.Remove(f, character)
			continue
		}
		followHips(f, character)
		config := Configs.Of(f, Ragdollables.Get(f, character).Config)
		controls := player.AllControls.Get(f, character)
		presses := controls != nil && controls.Pressed(world.Jump)
		owner.feelSupport(f, character)
		if owner.carried {
			owner.wriggle(f, character, config, presses)
			owner.wake(f, character)
			continue
		}
		owner.ticksLeft--
		if presses && f.Tick >= owner.nextStruggle {
			owner.ticksLeft -= world.Ticks(config.StruggleCut)
			owner.nextStruggle = f.After(config.StruggleCooldown)
		}
		owner.ticksLeft = max(owner.ticksLeft, 0)
		if owner.ticksLeft == 0 && f.Tick >= owner.keptUntil && owner.borneTicks == settleTicks {
			SetRagdoll.Raise(f, Request{Character: character})
		}
	}
}

// feelSupport tells flight by how the whole body gathers speed. Contacts would not do: a wall or a crate
// that falls with it holds nobody up, and friction in a crevice does.
func (o *Owner) feelSupport(f *world.Frame, character ecs.Entity) {
	const jolt, setback = 1, 3 // m/s in a tick, which is a crash or a launch; ticks
	gravity := f.GravityOn(o.hips)
	_, velocity := Momentum(f, character)
	speed := velocity.Dot(gravity.Unit())
	gain := speed - o.fallSpeed
	o.fallSpeed = speed
	switch {
	case o.carried || gain < -jolt:
		o.borneTicks = 0
	case gain > float32(gravity.Length()*(world.Dt/2)):
		o.borneTicks = max(o.borneTicks-setback, 0)
	default:
		o.borneTicks = min(o.borneTicks+1, settleTicks)
	}
}

// wriggle frees a carried character that has struggled for long enough. It then gets up as soon as it has
// landed, and whoever grabs it again before that loses it at its next press.
func (o *Owner) wriggle(f *world.Frame, character ecs.Entity, config *Config, presses bool) {
	const pressLasts = 1 // s
	if presses {
		o.strugglesUntil = f.After(pressLasts)
	}
	if f.Tick >= o.strugglesUntil {
		return
	}
	o.struggled++
	if o.struggled >= world.Ticks(config.EscapeTime) {
		o.ticksLeft = 0
		Escaped.Raise(f, character)
	}
}
