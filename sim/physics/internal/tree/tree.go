// Package tree is the broad phase's bounding volume hierarchy: a binary tree of
// boxes that changes a leaf at a time, after Erin Catto's dynamic tree in Box2D, or is rebuilt when many have.
// Its shape depends on its history, so callers sort whatever they find in it.
//
// It imports geom and store.
package tree

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// Tree holds boxes, each with the number of an item. The zero value is empty.
type Tree struct {
	nodes  []node // node 0 is none
	root   int32
	free   int32 // the first unused node; they are linked by parent
	random geom.Random
}

type node struct {
	box      geom.Box
	children [2]int32 // of a leaf: 0, and its item
	parent   int32
	height   int32  // 0 for a leaf
	rank     uint32 // the lowest of its leaves
}

// unused is the height of a node that is free.
const unused = -1

// Insert adds an item and returns its leaf. The rank is for [Tree.Lowest], and no two items may share one.
func (t *Tree) Insert(box geom.Box, item int32, rank uint32) int32 {
	leaf := t.allocate(node{box: box, children: [2]int32{0, item}, rank: rank})
	t.attach(leaf)
	return leaf
}

// Remove takes a leaf out.
func (t *Tree) Remove(leaf int32) {
	t.detach(leaf)
	t.release(leaf)
}

// Move gives a leaf a new box.
func (t *Tree) Move(leaf int32, box geom.Box) {
	n := &t.nodes[leaf]
	leapt := !n.box.Overlaps(box)
	n.box = box
	if n.parent != 0 && t.nodes[n.parent].box.Contains(box) {
		return
	}
	// Finding a leaf a better place is slow, and it stays near its old one for a while.
	// So mostly its ancestors just grow.
	const oneIn = 16
	if leapt || t.random.Below(oneIn) == 0 {
		t.detach(leaf)
		t.attach(leaf)
		return
	}
	for at := n.parent; at != 0 && !t.nodes[at].box.Contains(box); at = t.nodes[at].parent {
		t.refit(&t.nodes[at])
	}
}

// CopyFrom makes t a copy of other.
func (t *Tree) CopyFrom(other *Tree) {
	store.Copy(&t.nodes, other.nodes)
	t.root = other.root
	t.free = other.free
	t.random = other.random
}

// Size returns how many bytes of nodes CopyFrom copies.
func (t *Tree) Size() int { return store.Size(t.nodes) }

func (t *Tree) allocate(n node) int32 {
	at := t.free
	if at == 0 {
		at = int32(max(len(t.nodes), 1))
		store.Extend(&t.nodes, int(at)+1)
	}
	t.free = t.nodes[at].parent
	t.nodes[at] = n
	return at
}

func (t *Tree) release(at int32) {
	t.nodes[at] = node{parent: t.free, height: unused}
	t.free = at
}

func (t *Tree) attach(leaf int32) {
	if t.root == 0 {
		t.root = leaf
		t.nodes[leaf].parent = 0
		return
	}
	sibling := t.nearestLeaf(t.nodes[leaf].box)
	branch := t.allocate(node{children: [2]int32{sibling, leaf}})
	t.replace(sibling, branch)
	t.nodes[sibling].parent = branch
	t.nodes[leaf].parent = branch
	t.repair(branch)
}

func (t *Tree) detach(leaf int32) {
	branch := t.nodes[leaf].parent
	if branch == 0 {
		t.root = 0
		return
	}
	children := t.nodes[branch].children
	sibling := children[0] ^ children[1] ^ leaf
	t.replace(branch, sibling)
	t.release(branch)
	t.repair(t.nodes[sibling].parent)
}

// replace hangs a node where another hung.
func (t *Tree) replace(old, with int32) {
	parent := t.nodes[old].parent
	t.nodes[with].parent = parent
	switch children := &t.nodes[parent].children; {
	case parent == 0:
		t.root = with
	case children[0] == old:
		children[0] = with
	default:
		children[1] = with
	}
}

// nearestLeaf goes down toward the child whose centre is nearer, as Bullet's
// tree does. That is quick and rough; the rotations in repair make it good.
func (t *Tree) nearestLeaf(box geom.Box) int32 {
	target := box.Min.Add(box.Max)
	distance := func(at int32) float32 {
		b := &t.nodes[at].box
		return b.Min.Add(b.Max).Sub(target).LengthSq()
	}
	at := t.root
	for t.nodes[at].height > 0 {
		children := t.nodes[at].children
		at = children[0]
		if distance(children[1]) < distance(at) {
			at = children[1]
		}
	}
	return at
}
