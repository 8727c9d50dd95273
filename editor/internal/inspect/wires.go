package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"tumbledown/editor/internal/search"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// WireRows returns the wires that match the query by either end, by source. A source with none has a row too.
func (in *Inspector) WireRows() (rows []ecs.Wire) {
	f, wired := in.Frame, map[ecs.Entity]bool{}
	f.EachWire(func(wire ecs.Wire) {
		wired[wire.Source] = true
		rows = append(rows, wire)
	})
	for source := range world.Wires.All(f) {
		if !wired[source] && !world.Bodies.Has(f, source) { // Crates that can break would fill the list.
			rows = append(rows, ecs.Wire{Source: source})
		}
	}
	slices.SortStableFunc(rows, func(a, b ecs.Wire) int { return cmp.Compare(uint32(a.Source), uint32(b.Source)) })
	return slices.DeleteFunc(rows, func(wire ecs.Wire) bool {
		return in.WireQuery != "" && !search.Matches(f.Name(wire.Source)+" "+f.Name(wire.Receiver), in.WireQuery)
	})
}

// WireCells returns a wire's source, state, receiver and key.
func (in *Inspector) WireCells(wire ecs.Wire) []string {
	f, state := in.Frame, "off"
	if f.On(wire.Source) {
		state = "on"
	}
	if in.Forced(wire.Source).Set {
		state += ", forced"
	}
	return []string{cmp.Or(f.Name(wire.Source), "(gone)"), state, f.Name(wire.Receiver), in.keyOf(wire)}
}

// keyOf returns the path within the receiver, as an edit would write it.
func (in *Inspector) keyOf(wire ecs.Wire) string {
	switch name := in.Frame.Library().Game().NameOf(wire.Kind); wire.Kind {
	case nil:
		return ""
	case world.Joints:
		return fmt.Sprintf("%s.%d.%s", name, wire.Row, wire.Key)
	default:
		return name + "." + wire.Key
	}
}

// Forced returns the state that a source's wire is held in, if any.
func (in *Inspector) Forced(source ecs.Entity) ecs.Option[bool] {
	if wire := world.Wires.Get(in.Frame, source); wire != nil && wire.Force.Set {
		return wire.Force
	}
	return ecs.Option[bool]{}
}

// Force holds a source's wire on or off, or with no state lets it go. It is an edit like any other.
func (in *Inspector) Force(source ecs.Entity, state ecs.Option[bool]) {
	value := "null"
	if state.Set {
		value = fmt.Sprint(state.Value)
	}
	in.Set(in.Frame.Name(source)+"."+in.Frame.Library().Game().NameOf(world.Wires)+".force", value)
}
