package main

import (
	"math"
	"slices"
)

// op is what a node does. Those from add on are one instruction each.
type op uint8

const (
	constant  op = iota // bits in every lane
	reference           // a pointer, a slice or a closure, which is known while compiling and needs no code
	ownLane             // the lane of a kernel of packs, which is only an index
	loadRow             // the word at offset
	storeRow
	loadSlot // a place on the stack that carries a value across jumps
	storeSlot
	broadcast // the context's word at offset
	gather    // four words at offset from the elements of two lanes, bits and bits+4
	scatter
	answer // what a kernel of packs returns
	skip   // to label, if no lane of a mask is set
	join   // the label of a skip over a branch
	head   // the label at which a loop begins
	back   // a jump to that
	exit   // the label of a skip out of a loop

	add
	subtract
	multiply
	divide
	least
	greatest
	root
	floor
	toFloat
	compare // by the predicate in bits
	and
	andNot // of the first
	or
	xor
	blend // the first, or the second where the third is set
	addInt
	subtractInt
	multiplyInt
	equalInt
	greaterInt
	shiftSigned // to the right, by bits
	shiftLeft
	zipLow
	zipHigh
	shuffle // by bits
)

// The predicates of VCMPPS that mean what Go's operators do, with NaN too.
const (
	equal = iota
	less
	lessOrEqual
)

// node is a vector of eight words, or a step with an effect. Pure nodes that are equal are one node.
type node struct {
	op      op
	args    [3]*node
	bits    uint32
	offset  int
	slot    *slot
	label   *node   // of a jump
	target  *target // of a reference
	element *object // of a gather, a scatter or a broadcast
}

// slot is a place on the stack.
type slot struct{ stores []*node }

// region is a run of code for the lanes of a mask: a kernel, a side of a branch, or a loop's body.
type region struct {
	outer   *region
	mask    *node
	steps   []*node
	known   map[node]*node
	cells   map[cell]*node // what it has written; nil for a row's word that must be loaded again
	written []cell         // the keys of that, in order
	objects map[element]*object
}

func newRegion(outer *region, mask *node) *region {
	return &region{
		outer: outer, mask: mask, known: map[node]*node{}, cells: map[cell]*node{}, objects: map[element]*object{},
	}
}

// builder makes nodes in the region that is open.
type builder struct {
	*region
	constants map[uint32]*node
}

func (b *builder) word(bits uint32) *node {
	if b.constants[bits] == nil {
		b.constants[bits] = &node{op: constant, bits: bits}
	}
	return b.constants[bits]
}

func (b *builder) truth(value bool) *node {
	if value {
		return b.word(math.MaxUint32)
	}
	return b.word(0)
}

func (b *builder) step(n node) *node {
	b.steps = append(b.steps, &n)
	return &n
}

func (b *builder) pure(n node) *node {
	for r := b.region; r != nil; r = r.outer {
		if found := r.known[n]; found != nil {
			return found
		}
	}
	b.known[n] = b.step(n)
	return b.known[n]
}

func (b *builder) with(o op, bits uint32, args ...*node) *node {
	n := node{op: o, bits: bits}
	copy(n.args[:], args)
	return b.pure(n)
}

// do makes an operation on two vectors. Those on whole numbers are done at once if they can be, so that loops unroll.
func (b *builder) do(o op, x, y *node) *node {
	if x.op == constant && y.op == constant {
		switch o {
		case addInt:
			return b.word(x.bits + y.bits)
		case subtractInt:
			return b.word(x.bits - y.bits)
		case greaterInt:
			return b.truth(int32(x.bits) > int32(y.bits))
		case equalInt:
			return b.truth(x == y)
		case xor:
			return b.word(x.bits ^ y.bits)
		}
	}
	for _, pair := range [][2]*node{{x, y}, {y, x}} {
		if pair[0] == b.truth(o == and) && (o == and || o == or) {
			return pair[1]
		}
	}
	return b.with(o, 0, x, y)
}

func (b *builder) not(x *node) *node {
	if x.op == xor && x.args[1] == b.truth(true) {
		return x.args[0]
	}
	return b.do(xor, x, b.truth(true))
}

// choose is yes where a mask is set, and no elsewhere.
func (b *builder) choose(mask, yes, no *node) *node {
	isLess := mask.op == compare && mask.bits == less
	switch {
	case yes == no:
		return yes
	case mask.op == xor && mask.args[1] == b.truth(true):
		return b.choose(mask.args[0], no, yes)
	case isLess && mask.args == [3]*node{yes, no}:
		return b.do(least, yes, no)
	case isLess && mask.args == [3]*node{no, yes}:
		return b.do(greatest, yes, no)
	case no == b.word(0):
		return b.do(and, mask, yes)
	case yes == b.word(0):
		return b.do(andNot, mask, no)
	case yes == b.truth(true):
		return b.do(or, mask, no)
	}
	return b.with(blend, 0, no, yes, mask)
}

// transpose swaps the rows and columns of the two 4×4 matrices that four vectors hold.
func (b *builder) transpose(v [4]*node) [4]*node {
	const lowPairs, highPairs = 0x44, 0xee
	low01, low23 := b.do(zipLow, v[0], v[1]), b.do(zipLow, v[2], v[3])
	high01, high23 := b.do(zipHigh, v[0], v[1]), b.do(zipHigh, v[2], v[3])
	return [4]*node{
		b.with(shuffle, lowPairs, low01, low23), b.with(shuffle, highPairs, low01, low23),
		b.with(shuffle, lowPairs, high01, high23), b.with(shuffle, highPairs, high01, high23),
	}
}

func (b *builder) keep(s *slot, value *node) {
	s.stores = append(s.stores, b.step(node{op: storeSlot, slot: s, args: [3]*node{value}}))
}

// needed drops the steps on which no effect depends.
func needed(steps []*node) []*node {
	live := map[*node]bool{nil: true}
	var mark func(*node)
	mark = func(n *node) {
		if live[n] {
			return
		}
		live[n] = true
		for _, arg := range n.args {
			mark(arg)
		}
		if n.slot != nil && n.op != storeSlot {
			for _, store := range n.slot.stores {
				mark(store)
			}
		}
	}
	for _, n := range steps {
		if n.op == storeRow || n.op >= scatter && n.op <= exit {
			mark(n)
		}
	}
	return slices.DeleteFunc(steps, func(n *node) bool { return !live[n] })
}
