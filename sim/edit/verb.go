package edit

import (
	"errors"
	"fmt"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Drag is a pull on a body toward a place, from outside the game, or the end of one.
type Drag struct {
	Entity ecs.Entity
	To     ecs.Option[geom.Vec3] // for its centre of mass
}

// Dragging is raised by the command NAME.drag.
var Dragging = world.NewSignal[Drag]()

// verbOf returns what carries out NAME.WORD, if the word is a verb or a component that can be added, or else nil.
func verbOf(f *world.Frame, name, word string) func(*jsontree.Value) error {
	switch e, kind := f.Find(name), kindNamed(f, word); {
	case strings.EqualFold(word, "spawn"):
		return func(entry *jsontree.Value) error { return spawn(f, name, entry) }
	case e == 0:
	case strings.EqualFold(word, "delete"):
		return func(sure *jsontree.Value) error { return destroy(f, e, sure) }
	case strings.EqualFold(word, "drag"):
		return func(to *jsontree.Value) error { return drag(f, e, to) }
	case kind != nil && kind.Authored():
		return func(keys *jsontree.Value) error { return setComponent(f, e, kind, &keys.Under(word).Items[0]) }
	}
	return nil
}

func spawn(f *world.Frame, name string, entry *jsontree.Value) error {
	switch library := f.Library(); {
	case name == "" || strings.Contains(name, "/"):
		return errors.New("a new entity needs a name, with no / in it")
	case library.PlayerOf(world.Name{Instance: library.Intern(name)}) >= 0:
		return errors.New("this name is kept for a player's avatar")
	case f.Find(name) != 0:
		return errors.New("another entity has this name")
	}
	keys, err := entry.Members("key", "prefab", "components", "position", "rotation")
	if err != nil {
		return err
	}
	placing := jsontree.Value{Kind: jsontree.Object}
	for _, key := range keys[2:] {
		if key != nil {
			placing.Items = append(placing.Items, *key)
		}
	}
	pose, err := mergePose(geom.At(geom.Vec3{}), &placing)
	if err != nil {
		return err
	}
	prefab := ""
	if keys[0] != nil {
		if prefab, err = keys[0].Str(); err != nil {
			return err
		}
	}
	return f.SpawnMerged(prefab, name, pose, keys[1])
}

func destroy(f *world.Frame, e ecs.Entity, sure *jsontree.Value) error {
	switch name := f.NameOf(e); {
	case sure.Raw() != "true":
		return sure.Want("true")
	case name.Node != 0:
		return fmt.Errorf("it was made in play, as a part of %s, and goes only with that",
			jsontree.Quote(f.Library().String(name.Instance)))
	case f.Library().PlayerOf(name) >= 0:
		return errors.New("an avatar goes only when its player leaves")
	}
	f.Destroy(e)
	return nil
}

func drag(f *world.Frame, e ecs.Entity, to *jsontree.Value) error {
	pull := Drag{Entity: e}
	if to.Kind != jsontree.Null {
		var place [3]float32
		if err := to.Floats(place[:]); err != nil {
			return err
		}
		pull.To = ecs.Some(geom.V(place[0], place[1], place[2]))
		if f.Physics.Motion(f.Body(e)) != physics.Dynamic {
			return errors.New("only a dynamic body can be dragged; set its position instead")
		}
	}
	if err := world.CheckPosition(pull.To.Value); err != nil {
		return err
	}
	Dragging.Raise(f, pull)
	return nil
}
