package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"tumbledown/sim/cursor"
	"tumbledown/sim/ecs"
	"tumbledown/sim/physics"
)

// AppendSnapshot appends the state, as bytes from which [Library.Restore] makes
// the same frame on any machine that has the level.
func (f *Frame) AppendSnapshot(b []byte) []byte {
	b = f.entities.AppendSnapshot(f.configs.AppendSnapshot(f.appendMatch(b)))
	// Strings may have been made in play, so they go along.
	seen := map[uint64]bool{0: true}
	addText := func(link ecs.Link) {
		if link.Target == Text(0).Target() && !seen[link.ID] {
			seen[link.ID] = true
			text := f.library.String(Text(link.ID))
			b = append(binary.AppendUvarint(b, uint64(len(text))), text...)
		}
	}
	f.configs.Links(addText)
	f.entities.Links(addText)
	return f.Physics.AppendState(append(b, 0))
}

// Restore returns the frame of a snapshot, which may come from anywhere: it is checked like a file.
func (l *Library) Restore(snapshot []byte) (*Frame, error) {
	f := NewFrame(l)
	if err := f.restore(cursor.NewReader(snapshot)); err != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	return f, nil
}

func (f *Frame) restore(in *cursor.Reader) error {
	const lastTick = 1 << 40
	f.Tick = Tick(in.Uint64())
	f.ObjectiveComplete = in.Bool()
	if f.Tick < 0 || f.Tick > lastTick {
		return errors.New("its tick cannot be")
	}
	if err := f.configs.Restore(in, true); err != nil {
		return err
	}
	if err := f.entities.Restore(in, false); err != nil {
		return err
	}
	for text := in.Text(); text != ""; text = in.Text() {
		f.library.Intern(text)
	}
	if err := in.Err(); err != nil {
		return err
	}
	checks := [...]func() error{f.checkLinks, f.checkConfigs, f.checkNodes, f.checkSiblings, f.checkNames}
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	err := f.Physics.Restore(in.Rest(), func(owner uint64) (geometry physics.Geometry) {
		if Colliders.Has(f, ecs.Entity(owner)) {
			geometry, _, _ = f.Geometry(ecs.Entity(owner)) // With none, the physics refuses.
		}
		return geometry
	})
	if err != nil {
		return err
	}
	return f.checkBodies()
}

func (f *Frame) checkLinks() (err error) {
	check := func(link ecs.Link) {
		if !f.library.resolves(link) {
			err = fmt.Errorf("its %s refers to nothing", link.Path)
		}
	}
	f.configs.Links(check)
	f.entities.Links(check)
	return err
}

// resolves lets any entity pass, as one may be gone.
func (l *Library) resolves(link ecs.Link) bool {
	isProcessor := link.Target == Processor(0).Target()
	switch {
	case link.Target == Text(0).Target():
		return link.ID == 0 || l.String(Text(link.ID)) != ""
	case link.Target == Prefab(0).Target():
		_, _ = l.template(Prefab(link.ID)) // That adds its models. Without them, checkNodes refuses.
		return l.prefabs[Prefab(link.ID)] != nil || link.ID == 0 && !link.Needed
	case !isProcessor && !strings.HasPrefix(link.Target, configTarget):
		return true
	case link.ID == 0:
		return !link.Needed
	}
	c, known := l.configByID[link.ID]
	return known && (c.target == link.Target || isProcessor && c.read != nil)
}

func (f *Frame) checkConfigs() error {
	if f.configs.Len() != len(f.library.configs) {
		return errors.New("it has another level's configs")
	}
	for _, c := range f.library.configs {
		if !f.configs.Has(c.entity, c.kind) {
			return fmt.Errorf("it lacks the config %s", c.Name)
		}
	}
	return nil
}

func (f *Frame) checkNodes() error {
	const deepest = 1000 // A ring of parents has no end.
	for e := range f.entities.All() {
		node := Nodes.Get(f, e)
		if node == nil || node.Model != 0 && f.library.Model(node.Model) == nil {
			return errors.New("an entity lacks its node or its model")
		}
		for depth := 0; node.Parent != 0; depth++ {
			node = Nodes.Get(f, node.Parent)
			if node == nil || depth > deepest {
				return fmt.Errorf("the parents of %q cannot be", f.Name(e))
			}
		}
		if _, err := f.checkNeeds(e, true); err != nil {
			return fmt.Errorf("%q: %w", f.Name(e), err)
		}
	}
	return nil
}

// checkNames also indexes them.
func (f *Frame) checkNames() error {
	f.names.rebuild(f)
	for e, node := range Nodes.All(f) {
		if f.findName(node.Name) != e {
			return fmt.Errorf("two entities have the name %q", f.Name(e))
		}
	}
	return nil
}

func (f *Frame) checkBodies() error {
	bodies := 0
	for e, node := range Nodes.All(f) {
		if node.body == 0 && !Bodies.Has(f, e) {
			continue
		}
		bodies++
		if f.Owner(node.body) != e {
			return fmt.Errorf("%q lacks its body", f.Name(e))
		}
	}
	if bodies != f.Physics.Counts().Bodies {
		return errors.New("a body lacks its entity")
	}
	return nil
}
