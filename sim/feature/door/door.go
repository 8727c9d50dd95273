// Package door lets keys open locks. A door is only a kinematic body on a hinge, which its lock
// makes dynamic. It imports grab and fall.
package door

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Lock frees a door when a key meets its collider.
type Lock struct {
	Door ecs.Entity `help:"The door to unlock. The kinematic bodies of it and its children become dynamic."`
	Key  ecs.Entity `help:"The one key that fits. Left out, any does."`
	Seat geom.Vec3  `valid:"-100 to 100" unit:"m" help:"Where the key's origin snaps to, in the lock's space."`

	// Programs read both: "open" is the lock's own word, and every source shows "on".
	spentKey ecs.Entity `help:"The key that is in it."`
	open     bool       `help:"A key has been turned."`
	on       bool       `help:"It is unlocked, so it is on as a source."`
}

// Open reports whether a key has been turned in the lock.
func (l *Lock) Open() bool { return l.open }

// Key opens one lock.
type Key struct {
	ReturnAfter ecs.Option[float32] `valid:"0.1 up" range:"5 to 120" unit:"s" help:"The key returns to its start after lying elsewhere for this long, or at once if it falls off the map."`

	spent     bool       `help:"It is in a lock."`
	start     geom.Vec3  `show:"no"`
	idleTicks world.Tick `unit:"ticks" help:"How long it has lain away from its start."`
}

// The components.
var (
	Locks = ecs.NewComponent[Lock]("lock",
		"Unlocks a door when a key touches it. It is also a source, which is on once unlocked.")
	Keys = ecs.NewComponent[Key]("key", "Opens one lock.", world.Bodies)
)

// Changed is the event for a door that is unlocked. Its Other is the key.
var Changed = world.NewSyncedEvent("door_state_changed")

// System turns keys in locks.
var System = world.System{
	Name: "door", Help: "Lets keys open locks.",
	Run:        run,
	Components: []ecs.Kind{Locks, Keys},
	Sources:    []ecs.Kind{Locks},
	Handlers:   []world.Handler{world.OnAdd(Keys, markStart), fall.Lost.Handle(returnIfFallen)},
	Advice:     []world.Check{{Kind: Locks, Test: advise}},
}

func run(f *world.Frame) {
	for e, lock := range Locks.All(f) {
		if lock.open {
			seatKey(f, e, lock)
			continue
		}
		for _, meeting := range f.Meetings(e) {
			if key := Keys.Get(f, meeting.Entity); key != nil && !key.spent &&
				(lock.Key == 0 || lock.Key == meeting.Entity) {
				unlock(f, e, lock, meeting.Entity)
				break
			}
		}
	}
	for e, key := range Keys.All(f) {
		if key.ReturnAfter.Set && !key.spent {
			returnIfLost(f, e, key)
		}
	}
}

func unlock(f *world.Frame, e ecs.Entity, lock *Lock, key ecs.Entity) {
	grab.ReleaseGrabbed.Raise(f, key)
	lock.open = true
	lock.on = true
	f.Switch(e, true)
	lock.spentKey = key
	Keys.Get(f, key).spent = true
	f.SetKinematic(key, true)
	f.Physics.SetEnabled(f.Body(key), false)
	seatKey(f, e, lock)

	for member := range f.Family(lock.Door) {
		if body := world.Bodies.Get(f, member); body != nil && body.Kinematic {
			f.SetKinematic(member, false)
		}
	}
	if f.Stores().Alive(lock.Door) {
		f.Emit(world.Event{
			Kind: Changed, Entity: lock.Door, Other: key, Position: f.Center(lock.Door), Active: ecs.Some(true),
		})
		f.Emit(world.Event{Kind: world.GameMessage, Entity: lock.Door, Text: "The door is unlocked"})
	}
}

// seatKey keeps a spent key in its lock, which may be on the door itself.
func seatKey(f *world.Frame, e ecs.Entity, lock *Lock) {
	if seat := f.Pose(e).Mul(geom.At(lock.Seat)); f.Stores().Alive(lock.spentKey) && f.Pose(lock.spentKey) != seat {
		f.Move(lock.spentKey, seat)
	}
}

func markStart(f *world.Frame, e ecs.Entity) {
	key := Keys.Get(f, e)
	key.start = f.Pose(e).Position
	key.start.Y = f.Bottom(e)
}

func returnIfLost(f *world.Frame, e ecs.Entity, key *Key) {
	const home = 0.6 // m
	key.idleTicks++
	if grab.Carrier(f, e) != 0 || f.Pose(e).Position.Distance(key.start) < home {
		key.idleTicks = 0
	}
	if key.idleTicks > world.Ticks(key.ReturnAfter.Value) {
		sendHome(f, e, key)
	}
}

func returnIfFallen(f *world.Frame, e ecs.Entity) {
	if key := Keys.Get(f, e); key != nil && key.ReturnAfter.Set {
		sendHome(f, e, key)
	}
}

func sendHome(f *world.Frame, e ecs.Entity, key *Key) {
	key.idleTicks = 0
	fall.SendBack.Raise(f, fall.Return{Entity: e, Spot: key.start})
	f.Emit(world.Event{Kind: world.GameMessage, Entity: e, Text: "The key is back where it was"})
}
