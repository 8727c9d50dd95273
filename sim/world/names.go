package world

import (
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
)

// Name is an entity's name. It has two parts so that a prefab can be spawned without making strings.
type Name struct {
	Instance Text
	Node     Text // if not zero, the name is INSTANCE/NODE
}

// Spell returns a name as text.
func (l *Library) Spell(name Name) string {
	if name.Node == 0 {
		return l.String(name.Instance)
	}
	return l.String(name.Instance) + "/" + l.String(name.Node)
}

// NameOf returns an entity's name, which is zero if it is gone.
func (f *Frame) NameOf(e ecs.Entity) Name {
	if node := Nodes.Get(f, e); node != nil {
		return node.Name
	}
	return Name{}
}

// Name returns an entity's name as text, which is empty if it is gone.
func (f *Frame) Name(e ecs.Entity) string { return f.library.Spell(f.NameOf(e)) }

// Find returns the entity that has a name, or zero. It looks at every entity.
func (f *Frame) Find(name string) ecs.Entity {
	if e := f.findName(Name{Instance: textOf(name)}); e != 0 {
		return e
	}
	for slash := range len(name) {
		if name[slash] != '/' {
			continue
		}
		if e := f.findName(Name{textOf(name[:slash]), textOf(name[slash+1:])}); e != 0 && slash+1 < len(name) {
			return e
		}
	}
	return 0
}

// Avatar returns a player's avatar, or zero if they have not joined.
func (f *Frame) Avatar(player int) ecs.Entity {
	if player < 0 || player >= len(f.library.avatarNames) {
		return 0
	}
	return f.findName(Name{Instance: f.library.AvatarName(player)})
}

func (f *Frame) findName(name Name) ecs.Entity {
	for e, node := range Nodes.All(f) {
		if node.Name == name {
			return e
		}
	}
	return 0
}

// Unknown returns the error for a name that no entity has, and offers the nearest that one does.
func (f *Frame) Unknown(name string) error {
	var known []string
	for e := range f.entities.All() {
		known = append(known, f.Name(e))
	}
	return jsontree.Unknown("entity", name, known)
}

// Names returns what turns the references in f's components into names, and back.
func (f *Frame) Names() ecs.Names { return frameNames{f} }

type frameNames struct{ f *Frame }

func (n frameNames) Name(target string, id uint64) string {
	switch {
	case id == 0:
		return ""
	case target == ecs.Entity(0).Target():
		return n.f.Name(ecs.Entity(id))
	case strings.HasPrefix(target, configTarget) || target == Processor(0).Target():
		return n.f.library.configs[uint32(id)].Name
	}
	return n.f.library.String(Text(id))
}

func (n frameNames) Find(target, name string) (uint64, error) {
	switch target {
	case ecs.Entity(0).Target():
		if e := n.f.Find(name); e != 0 {
			return uint64(e), nil
		}
		return 0, n.f.Unknown(name)
	case Text(0).Target():
		return uint64(n.f.library.Intern(name)), nil
	case Processor(0).Target():
		processor, err := n.f.library.Processor(name)
		return uint64(processor), err
	case Prefab(0).Target():
		prefab, err := n.f.library.findPrefab(name)
		return uint64(prefab), err
	case Clip(0).Target():
		clip, err := n.f.library.findClip(name)
		return uint64(clip), err
	}
	return n.f.library.configFor(target, name)
}
