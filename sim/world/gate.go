package world

import "slices"

// EventGate lets each event through once, however often its tick is simulated,
// and even if a correction moves it by a few ticks. The zero value is ready.
type EventGate struct {
	// Hold, if set, picks predicted events that are to wait until they are verified.
	Hold func(Event) bool

	verified  Tick // every tick up to this one has shown all its events
	predicted Tick // the last that was admitted
	shown     []shownEvent
}

// shownEvent is a predicted event that no verified one has answered yet.
type shownEvent struct {
	Event
	standing bool // it is in the latest prediction, so it answers for no other event of that
}

// drift is how far a correction may move an event that still counts as the same.
const drift Tick = 8

// Admit appends to out the events of f that should show now: predicted ones the first time that they are seen,
// and synced ones when f is verified. Verified frames must come in order, and so must those of one prediction.
func (g *EventGate) Admit(out []Event, f *Frame, verified bool) []Event {
	switch {
	case f.Tick <= g.verified:
		return out
	case verified:
		return g.admitVerified(out, f)
	case f.Tick <= g.predicted:
		for i := range g.shown {
			g.shown[i].standing = g.shown[i].standing && g.shown[i].Tick < f.Tick && g.shown[i].Tick > g.verified
		}
	}
	g.predicted = f.Tick
	for _, event := range f.events {
		if event.Kind.synced || g.Hold != nil && g.Hold(event) {
			continue
		}
		if i := g.find(event, false); i >= 0 {
			g.shown[i] = shownEvent{event, true}
		} else {
			out = append(out, event)
			g.shown = append(g.shown, shownEvent{event, true})
		}
	}
	return out
}

func (g *EventGate) admitVerified(out []Event, f *Frame) []Event {
	for _, event := range f.events {
		if i := g.find(event, true); i >= 0 {
			g.shown = slices.Delete(g.shown, i, i+1)
		} else {
			out = append(out, event)
		}
	}
	g.verified = f.Tick
	g.shown = slices.DeleteFunc(g.shown, func(shown shownEvent) bool { return shown.Tick+drift <= f.Tick })
	return out
}

// find returns the nearest shown event that is the same, or −1. It goes by
// names, because a correction may give a new entity another id, or move an impact a little.
func (g *EventGate) find(event Event, evenStanding bool) int {
	found, least := -1, drift+1
	for i, shown := range g.shown {
		apart := max(shown.Tick-event.Tick, event.Tick-shown.Tick)
		if apart < least && (evenStanding || !shown.standing) &&
			shown.Kind == event.Kind && shown.EntityName == event.EntityName && shown.OtherName == event.OtherName {
			found, least = i, apart
		}
	}
	return found
}
