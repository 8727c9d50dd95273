// Package objective latches the win. The match goes on after it. It imports player and ragdoll.
package objective

import (
	"slices"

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

// Quorum is who must be at a goal.
type Quorum uint8

// The quorums.
const (
	AnyPlayer Quorum = iota
	AllPlayers
)

// Words returns what files call them.
func (Quorum) Words() []string { return []string{"any", "all"} }

// Goal is a collider, mostly a trigger, that players are to reach.
type Goal struct {
	When    ecs.Entity  `help:"A source. The goal counts only while that is on."`
	Players Quorum      `help:"Whether one player is enough, or all must be in it at once."`
	Next    world.Level `help:"The level that everyone then enters: a built-in one, or a path from this level's folder."`
}

var (
	// Goals is the component for a [Goal].
	Goals = ecs.NewComponent[Goal]("goal",
		"A player who reaches it completes the objective, or leads everyone to the next level.",
		world.Colliders)
	awake = world.NewWorklist(Goals)
)

// System watches the goals.
var System = world.System{
	Name: "objective", Help: "Completes the objective.",
	Run:        run,
	Components: []ecs.Kind{Goals, awake.Marks},
	Handlers:   awake.Handlers(Complete.Handle(complete)),
}

func run(f *world.Frame) {
	for e, goal := range awake.All(f) {
		if !f.Powered(goal.When) {
			awake.Rest(f, e)
			continue
		}
		var buffer [world.MaxPlayers]ecs.Entity
		there := Arrivals(f, e, buffer[:0])
		if len(there) > 0 && (goal.Players == AnyPlayer || len(there) == player.Count(f)) {
			goal.reach(f, there[0])
		}
	}
}

func (g *Goal) reach(f *world.Frame, avatar ecs.Entity) {
	if g.Next == 0 {
		complete(f, Win{avatar, "You made it!"})
	} else {
		f.LeaveFor(f.Library().StageOf(g.Next))
	}
}

// Arrivals appends the avatars that are at a goal.
func Arrivals(f *world.Frame, goal ecs.Entity, avatars []ecs.Entity) []ecs.Entity {
	for _, meeting := range f.Meetings(goal) {
		if visitor := ragdoll.Whole(f, meeting.Entity); player.IsPlayer(f, visitor) &&
			!slices.Contains(avatars, visitor) {
			avatars = append(avatars, visitor)
		}
	}
	return avatars
}

func complete(f *world.Frame, win Win) {
	if !f.ObjectiveComplete {
		f.ObjectiveComplete = true
		f.Emit(world.Event{Kind: GameOver, Entity: win.Entity, Position: f.Center(win.Entity)})
		f.Emit(world.Event{Kind: world.GameMessage, Entity: win.Entity, Text: win.Message})
	}
}
