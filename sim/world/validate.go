package world

import (
	"errors"
	"fmt"
	"strings"

	"tumbledown/sim/ecs"
)

// Reindex is for a frame whose stores were filled from outside, as from a snapshot. It holds the entities to all that
// the frame's own operations keep true, and then lets [Frame.Find] find them.
func (f *Frame) Reindex() error {
	for _, check := range [...]func() error{
		f.checkLinks, f.restoreShards, f.checkNodes, f.checkSiblings, f.checkNames,
	} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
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

// checkSiblings holds a snapshot to rings that end, and that have every child once.
func (f *Frame) checkSiblings() error {
	broken := errors.New("its entities' children cannot be")
	unmet := 0
	for e, node := range Nodes.All(f) {
		if node.Parent != 0 {
			unmet++
		} else if node.next != 0 {
			return broken
		}
		for child := node.firstChild; child != 0; {
			link := Nodes.Get(f, child)
			if link == nil || link.Parent != e {
				return broken
			}
			if next := Nodes.Get(f, link.next); next == nil || next.previous != child {
				return broken
			}
			unmet--
			child = link.next
			if child == node.firstChild {
				break
			}
		}
	}
	if unmet != 0 {
		return broken
	}
	return nil
}
