package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Drag is a hand from outside the game that pulls a body toward a place, or lets it go.
type Drag struct {
	Entity ecs.Entity
	To     ecs.Option[geom.Vec3] // for its centre of mass
}

// Dragging is raised by the command NAME.drag.
var Dragging = NewSignal[Drag]()

// act carries out a path that ends in a verb, and reports whether it does.
func (f *Frame) act(parts []string, value *jsontree.Value) (isVerb bool, err error) {
	name := strings.Join(parts[:len(parts)-1], ".")
	switch verb, e := strings.ToLower(parts[len(parts)-1]), f.Find(name); {
	case verb == "spawn":
		err = f.spawnNamed(name, value)
	case verb == "delete" && e != 0:
		err = f.deleteWhole(e, value)
	case verb == "drag" && e != 0:
		err = f.drag(e, value)
	default:
		return false, nil
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", jsontree.Quote(name), err)
	}
	return true, err
}

func (f *Frame) spawnNamed(name string, entry *jsontree.Value) error {
	const mostEntities = 100_000
	switch {
	case name == "" || strings.Contains(name, "/"):
		return errors.New("a new entity needs a name, with no / in it")
	case slices.Contains(f.library.avatarNames[:], textOf(name)):
		return errors.New("this name is kept for a player's avatar")
	case f.Find(name) != 0:
		return errors.New("another entity has this name")
	case f.entities.Len() >= mostEntities:
		return fmt.Errorf("a level has at most %d entities", mostEntities)
	}
	keys, err := entry.Members("key", "prefab", "components", "position", "rotation")
	if err != nil {
		return err
	}
	var place placement
	placing := jsontree.Value{Kind: jsontree.Object}
	for _, key := range keys[2:] {
		if key != nil {
			placing.Items = append(placing.Items, *key)
		}
	}
	if err := cmp.Or(placements.Decode(unsafe.Pointer(&place), &placing, f.Names()),
		CheckPosition(place.Position)); err != nil {
		return err
	}
	before := cloneStores(f.entities)
	made, err := f.assemble(f.library.Intern(name), keys[0], keys[1])
	if err != nil {
		f.entities.CopyFrom(before)
		return err
	}
	root := Nodes.Get(f, made[0])
	root.Local = geom.Pose{Position: place.Position,
		Orientation: geom.Euler(place.Rotation.Scale(geom.Degree))}.Mul(root.Local)
	f.Activate(made)
	return nil
}

// assemble makes the entities of a prefab, or with none a bare one, lays components over the root, and checks them all.
func (f *Frame) assemble(name Text, prefab, components *jsontree.Value) (made []ecs.Entity, err error) {
	if prefab == nil {
		made = []ecs.Entity{f.entities.Create()}
		Nodes.Set(f, made[0], Node{Local: geom.At(geom.Vec3{}), Scale: geom.V(1, 1, 1)})
	} else if index, err := prefab.Word("prefab of this level", f.library.prefabNames); err != nil {
		return nil, err
	} else {
		made = f.entities.Graft(f.library.prefabs[Prefab(textOf(f.library.prefabNames[index]))], nil)
	}
	for _, e := range made {
		Nodes.Get(f, e).Name.Instance = name
	}
	if components != nil {
		if err := f.layOver(made[0], components); err != nil {
			return nil, err
		}
	}
	for _, e := range made {
		if _, err := f.Check(e); err != nil {
			return nil, err
		}
	}
	return made, nil
}

func (f *Frame) layOver(e ecs.Entity, components *jsontree.Value) error {
	kinds := slices.DeleteFunc(slices.Clone(f.entities.Kinds()), func(kind ecs.Kind) bool { return !kind.Authored() })
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.Name()
	}
	members, err := components.Members("component", names...)
	for i := 0; err == nil && i < len(members); i++ {
		if members[i] != nil {
			err = f.entities.Merge(e, kinds[i], members[i], f.Names())
		}
	}
	return err
}

func (f *Frame) deleteWhole(e ecs.Entity, sure *jsontree.Value) error {
	switch name := f.NameOf(e); {
	case sure.Raw() != "true":
		return sure.Want("true")
	case name.Node != 0:
		return fmt.Errorf("it was made in play, as a part of %s, and goes only with that",
			jsontree.Quote(f.library.String(name.Instance)))
	case slices.Contains(f.library.avatarNames[:], name.Instance):
		return errors.New("an avatar goes only when its player leaves")
	}
	f.Destroy(e)
	return nil
}

func (f *Frame) drag(e ecs.Entity, to *jsontree.Value) error {
	drag := Drag{Entity: e}
	if to.Kind != jsontree.Null {
		var place [3]float32
		if err := to.Floats(place[:]); err != nil {
			return err
		}
		drag.To = ecs.Some(geom.V(place[0], place[1], place[2]))
		if f.Physics.Motion(f.Body(e)) != physics.Dynamic {
			return errors.New("only a dynamic body can be dragged; set its position instead")
		}
	}
	if err := CheckPosition(drag.To.Value); err != nil {
		return err
	}
	Dragging.Raise(f, drag)
	return nil
}
