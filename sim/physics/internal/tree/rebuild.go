package tree

import (
	"math/bits"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// Builder is working memory for [Tree.Rebuild].
type Builder struct {
	leaves, room []uint64 // a code, and under it a leaf
	branches     []int32  // that are not used again yet
}

// WorthRebuilding reports whether so many leaves are better placed and the tree rebuilt, than moved one by one.
func (t *Tree) WorthRebuilding(moves int) bool {
	const fewest, nodesPerMove = 64, 20
	return moves >= fewest && moves*nodesPerMove >= len(t.nodes)
}

// Place gives a leaf a new box. [Tree.Rebuild] must follow before any other call.
func (t *Tree) Place(leaf int32, box geom.Box) { t.nodes[leaf].box = box }

// Rebuild arranges the branches afresh, by sorting the leaves along a Morton curve (Lauterbach and others, 2009).
func (t *Tree) Rebuild(b *Builder) {
	b.leaves = b.leaves[:0]
	b.branches = b.branches[:0]
	for at := len(t.nodes) - 1; at > 0; at-- {
		if height := t.nodes[at].height; height == 0 {
			b.leaves = append(b.leaves, uint64(at))
		} else if height != unused {
			b.branches = append(b.branches, int32(at))
		}
	}
	if len(b.leaves) > 0 {
		t.root = t.build(b, b.leaves)
		t.nodes[t.root].parent = 0
	}
}

// build returns a node that holds some leaves. They are sorted by their codes, or all have the same.
func (t *Tree) build(b *Builder, leaves []uint64) int32 {
	if len(leaves) == 1 {
		return int32(leaves[0])
	}
	const few = 4
	last := len(leaves) - 1
	if len(leaves) > few && leaves[0]>>32 == leaves[last]>>32 {
		t.encode(leaves)
		store.SortKeys(leaves, 32, &b.room)
	}
	middle := len(leaves) / 2
	if differing := (leaves[0] ^ leaves[last]) >> 32; differing != 0 {
		bit := uint64(1) << (31 + bits.Len64(differing))
		for middle = 1; leaves[middle]&bit == 0; {
			middle++
		}
	}
	at := b.branches[len(b.branches)-1]
	b.branches = b.branches[:len(b.branches)-1]
	n := &t.nodes[at]
	n.children[0] = t.build(b, leaves[:middle])
	n.children[1] = t.build(b, leaves[middle:])
	t.nodes[n.children[0]].parent = at
	t.nodes[n.children[1]].parent = at
	t.refit(n)
	return at
}

// encode gives each leaf the Morton code of its centre, within the cube that holds them all.
// A leaf that is much larger than most gets a higher bit too, so that it swells no branch of small ones.
func (t *Tree) encode(leaves []uint64) {
	const cells, large = 1 << 10, 4
	first := t.nodes[int32(leaves[0])].box.Center()
	centres := geom.Box{Min: first, Max: first}
	var sum float32
	for _, leaf := range leaves {
		box := &t.nodes[int32(leaf)].box
		centre := box.Center()
		centres.Min = centres.Min.Min(centre)
		centres.Max = centres.Max.Max(centre)
		sum += longest(box)
	}
	if centres.Min == centres.Max { // Any order will do.
		for i, leaf := range leaves {
			leaves[i] = uint64(i)<<32 | uint64(uint32(leaf))
		}
		return
	}
	scale := (cells - 1) / geom.Max(longest(&centres), 1e-6)
	limit := large * sum / float32(len(leaves))
	for i, leaf := range leaves {
		box := &t.nodes[int32(leaf)].box
		cell := box.Center().Sub(centres.Min).Scale(scale)
		code := spread(cell.X)<<2 | spread(cell.Z)<<1 | spread(cell.Y)
		if longest(box) > limit {
			code |= cells * cells * cells
		}
		leaves[i] = code<<32 | uint64(uint32(leaf))
	}
}

func longest(box *geom.Box) float32 {
	size := box.Size()
	return max(size.X, size.Y, size.Z)
}

// spread puts two zeros between each two of a number's ten bits.
func spread(cell float32) uint64 {
	x := uint64(int32(cell))
	x = (x | x<<16) & 0x030000ff
	x = (x | x<<8) & 0x0300f00f
	x = (x | x<<4) & 0x030c30c3
	return (x | x<<2) & 0x09249249
}
