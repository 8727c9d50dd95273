package world

import (
	"iter"

	"tumbledown/sim/ecs"
)

// Family yields an entity and then all that are below it, each before its own children. The loop must destroy none.
func (f *Frame) Family(e ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		if !Nodes.Has(f, e) {
			return
		}
		for member := e; member != 0 && yield(member); {
			member = f.nextBelow(e, member)
		}
	}
}

// nextBelow returns the entity after member in a walk of root's family, or zero.
func (f *Frame) nextBelow(root, member ecs.Entity) ecs.Entity {
	node := Nodes.Get(f, member)
	if node.firstChild != 0 {
		return node.firstChild
	}
	for member != root {
		parent := Nodes.Get(f, node.Parent)
		if node.next != parent.firstChild {
			return node.next
		}
		member, node = node.Parent, parent
	}
	return 0
}

// Above returns the nearest entity at or above e that has a kind of component, or zero.
func (f *Frame) Above(e ecs.Entity, kind ecs.Kind) ecs.Entity {
	for node := Nodes.Get(f, e); node != nil; node = Nodes.Get(f, e) {
		if f.entities.Has(e, kind) {
			return e
		}
		e = node.Parent
	}
	return 0
}

func (f *Frame) isBelow(e, ancestor ecs.Entity) bool {
	for node := Nodes.Get(f, e); node != nil && node.Parent != 0; node = Nodes.Get(f, node.Parent) {
		if node.Parent == ancestor {
			return true
		}
	}
	return false
}

// joinSiblings makes a new entity the last of its parent's children.
func (f *Frame) joinSiblings(e ecs.Entity) {
	node := Nodes.Get(f, e)
	parent := Nodes.Get(f, node.Parent)
	switch {
	case parent == nil:
	case parent.firstChild == 0:
		parent.firstChild = e
		node.next = e
		node.previous = e
	default:
		first := Nodes.Get(f, parent.firstChild)
		node.next = parent.firstChild
		node.previous = first.previous
		Nodes.Get(f, first.previous).next = e
		first.previous = e
	}
}

// leaveSiblings undoes joinSiblings.
func (f *Frame) leaveSiblings(e ecs.Entity) {
	node := Nodes.Get(f, e)
	if node.next == 0 {
		return
	}
	Nodes.Get(f, node.next).previous = node.previous
	Nodes.Get(f, node.previous).next = node.next
	switch parent := Nodes.Get(f, node.Parent); {
	case node.next == e:
		parent.firstChild = 0
	case parent.firstChild == e:
		parent.firstChild = node.next
	}
}
