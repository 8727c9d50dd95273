// Package objective latches the win. The match goes on after it. It imports player and ragdoll.
package objective

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
)

// Win is who or what completed the objective, and what the players are told.
type Win struct {
	Entity  ecs.Entity
	Message string
}

// Complete is the signal that completes the objective. Only the first counts.
var Complete = world.NewSignal[Win]()

// GameOver is the event for that.
var GameOver = world.NewSyncedEvent("game_over")

// Goals marks a trigger that completes the objective when a player enters it.
var Goals = ecs.NewComponent[struct{}]("goal", "A player who reaches it completes the objective.", world.Colliders)

// System watches the goals.
var System = world.System{
	Name: "objective", Help: "Completes the objective.",
	Run:        run,
	Components: []ecs.Kind{Goals},
	Handlers:   []world.Handler{Complete.Handle(complete)},
}

func run(f *world.Frame) {
	for goal := range Goals.All(f) {
		for _, meeting := range f.Meetings(goal) {
			if visitor := ragdoll.Whole(f, meeting.Entity); player.IsPlayer(f, visitor) {
				complete(f, Win{visitor, "You made it!"})
			}
		}
	}
}

func complete(f *world.Frame, win Win) {
	if !f.ObjectiveComplete {
		f.ObjectiveComplete = true
		f.Emit(world.Event{Kind: GameOver, Entity: win.Entity, Position: f.Center(win.Entity)})
		f.Emit(world.Event{Kind: world.GameMessage, Entity: win.Entity, Text: win.Message})
	}
}
