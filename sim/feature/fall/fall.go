// Package fall deals with whatever drops off the map. It imports player, ground, ragdoll, grab and monster.
package fall

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Respawned is the event for coming back after a fall.
var Respawned = world.NewSyncedEvent("fall_respawned")

// Return names an entity, and a place on the floor to put it.
type Return struct {
	Entity ecs.Entity
	Spot   geom.Vec3
}

// SendBack is the signal that frees an entity from every hold and puts it somewhere at rest, a ragdoll in one piece.
var SendBack = world.NewSignal[Return]()

// Fell is the signal for all that has fallen, before it is dealt with. A handler may do that in this system's place.
var Fell = world.NewSignal[ecs.Entity]()

// Lost is the signal for what has fallen and has no safe spot. It is destroyed, unless a handler sends it back.
var Lost = world.NewSignal[ecs.Entity]()

// System kills a fallen monster, brings back what has a ground tracker, and destroys the rest.
var System = world.System{
	Name: "fall", Help: "Deals with whatever drops off the map.",
	Run:      run,
	Handlers: []world.Handler{SendBack.Handle(sendBack)},
}

func run(f *world.Frame) {
	markMoves(f)
	fallY := f.Settings().FallY
	for _, body := range f.Awake() {
		if f.Physics.Pose(body).Position.Y >= fallY || f.Physics.Motion(body) != physics.Dynamic {
			continue
		}
		whole := ragdoll.Whole(f, f.Owner(body))
		if ragdoll.Core(f, whole) != f.Owner(body) { // A ragdoll has fallen when its hips have.
			continue
		}
		Fell.Raise(f, whole)
		switch {
		case !f.Stores().Alive(whole):
		case f.Pose(ragdoll.Core(f, whole)).Position.Y >= fallY:
			player.IgnoreMove.Raise(f, whole)
		case monster.Monsters.Has(f, whole):
			monster.Death.Raise(f, whole)
		case ground.Trackers.Has(f, whole):
			sendBack(f, Return{whole, wayBack(f, whole)})
			player.IgnoreMove.Raise(f, whole)
		default:
			Lost.Raise(f, whole)
			if f.Physics.Pose(body).Position.Y < fallY {
				f.Destroy(whole)
			}
		}
	}
}

// wayBack returns the checkpoint for a player who has one, and else the entity's safe spot.
func wayBack(f *world.Frame, e ecs.Entity) geom.Vec3 {
	if player.IsPlayer(f, e) {
		if point := player.Checkpoint(f, player.Players.Get(f, e).Number()); point != 0 {
			return f.Pose(point).Position
		}
	}
	return ground.Trackers.Get(f, e).SafeSpot()
}

// markMoves notes the move of each player who has not begun to fall.
func markMoves(f *world.Frame) {
	for e := range player.Players.All(f) {
		tracker := ground.Trackers.Get(f, e)
		if tracker != nil && (tracker.Grounded() || f.Center(e).Y >= tracker.SafeSpot().Y) {
			player.MarkMove.Raise(f, e)
		}
	}
}

func sendBack(f *world.Frame, r Return) {
	e := r.Entity
	grab.DropHeld.Raise(f, e)
	grab.ReleaseGrabbed.Raise(f, e)
	ground.LeftGround.Raise(f, e) // Its fall is over, and is to end in no landing.

	// It is stood upright first, since whether it fits depends on that.
	// A ragdoll's hidden character is upright already.
	pose := geom.Pose{Position: r.Spot, Orientation: f.Pose(e).Orientation.Heading()}
	f.Move(e, pose)
	pose.Position.Y += r.Spot.Y - f.Bottom(e)
	pose.Position, _ = f.FreeSpot(e, pose.Position, f.Center(e).Add(pose.Position.Sub(r.Spot)))
	if ragdoll.Owners.Has(f, e) {
		pose.Position.Y += r.Spot.Y - ragdoll.Bottom(f, e)
	}
	f.Move(e, pose)
	for member := range f.Family(e) {
		f.Halt(member)
	}
	f.Emit(world.Event{Kind: Respawned, Entity: e, Position: pose.Position})
}
