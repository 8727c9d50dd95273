package world

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
)

// A source, such as a plate, is on or off. A receiver, such as a gate, names a source in its "when".
// Receivers read the last tick's states, so the order of systems does not matter, and loops are safe.

// Wire carries a source's state to its receivers.
type Wire struct {
	Force ecs.Option[bool] `help:"Forces the wire on or off, whatever its source does. Null follows the source."`

	on    bool `help:"What its receivers read: how it was when the last tick ended."`
	given bool `show:"no"` // by the source
	next  bool `show:"no"` // that, or the force
}

var (
	// Wires is on each source.
	Wires = ecs.NewState[Wire]("wire", "Carries a source's state to its receivers.")
	// switching marks those that have changed in this tick, so that idle wires cost nothing.
	switching = ecs.NewState[struct{}]("switching",
		"This source has changed, and its receivers read that in the next tick.", Wires)

	// Switched is the event for a source that has come on or gone off.
	Switched = NewSyncedEvent("switched")
	// WiresChanged is raised when [Frame.On] has come to answer otherwise for any source:
	// at the start of a tick, or as a source that is on is destroyed.
	WiresChanged = NewSignal[struct{}]()
	// heard is that with the sources, sorted, for the worklists.
	heard = newVitalSignal[[]ecs.Entity]()
)

var wireHandlers = []Handler{
	added.Handle(connect), removing.Handle(disconnect), Destroying.Handle(cutWire),
	OnReplace(Wires, (*Frame).send),
}

// On reports whether a source was on when the last tick ended.
func (f *Frame) On(source ecs.Entity) bool {
	wire := Wires.Get(f, source)
	return wire != nil && wire.on
}

// Powered reports whether a receiver is to work, given its "when": it has no source, or that is on.
func (f *Frame) Powered(when ecs.Entity) bool { return when == 0 || f.On(when) }

// Switch is how a source's system gives its state. Receivers read it from the next tick on.
func (f *Frame) Switch(source ecs.Entity, on bool) {
	if on && !Wires.Has(f, source) {
		Wires.Set(f, source, Wire{})
	}
	if wire := Wires.Get(f, source); wire != nil {
		wire.given = on
		f.send(source)
	}
}

// send announces a wire's state, if that is news.
func (f *Frame) send(source ecs.Entity) {
	wire := Wires.Get(f, source)
	if wire == nil || wire.next == wire.Force.Or(wire.given) {
		return
	}
	wire.next = !wire.next
	switching.Set(f.entities, source, struct{}{})
	if f.Tick == 0 { // How it starts is no news, and holds for those who join at the start.
		wire.on = wire.next
		return
	}
	f.Emit(Event{Kind: Switched, Entity: source, Position: f.Center(source), Active: ecs.Some(wire.next)})
}

func (f *Frame) updateWires() {
	if switching.Len(f) == 0 {
		return
	}
	f.scratch.switched = f.scratch.switched[:0]
	for source := range switching.All(f) {
		wire := Wires.Get(f, source)
		wire.on = wire.next
		switching.Remove(f.entities, source)
		f.scratch.switched = append(f.scratch.switched, source)
	}
	slices.Sort(f.scratch.switched)
	f.tellReceivers(f.scratch.switched)
}

func (f *Frame) tellReceivers(sources []ecs.Entity) {
	heard.Raise(f, sources)
	WiresChanged.Raise(f, struct{}{})
}

func connect(f *Frame, a Alteration) {
	if (a.Kind == nil || slices.Contains(f.library.game.sources, a.Kind)) &&
		f.IsSource(a.Entity) && !Wires.Has(f, a.Entity) {
		Wires.Set(f, a.Entity, Wire{})
	}
}

// disconnect leaves the wire, off, so that the receivers may go on naming it.
func disconnect(f *Frame, a Alteration) {
	if wire := Wires.Get(f, a.Entity); wire != nil && slices.Contains(f.library.game.sources, a.Kind) {
		wire.Force = ecs.Option[bool]{}
		f.Switch(a.Entity, false)
	}
}

// cutWire tells the receivers at once, as nothing will be left to tell them in the next tick.
func cutWire(f *Frame, source ecs.Entity) {
	wire := Wires.Get(f, source)
	if wire == nil {
		return
	}
	wasOn := wire.on
	*wire = Wire{next: wire.next}
	f.send(source)
	if wasOn {
		f.tellReceivers([]ecs.Entity{source})
	}
}

// IsSource reports whether an entity has a component that a system lists among its Sources.
func (f *Frame) IsSource(e ecs.Entity) bool {
	return slices.ContainsFunc(f.library.game.sources, func(kind ecs.Kind) bool { return f.entities.Has(e, kind) })
}

// Sources returns the components that make an entity a source. Do not change the slice.
func (g *Game) Sources() []ecs.Kind { return g.sources }

// EachWire visits every wire, from any source to any receiver.
func (f *Frame) EachWire(visit func(ecs.Wire)) {
	for _, kind := range f.entities.Kinds() {
		f.entities.Wires(kind, visit)
	}
}

// IsWired reports whether any receiver names a source. It looks at them all.
func (f *Frame) IsWired(source ecs.Entity) (wired bool) {
	f.EachWire(func(wire ecs.Wire) { wired = wired || wire.Source == source })
	return wired
}

// checkOnlySource returns the rule that a kind of source shares its entity with no other, as that has one wire.
func checkOnlySource(kind ecs.Kind) Check {
	return Check{kind, func(f *Frame, e ecs.Entity) error {
		game := f.library.game
		for _, other := range game.sources {
			if other != kind && f.entities.Has(e, other) {
				return fmt.Errorf("it has a %q too, and an entity is only one source: give each its own",
					game.NameOf(other))
			}
		}
		return nil
	}}
}

// checkWires returns the rule that what a kind of receiver names is a source, or was one.
func checkWires(kind ecs.Kind) Check {
	return Check{kind, func(f *Frame, e ecs.Entity) (err error) {
		f.entities.WiresInto(e, kind, func(wire ecs.Wire) {
			if err == nil && f.entities.Alive(wire.Source) && !f.IsSource(wire.Source) && !Wires.Has(f, wire.Source) {
				err = fmt.Errorf("its %q names %s, which is no source: that needs one of the components %s",
					wire.Key, jsontree.Quote(f.Name(wire.Source)), f.library.game.listSources())
			}
		})
		return err
	}}
}

func (g *Game) listSources() string {
	names := make([]string, len(g.sources))
	for i, kind := range g.sources {
		names[i] = g.NameOf(kind)
	}
	return strings.Join(names, ", ")
}
