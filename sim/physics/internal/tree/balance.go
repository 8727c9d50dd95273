package tree

import "tumbledown/sim/geom"

// maxSkew is how much taller than its sibling a node may be before depth
// matters more than area. It keeps the depth logarithmic for any input.
const maxSkew = 4

// repair refits and improves a branch and its ancestors, until one is unchanged.
func (t *Tree) repair(at int32) {
	for at != 0 {
		n := &t.nodes[at]
		before := *n
		t.rotate(n)
		t.refit(n)
		if n.height == before.height && n.box == before.box && n.rank == before.rank {
			return
		}
		at = n.parent
	}
}

func (t *Tree) refit(n *node) {
	a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
	n.box = union(&a.box, &b.box)
	n.height = 1 + max(a.height, b.height)
	n.rank = min(a.rank, b.rank)
}

// rotate swaps one of n's children with a grandchild on the other side, if that
// mends a skew or else shrinks the tree's surface (Kopta and others, 2012).
func (t *Tree) rotate(n *node) {
	var bestGain float32
	bestSide, bestUp := -1, 0
	for side := range 2 {
		branch, down := &t.nodes[n.children[side]], &t.nodes[n.children[1-side]]
		if branch.height == 0 {
			continue
		}
		for i := range 2 {
			up, stays := &t.nodes[branch.children[i]], &t.nodes[branch.children[1-i]]
			if branch.height > down.height+maxSkew && up.height >= stays.height {
				t.swap(n, side, i)
				return
			}
			if max(down.height, stays.height)+1 > up.height+maxSkew || down.height > stays.height+maxSkew {
				continue
			}
			joined := union(&down.box, &stays.box)
			if gain := area(&branch.box) - area(&joined); gain > bestGain {
				bestGain = gain
				bestSide = side
				bestUp = i
			}
		}
	}
	if bestSide >= 0 {
		t.swap(n, bestSide, bestUp)
	}
}

// swap exchanges child i of n's child on one side with n's other child.
func (t *Tree) swap(n *node, side, i int) {
	branch := &t.nodes[n.children[side]]
	up, down := branch.children[i], n.children[1-side]
	branch.children[i] = down
	n.children[1-side] = up
	t.nodes[up].parent, t.nodes[down].parent = t.nodes[down].parent, t.nodes[up].parent
	t.refit(branch)
}

// union uses the built-in min and max, which have no branch to guess.
func union(a, b *geom.Box) geom.Box {
	return geom.Box{
		Min: geom.V(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y), min(a.Min.Z, b.Min.Z)),
		Max: geom.V(max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y), max(a.Max.Z, b.Max.Z)),
	}
}

// area returns half the surface of a box.
func area(b *geom.Box) float32 {
	size := b.Max.Sub(b.Min)
	return size.Dot(geom.V(size.Y, size.Z, size.X))
}
