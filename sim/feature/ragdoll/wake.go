package ragdoll

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Stay is a time for which a character is to stay down.
type Stay struct {
	Character ecs.Entity
	Seconds   float32
}

// Lingering is a factor on the times of a character's present knockdown.
type Lingering struct {
	Character ecs.Entity
	Factor    float32
}

// The signals that change how long a knockdown lasts.
var (
	// KeepDown knocks a character down if it can be, whatever its knockdown_momentum.
	// It stays down at least so long, struggle or not.
	KeepDown = world.NewSignal[Stay]()
	// Linger makes what is left of this knockdown's down and wake times so many times as long.
	Linger = world.NewSignal[Lingering]()
)

// The events of a character that wakes while it is carried.
var (
	Stirred  = world.NewPredictedEvent("stirred")
	Wrenched = world.NewPredictedEvent("wrenched")
)

// stirTicks is how long a character thrashes before it wakes.
const stirTicks = 150

// TimeLeft returns the seconds until a fallen character gets up, or if it is carried and can wake, until it does that.
func TimeLeft(f *world.Frame, e ecs.Entity) float32 {
	owner := Owners.Get(f, e)
	if owner == nil {
		return 0
	}
	left := owner.ticksLeft
	if owner.carried {
		left = owner.wakeTicks.Or(left)
	}
	return max(left, owner.keptUntil-f.Tick).Seconds()
}

// Waking returns how near a fallen character is to wrenching free: 0 until it stirs, and 1 once it has woken.
func Waking(f *world.Frame, e ecs.Entity) float32 {
	owner := Owners.Get(f, e)
	if owner == nil || !owner.wakeTicks.Set {
		return 0
	}
	return geom.Max(1-float32(owner.untilAwake(f))/stirTicks, 0)
}

func (o *Owner) untilAwake(f *world.Frame) world.Tick {
	return max(o.wakeTicks.Value, o.keptUntil-f.Tick)
}

func keepDown(f *world.Frame, stay Stay) {
	SetRagdoll.Raise(f, Request{Character: stay.Character, Active: true})
	if owner := Owners.Get(f, stay.Character); owner != nil {
		owner.keptUntil = max(owner.keptUntil, f.After(stay.Seconds))
	}
}

func linger(f *world.Frame, l Lingering) {
	scaled := func(ticks world.Tick) world.Tick {
		return world.Tick(geom.Round(float32(ticks) * geom.Max(l.Factor, 0)))
	}
	if owner := Owners.Get(f, l.Character); owner != nil {
		owner.ticksLeft = scaled(owner.ticksLeft)
		owner.wakeTicks.Value = scaled(owner.wakeTicks.Value)
	}
}

// wake counts the time for which a character is carried.
func (o *Owner) wake(f *world.Frame, character ecs.Entity) {
	if !o.wakeTicks.Set || !o.carried {
		return
	}
	o.wakeTicks.Value = max(o.wakeTicks.Value-1, 0)
	event := world.Event{Kind: Stirred, Entity: character, Position: Center(f, character)}
	switch left := o.untilAwake(f); {
	case left == 0:
		o.ticksLeft = 0
		event.Kind = Wrenched
		f.Emit(event)
		Escaped.Raise(f, character)
	case left == stirTicks:
		f.Emit(event)
	case left < stirTicks:
		thrash(f, character, left)
	}
}

// thrash jerks one limb after another, ever harder. It moves the body as a whole nowhere.
func thrash(f *world.Frame, character ecs.Entity, left world.Tick) {
	const every, limbs, gentlest, hardest = 6, 11, 2, 6 // ticks; of a usual ragdoll; m/s
	if left%every != 0 {
		return
	}
	_, before := Momentum(f, character)
	turn := left / every * 4 % limbs
	for limb := range Parts(f, character) {
		if turn == 0 && limb != Core(f, character) {
			speedUp(f, f.Body(limb), geom.Up(geom.Lerp(hardest, gentlest, float32(left)/stirTicks)))
		}
		turn--
	}
	Fling(f, character, before)
}
