// Package bot has players made of code. They read frames and produce inputs, and nothing else.
// It imports world and the features that a bot looks at.
package bot

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Wanderer runs about at random, mostly at things, and jumps, grabs and kicks. It does not watch its step.
type Wanderer struct {
	number   int
	random   geom.Random
	input    world.PlayerInput
	target   ecs.Entity
	nextWhim world.Tick
}

// NewWanderer returns the bot for one player. A seed gives each player a different one, and always the same.
func NewWanderer(seed uint64, number int) *Wanderer {
	random := geom.Random(seed)
	return &Wanderer{number: number, random: geom.Random(random.Uint64() + uint64(number)<<32)}
}

// Input returns the bot's input for the step that follows f.
func (w *Wanderer) Input(f *world.Frame) world.PlayerInput {
	avatar := player.Avatar(f, w.number)
	if avatar == 0 {
		return world.PlayerInput{}
	}
	if f.Tick >= w.nextWhim {
		w.changeMind(f, avatar)
	}
	input := w.input
	pressOneIn := 90 // ticks
	if f.Stores().Alive(w.target) && grab.Carrier(f, w.target) != avatar {
		way := ragdoll.Center(f, w.target).Sub(player.Gaze(f, avatar).Position)
		yaw, pitch := geom.YawPitch(way)
		input.SetLook(yaw/geom.Degree, pitch/geom.Degree)
		if way.Length() < 2.5 {
			pressOneIn = 20
		}
	}
	for _, button := range [...]world.Buttons{world.Grab, world.Kick} {
		if w.random.Below(pressOneIn) == 0 {
			input.Buttons |= button
		}
	}
	if w.random.Below(120) == 0 {
		input.Buttons |= world.Jump
	}
	return input
}

func (w *Wanderer) changeMind(f *world.Frame, avatar ecs.Entity) {
	w.nextWhim, w.input = f.After(w.random.Between(0.5, 2.5)), world.PlayerInput{}
	w.input.SetMove(w.random.Between(-0.4, 0.4), w.random.Between(0.2, 1.2))
	w.input.SetLook(w.random.Between(-180, 180), w.random.Between(-30, 30))
	if w.random.Below(4) == 0 {
		w.input.Buttons = world.Sprint
	}
	// One pick in four is past the end of the list, and then it just runs.
	pick := w.random.Below(1 + world.Bodies.Len(f)*4/3)
	w.target = 0
	for e := range world.Bodies.All(f) {
		if pick--; pick < 0 && ragdoll.Whole(f, e) != avatar {
			w.target = e
			break
		}
	}
}
