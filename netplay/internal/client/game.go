package client

import (
	"slices"
	"time"

	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

const (
	cullRadius   = 30 // metres from the avatar
	refreshEvery = 10 // ticks, at most, for which a culled prediction is built on
)

// game is a verified frame and a prediction from it, which is the scene's frame.
// The verified frame only ever takes its own full steps: nothing is copied into it.
type game struct {
	level  *content.Level
	feed   *feed
	scene  *play.Scene
	player int // or wire.NoPlayer

	verified  *world.Frame
	confirmed wire.Inputs  // that made it
	agreed    world.Tick   // the last whose checksum was the room's
	desynced  *world.Frame // the first whose checksum was not, until a snapshot comes

	own        [ringLen]ownInput    // by tick
	guesses    [ringLen]wire.Inputs // that made the prediction, by tick
	stale      bool                 // one of them was wrong
	madeFrom   world.Tick
	predicting world.Tick // the tick whose step is under way, or 0
	sentTick   world.Tick
	sentInput  action.State
	tickBegan  time.Time
	gate       world.EventGate

	culled, beyond []physics.BodyID // sorted by slot
	isCulled       map[ecs.Entity]bool
	poses          []placed
}

type ownInput struct {
	tick  world.Tick
	input action.State
}

type placed struct {
	entity ecs.Entity
	pose   geom.Pose
}

func newGame(level *content.Level, feed *feed, verified *world.Frame, player int, scene *play.Scene) *game {
	g := &game{
		level: level, feed: feed, scene: scene, player: player, verified: verified,
		agreed: verified.Tick, isCulled: map[ecs.Entity]bool{},
	}
	// What a frozen body seems to do is not worth showing.
	g.gate.Hold = func(event world.Event) bool { return g.isCulled[event.Entity] }
	predicted := verified.Clone()
	predicted.Physics.Remember()
	scene.Start(level, predicted)
	return g
}

// confirm steps the verified frame.
func (g *game) confirm(input *world.Input) []world.Refusal {
	refused := g.verified.Step(input)
	g.confirmed = input.Players
	g.stale = g.stale || len(input.Commands) > 0 || g.guesses[g.verified.Tick%ringLen] != input.Players
	g.scene.Events = g.gate.Admit(g.scene.Events, g.verified, true)
	return refused
}

// reconcile makes the prediction afresh if it has to be, and returns how many ticks that took.
func (g *game) reconcile() (depth int) {
	predicted := g.scene.Frame
	tick, overtaken := predicted.Tick, predicted.Tick < g.verified.Tick
	cullChanged := g.cull()
	refreshDue := len(g.culled) > 0 && g.verified.Tick-g.madeFrom >= refreshEvery
	if g.stale || overtaken || cullChanged || refreshDue {
		if overtaken {
			g.scene.Previous.CopyFrom(predicted)
		}
		predicted.CopyFrom(g.verified)
		predicted.Physics.Freeze(g.culled)
		g.stale = false
		g.madeFrom = g.verified.Tick
		for ; predicted.Tick < tick; depth++ {
			g.predict()
		}
	}
	if !overtaken {
		g.noteCorrections()
	}
	return depth
}

// cull finds what is too far from the player to be worth predicting, and reports whether that has changed.
func (g *game) cull() bool {
	f := g.verified
	g.beyond = g.beyond[:0]
	if avatar := f.Avatar(g.player); avatar != 0 {
		g.beyond = f.Physics.Beyond(f.Center(avatar), cullRadius, g.beyond)
	}
	if slices.Equal(g.beyond, g.culled) {
		return false
	}
	g.culled, g.beyond = g.beyond, g.culled
	clear(g.isCulled)
	for _, body := range g.culled {
		g.isCulled[f.Owner(body)] = true
	}
	return true
}

func (g *game) predictTo(tick world.Tick) {
	for predicted := g.scene.Frame; predicted.Tick < tick; g.predict() {
		if predicted.Tick == tick-1 {
			g.scene.Previous.CopyFrom(predicted)
		}
	}
}

// predict steps the prediction. It guesses as the room does: that whoever has not been heard from goes on as they were.
func (g *game) predict() {
	predicted := g.scene.Frame
	tick, input := predicted.Tick+1, world.Input{Players: g.confirmed}
	switch own := g.own[tick%ringLen]; {
	case g.player == wire.NoPlayer:
	case own.tick == tick:
		input.Players[g.player] = own.input
	case predicted.Tick > g.verified.Tick:
		input.Players[g.player] = g.guesses[predicted.Tick%ringLen][g.player]
	}
	g.guesses[tick%ringLen] = input.Players
	g.predicting = tick
	predicted.Step(&input)
	g.predicting = 0
	g.scene.Events = g.gate.Admit(g.scene.Events, predicted, false)
}
