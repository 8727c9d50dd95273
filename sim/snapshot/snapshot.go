// Package snapshot turns a frame into bytes, and makes it again on any machine that has the level. Late joins, replays
// that begin halfway and the timeline's keyframes are snapshots. Two builds can read each other's if their games have
// the same [world.Game.Fingerprint].
//
// It imports world and what that does, and no feature.
package snapshot

import (
	"cmp"
	"errors"
	"fmt"

	"tumbledown/sim/cursor"
	"tumbledown/sim/ecs"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Append appends a frame's state.
func Append(b []byte, f *world.Frame) []byte {
	out := cursor.Writer{Bytes: f.Stores().AppendSnapshot(f.Configs().AppendSnapshot(f.AppendMatch(b)))}
	// Strings may have been made in play, so they go along.
	seen := map[uint64]bool{0: true}
	addText := func(link ecs.Link) {
		if link.Target == world.Text(0).Target() && !seen[link.ID] {
			seen[link.ID] = true
			out.Text(f.Library().String(world.Text(link.ID)))
		}
	}
	f.Configs().Links(addText)
	f.Stores().Links(addText)
	out.Text("")
	return f.Physics.AppendState(out.Bytes)
}

// Restore returns the frame of a snapshot, which may come from anywhere: it is checked like a file.
func Restore(library *world.Library, state []byte) (*world.Frame, error) {
	f, in := world.NewFrame(library), cursor.NewReader(state)
	err := restoreStores(f, in)
	if err == nil {
		err = restorePhysics(f, in.Rest())
	}
	if err != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	return f, nil
}

func restoreStores(f *world.Frame, in *cursor.Reader) error {
	if err := f.RestoreMatch(in); err != nil {
		return err
	}
	if err := f.Configs().Restore(in, true); err != nil {
		return err
	}
	if err := f.Stores().Restore(in, false); err != nil {
		return err
	}
	for text := in.Text(); text != ""; text = in.Text() {
		f.Library().Intern(text)
	}
	if err := cmp.Or(in.Err(), checkConfigs(f)); err != nil {
		return err
	}
	return f.Reindex()
}

func checkConfigs(f *world.Frame) error {
	names := f.Library().ConfigNames()
	if f.Configs().Len() != len(names) {
		return errors.New("it has another level's configs")
	}
	for _, name := range names {
		if e, kind, err := f.Library().FindConfig(name); err != nil || !f.Configs().Has(e, kind) {
			return fmt.Errorf("it lacks the config %s", name)
		}
	}
	return nil
}

func restorePhysics(f *world.Frame, state []byte) error {
	err := f.Physics.Restore(state, func(owner uint64) (geometry physics.Geometry) {
		if world.Colliders.Has(f, ecs.Entity(owner)) {
			geometry, _, _ = f.Geometry(ecs.Entity(owner)) // With none, the physics refuses.
		}
		return geometry
	})
	if err != nil {
		return err
	}
	return checkBodies(f)
}

func checkBodies(f *world.Frame) error {
	bodies := 0
	for e := range f.Stores().All() {
		body := f.Body(e)
		if body == 0 && !world.Bodies.Has(f, e) {
			continue
		}
		bodies++
		if f.Owner(body) != e {
			return fmt.Errorf("%q lacks its body", f.Name(e))
		}
	}
	if bodies != f.Physics.Counts().Bodies {
		return errors.New("a body lacks its entity")
	}
	return nil
}
