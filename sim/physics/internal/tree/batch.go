package tree

import (
	"math"

	"tumbledown/sim/geom"
)

// Probe is a box in the form that [Tree.QueryAll] tests quickly. Each word holds an axis: the box's least
// coordinate, and its greatest negated, as 31-bit numbers. So one subtraction makes two comparisons.
type Probe [3]uint64

// spare is the bit above each number. It is still set after a subtraction that did not go below zero.
const spare = 1<<63 | 1<<31

// ProbeOf returns the probe for a box.
func ProbeOf(box *geom.Box) (p Probe) {
	p[0], p[1], p[2] = pack(&box.Min, &box.Max)
	return p
}

// End makes a probe meet nothing more.
func (p *Probe) End() { p[0] = math.MaxUint64 &^ spare }

func pack(a, b *geom.Vec3) (x, y, z uint64) {
	return word(ordinal(a.X), ordinal(b.X)), word(ordinal(a.Y), ordinal(b.Y)), word(ordinal(a.Z), ordinal(b.Z))
}

func word(a, b uint32) uint64 { return uint64(a)<<32 | uint64(b^math.MaxInt32) }

// ordinal returns a 31-bit number that rises with x. It tells apart any two of a size from 2⁻⁶⁴ to 2⁶², and 0.
func ordinal(x float32) uint32 {
	const middle = 1 << 30
	bits := math.Float32bits(x * 0x1p-62) // That leaves the exponent's top bit free.
	size, sign := min(bits&math.MaxInt32, middle-1), uint32(int32(bits)>>31)
	return middle + (size ^ sign) - sign
}

// QueryAll is [Tree.Query] for many boxes at once. It visits each item once, with the queries that
// meet it. A query is the index of a probe. The list is left in any order.
//
// The queries go down the tree together, as rays do in stream tracing. So a node is read once
// for all of them, and the processor has no branch to guess for each.
func (t *Tree) QueryAll(probes []Probe, queries []int32, visit func(item int32, queries []int32)) {
	if t.root != 0 {
		t.queryAll(t.root, probes, queries, visit)
	}
}

func (t *Tree) queryAll(at int32, probes []Probe, queries []int32, visit func(item int32, queries []int32)) {
	for {
		n := &t.nodes[at]
		met := partition(probes, queries, &n.box)
		if met == 0 {
			return
		}
		queries = queries[:met]
		if n.children[0] == 0 {
			visit(n.children[1], queries)
			return
		}
		t.queryAll(n.children[0], probes, queries, visit)
		at = n.children[1]
	}
}

// partition brings to the front the queries that meet a box, and counts them.
func partition(probes []Probe, queries []int32, box *geom.Box) (met int) {
	x, y, z := pack(&box.Max, &box.Min)
	x, y, z = x|spare, y|spare, z|spare
	for i, query := range queries {
		p := &probes[query]
		queries[i] = queries[met]
		queries[met] = query
		held := (x - p[0]) & (y - p[1]) & (z - p[2])
		met += int(held & (held << 32) >> 63)
	}
	return met
}
