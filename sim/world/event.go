package world

import (
	"sync"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// EventKind is a sort of thing that systems tell the view.
type EventKind struct {
	name   string
	synced bool
}

// NewPredictedEvent defines an event that shows at once, even if its tick may yet be corrected.
func NewPredictedEvent(name string) EventKind { return EventKind{name: name} }

// NewSyncedEvent defines an event that shows only when its tick is verified.
func NewSyncedEvent(name string) EventKind {
	syncedEvents.Store(name, true)
	return EventKind{name: name, synced: true}
}

// syncedEvents holds their names, as a replay stores no more of a kind than that.
var syncedEvents sync.Map

// EventNamed returns the kind that is printed under a name.
func EventNamed(name string) EventKind {
	_, synced := syncedEvents.Load(name)
	return EventKind{name: name, synced: synced}
}

// String returns the name under which the event is printed.
func (k EventKind) String() string { return k.name }

// GameMessage is an event whose Text is for every player to read.
var GameMessage = NewSyncedEvent("game_message")

// Event is something that happened in a tick. Events are no part of the state: nothing in the simulation reads them.
type Event struct {
	Kind          EventKind
	Entity, Other ecs.Entity // who acted or was affected, and on what
	Position      geom.Vec3
	Speed         float32 // of an impact or a landing, m/s
	Active        ecs.Option[bool]
	Text          string

	// Filled in by [Frame.Emit]. The names outlast the entities.
	Tick                  Tick
	EntityName, OtherName Name
}

// Emit adds an event to this tick's.
func (f *Frame) Emit(event Event) {
	event.Tick = f.Tick
	event.EntityName = f.NameOf(event.Entity)
	event.OtherName = f.NameOf(event.Other)
	f.events = append(f.events, event)
}

// Events returns the events of the step that made f. They are good until f next changes.
func (f *Frame) Events() []Event { return f.events }
