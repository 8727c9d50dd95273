package world

import (
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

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

// Find returns the entity that has a name, or zero.
func (f *Frame) Find(name string) ecs.Entity { return f.names.find(f, textOf(name)) }

// Avatar returns a player's avatar, or zero if they have not joined.
func (f *Frame) Avatar(player int) ecs.Entity {
	if player < 0 || player >= len(f.library.avatarNames) {
		return 0
	}
	return f.findName(Name{Instance: f.library.AvatarName(player)})
}

func (f *Frame) findName(name Name) ecs.Entity { return f.names.find(f, f.library.hashOf(name)) }

// hashOf is textOf for a name's spelling, which is one however the name is parted.
func (l *Library) hashOf(name Name) Text {
	if name.Node == 0 {
		return name.Instance
	}
	var buffer [128]byte
	spelling := append(append(buffer[:0], l.String(name.Instance)...), '/')
	return Text(xxh3.Hash(append(spelling, l.String(name.Node)...)))
}

// claimName gives a new entity a name. If another has it, a number goes on its end: crate_57.
func (f *Frame) claimName(e ecs.Entity, wanted Name) Name {
	name := wanted
	// No two entities have one index, so the first try is nearly always the last.
	for number := int(uint32(e)); f.findName(name) != 0; number++ {
		suffix := "_" + strconv.Itoa(number)
		if wanted.Node != 0 {
			name.Node = f.library.Intern(f.library.String(wanted.Node) + suffix)
		} else {
			name.Instance = f.library.Intern(f.library.String(wanted.Instance) + suffix)
		}
	}
	f.SetName(e, name)
	return name
}

// SetName names an entity, so that [Frame.Find] finds it. It is for package level, which sees that names are unique.
func (f *Frame) SetName(e ecs.Entity, name Name) {
	Nodes.Get(f, e).Name = name
	f.names.add(f, e)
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
func (f *Frame) Names() ecs.Names { return f.NamesFor(User) }

// NamesFor is [Frame.Names] for the content of any origin.
func (f *Frame) NamesFor(user Origin) ecs.Names { return frameNames{f, user} }

type frameNames struct {
	f    *Frame
	user Origin
}

func (n frameNames) OfDefaults(kind ecs.Kind) ecs.Names {
	return n.f.NamesFor(n.f.library.game.OriginOf(kind))
}

func (n frameNames) Name(target string, id uint64) string {
	switch {
	case id == 0:
		return ""
	case target == ecs.Entity(0).Target():
		return n.f.Name(ecs.Entity(id))
	case strings.HasPrefix(target, configTarget) || target == Processor(0).Target():
		return n.f.library.configByID[id].Name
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
		processor, err := n.f.library.findProcessor(n.user, name)
		return uint64(processor), err
	case Prefab(0).Target():
		prefab, err := n.f.findPrefab(n.user, name)
		return uint64(prefab), err
	case Level(0).Target():
		level, err := n.f.library.findLevel(name)
		return uint64(level), err
	case Skinned(0).Target():
		model, err := n.f.library.findSkinned(name)
		return uint64(model), err
	case Clip(0).Target():
		clip, err := n.f.library.findClip(n.user, name)
		return uint64(clip), err
	}
	return n.f.library.referToConfig(n.user, target, name)
}
