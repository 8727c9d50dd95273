package world

import (
	"cmp"
	"errors"
	"fmt"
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
	case e != 0 && f.addable(verb) != nil:
		return true, f.editComponent(e, f.addable(verb), &value.Under(verb).Items[0])
	default:
		return false, nil
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", jsontree.Quote(name), err)
	}
	return true, err
}

func (f *Frame) spawnNamed(name string, entry *jsontree.Value) error {
	switch {
	case name == "" || strings.Contains(name, "/"):
		return errors.New("a new entity needs a name, with no / in it")
	case f.library.PlayerOf(Name{Instance: textOf(name)}) >= 0:
		return errors.New("this name is kept for a player's avatar")
	case f.Find(name) != 0:
		return errors.New("another entity has this name")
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
	prefab := ""
	if keys[0] != nil {
		if prefab, err = keys[0].Str(); err != nil {
			return err
		}
	}
	pose := geom.Pose{Position: place.Position, Orientation: geom.Euler(place.Rotation.Scale(geom.Degree))}
	return f.SpawnMerged(prefab, name, pose, keys[1])
}

func (f *Frame) deleteWhole(e ecs.Entity, sure *jsontree.Value) error {
	switch name := f.NameOf(e); {
	case sure.Raw() != "true":
		return sure.Want("true")
	case name.Node != 0:
		return fmt.Errorf("it was made in play, as a part of %s, and goes only with that",
			jsontree.Quote(f.library.String(name.Instance)))
	case f.library.PlayerOf(name) >= 0:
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
