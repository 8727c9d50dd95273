package world

import (
	"slices"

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
func NewSyncedEvent(name string) EventKind { return EventKind{name: name, synced: true} }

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
	event.Tick, event.EntityName, event.OtherName = f.Tick, f.NameOf(event.Entity), f.NameOf(event.Other)
	f.events = append(f.events, event)
}

// Events returns the events of the step that made f. They are good until f next changes.
func (f *Frame) Events() []Event { return f.events }

// EventGate lets each event through once, however often its tick is simulated. The zero value is ready.
type EventGate struct {
	verified Tick    // every tick up to this one has shown all its events
	shown    []Event // the predicted events of later ticks
}

// Admit appends to out the events of f that should show now: predicted ones the first time that
// they are seen, and synced ones when f is verified. Verified frames must come in order.
func (g *EventGate) Admit(out []Event, f *Frame, verified bool) []Event {
	if f.Tick <= g.verified {
		return out
	}
	earlier := len(g.shown)
	for _, event := range f.events {
		if event.Kind.synced && !verified || slices.ContainsFunc(g.shown[:earlier], event.sameAs) {
			continue
		}
		out, g.shown = append(out, event), append(g.shown, event)
	}
	if verified {
		g.verified = f.Tick
		g.shown = slices.DeleteFunc(g.shown, func(event Event) bool { return event.Tick <= f.Tick })
	}
	return out
}

// sameAs goes by names, because a correction may give a new entity another id, or move an impact a little.
func (e Event) sameAs(other Event) bool {
	return e.Tick == other.Tick && e.Kind == other.Kind && e.EntityName == other.EntityName && e.OtherName == other.OtherName
}
