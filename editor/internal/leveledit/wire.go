package leveledit

import (
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Plug is a wire that could be drawn.
type Plug struct {
	Label string // of the receiver's key, such as "logic.all"
	Help  string // on that key

	source, receiver ecs.Entity
	kind             ecs.Kind
	socket           property.Socket
}

// Plugs returns the wires that two clicks may mean, the likeliest first: from the first to the second, or failing that
// the other way. There are none if they mean a link, such as that from a lock to its key.
func (ed *Editor) Plugs(first, second Hit) []Plug {
	plugs := ed.plugsFrom(first, second)
	if len(plugs) == 0 {
		plugs = ed.plugsFrom(second, first)
	}
	driven := slices.ContainsFunc(plugs,
		func(p Plug) bool { return slices.Contains(p.kind.Needs(), ecs.Kind(world.Bodies)) })
	if !driven && ed.meansLink(first, second) {
		return nil
	}
	return plugs
}

// around returns the entity that was clicked, those above it, and then the rest of its entry.
func (ed *Editor) around(hit Hit) (entities []ecs.Entity) {
	for e := hit.Entity; e != 0; e = world.Nodes.Get(ed.Frame(), e).Parent {
		entities = append(entities, e)
	}
	above := len(entities)
	for _, e := range ed.Entities(hit.ID) {
		if !slices.Contains(entities[:above], e) {
			entities = append(entities, e)
		}
	}
	return entities
}

func (ed *Editor) plugsFrom(from, to Hit) []Plug {
	const most = 8
	sources := ed.around(from)
	at := slices.IndexFunc(sources, ed.Frame().IsSource)
	if at < 0 || from.Entity == to.Entity {
		return nil
	}
	var plugs, looks []Plug
	for _, e := range ed.around(to) {
		for _, plug := range ed.plugsInto(e) {
			plug.source = sources[at]
			switch sound := presentation.Sounds.Get(ed.Frame(), e); {
			case plug.kind == presentation.Sounds && sound.Loop == 0: // There is nothing to switch.
			case plug.kind == presentation.Sounds || plug.kind == presentation.Lights:
				looks = append(looks, plug)
			default:
				plugs = append(plugs, plug)
			}
		}
	}
	plugs = append(plugs, looks...)
	return plugs[:min(len(plugs), most)]
}

func (ed *Editor) plugsInto(e ecs.Entity) (plugs []Plug) {
	for _, kind := range ed.Kinds() {
		if !ecs.Receives(kind) || !ed.Frame().Stores().Has(e, kind) {
			continue
		}
		for _, socket := range property.Sockets(ed.read(e, kind)) {
			label := strings.TrimSuffix(strings.Join(socket.Keys, "."), ".when")
			if node := ed.nodeName(e); node != "" {
				label = strings.ReplaceAll(node, "##", "# #") + ": " + label // A button's label would end there.
			}
			plugs = append(plugs, Plug{Label: label, Help: socket.Value.Help, receiver: e, kind: kind, socket: socket})
		}
	}
	return plugs
}

// Connect draws a wire. It joins those of a list, and takes the place of any other.
func (ed *Editor) Connect(p Plug) error {
	source := ed.Frame().Name(p.source)
	value := jsontree.Encode(source)
	if list := p.socket.Value; list.Kind == ecs.ListField {
		var names []string
		for _, item := range list.Items {
			if item.Text != source && !item.Null {
				names = append(names, jsontree.Encode(item.Text))
			}
		}
		value = "[" + strings.Join(append(names, value), ", ") + "]"
	}
	id, path := ed.owners[p.receiver].entry.ID, ed.pathTo(p.receiver, p.socket.Keys...)
	defer ed.EndDrag()
	return ed.try("Wire", id, false, func(e *document.Edit) {
		e.Set(id, path, value)
		e.Selection = []ID{id}
	})
}

// StartsOn reports whether a source is authored to be on, as a switch can be.
func (ed *Editor) StartsOn(source ecs.Entity) bool {
	return slices.ContainsFunc(ed.Frame().Library().Game().Sources(), func(kind ecs.Kind) bool {
		if ecs.Receives(kind) || !ed.Frame().Stores().Has(source, kind) {
			return false
		}
		on := property.Member(new(ed.read(source, kind)), "on")
		return on != nil && on.Whole != 0
	})
}
