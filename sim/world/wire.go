package world

import "tumbledown/sim/ecs"

// A source, such as a plate, is on or off. A receiver, such as a gate, names a source in its "when".
// Receivers read the last tick's states, so the order of systems does not matter, and loops are safe.

// Wire carries a source's state to its receivers.
type Wire struct {
	on   bool `help:"What its receivers read: how the source was when the last tick ended."`
	next bool `show:"no"`
}

var (
	// Wires is on each source that has ever been on.
	Wires = ecs.NewState[Wire]("wire", "Carries a source's state to its receivers.")
	// switching marks those that have changed in this tick, so that idle wires cost nothing.
	switching = ecs.NewState[struct{}]("switching", "Its receivers are about to hear of a change.")

	// Switched is the event for a source that has come on or gone off.
	Switched = NewSyncedEvent("switched")
	// WiresChanged is raised before the physics, in a tick in which [Frame.On] answers otherwise for any source.
	WiresChanged = NewSignal[struct{}]()
)

// On reports whether a source was on when the last tick ended.
func (f *Frame) On(source ecs.Entity) bool {
	wire := Wires.Get(f, source)
	return wire != nil && wire.on
}

// Powered reports whether a receiver is to work, given its "when": it has no source, or that is on.
func (f *Frame) Powered(when ecs.Entity) bool { return when == 0 || f.On(when) }

// Switch is how a source's system gives its state. Receivers read it from the next tick on.
func (f *Frame) Switch(source ecs.Entity, on bool) {
	wire := Wires.Get(f, source)
	if on == (wire != nil && wire.next) {
		return
	}
	if wire == nil {
		wire = Wires.Set(f, source, Wire{})
	}
	wire.next = on
	switching.Set(f, source, struct{}{})
	f.Emit(Event{Kind: Switched, Entity: source, Position: f.Center(source), Active: ecs.Some(on)})
}

func (f *Frame) updateWires() {
	if switching.Len(f) == 0 {
		return
	}
	for source := range switching.All(f) {
		wire := Wires.Get(f, source)
		wire.on = wire.next
		switching.Remove(f, source)
	}
	WiresChanged.Raise(f, struct{}{})
}
