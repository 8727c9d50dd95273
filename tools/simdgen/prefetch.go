package main

import (
	"cmp"
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

// A kernel jumps about in its memory, which the CPU cannot foresee, so a large world would wait at every cache line.
// But neighbouring batches take the same branches. So each branch asks for a later batch's copy of the lines that it
// reaches. It asks at an even pace, and only into the second-level cache, which can wait for more lines at once.

const lineBytes, chunkBytes = 64, 16

// prefetch is a few lines of the batch, or of each lane's element.
type prefetch struct {
	element *object // nil for the batch
	offsets []int
}

// block is the steps that run together, without those of the branches and loops within them.
type block struct {
	outer   *block
	steps   []int
	reached []cell // by those: where lines begin, or chunks if the lines may begin anywhere
}

// planPrefetches returns what to ask for before each step.
func planPrefetches(steps []*node) map[int][]prefetch {
	b := &block{}
	blocks := []*block{b}
	addressed := map[*object]int{} // the step that first reaches an element
	for i, n := range steps {
		if n.op != exit { // Nothing runs between the jump back and that.
			b.steps = append(b.steps, i)
		}
		switch n.op {
		case loadRow, storeRow:
			b.reach(cell{offset: rowWord(n.offset).Disp})
		case gather, scatter:
			b.reach(cell{n.element, n.offset})
			addressed[n.element] = cmp.Or(addressed[n.element], i)
		case skip:
			b = &block{outer: b}
			blocks = append(blocks, b)
		case join, exit:
			b = b.outer
		}
	}
	plan := map[int][]prefetch{}
	for _, b := range blocks {
		prefetches := b.prefetches()
		for i, p := range prefetches {
			step := b.steps[i*len(b.steps)/len(prefetches)]
			if p.element != nil && !p.element.foreseen() {
				step = max(step, addressed[p.element])
			}
			plan[step] = append(plan[step], p)
		}
	}
	return plan
}

// foreseen reports whether a later batch's indices are known: they are its items, or in its rows.
func (o *object) foreseen() bool { return o.index.op == loadRow }

// aligned reports whether an element, or else the batch, begins a line.
func (o *object) aligned() bool { return o == nil || o.size%lineBytes == 0 }

func (b *block) reach(at cell) {
	if at.aligned() {
		at.offset &^= lineBytes - 1
	}
	if !slices.Contains(b.reached, at) {
		b.reached = append(b.reached, at)
	}
}

func (b *block) covers(at cell) bool {
	return b != nil && (slices.Contains(b.reached, at) || b.outer.covers(at))
}

// prefetches returns what the block reaches, and no block around it does.
func (b *block) prefetches() (all []prefetch) {
	const rowLines = 8 // at once
	for _, at := range b.reached {
		if b.outer.covers(at) {
			continue
		}
		i := slices.IndexFunc(all, func(p prefetch) bool {
			return p.element == at.object && (p.element != nil || len(p.offsets) < rowLines)
		})
		if i < 0 {
			i = len(all)
			all = append(all, prefetch{element: at.object})
		}
		all[i].offsets = append(all[i].offsets, at.offset)
	}
	for i, p := range all {
		if !p.element.aligned() {
			all[i].offsets = linesOver(slices.Min(p.offsets), slices.Max(p.offsets)+chunkBytes)
		}
	}
	return all
}

// linesOver returns an offset in each line that has some of a range of bytes, wherever the lines begin.
func linesOver(from, to int) (offsets []int) {
	for at := from; at < to-4; at += lineBytes {
		offsets = append(offsets, at)
	}
	if to-from > chunkBytes { // One chunk seldom has two.
		offsets = append(offsets, to-4)
	}
	return offsets
}

// The next batch is too near, as memory takes longer than a kernel. Rows come before the elements that they index.
// Package lanes leaves room for the indices past the last batch, and a prefetch from a stale one does no harm.
const elementBatches, rowBatches = 2, 3

// An index that is gathered is not known ahead. But those of contacts, their points and their bodies mostly rise.
const elementsAhead = 128

// prefetch asks for some lines, if the kernel is told to.
func (e *emitter) prefetch(p prefetch, label string) {
	wanted, _ := e.Param("prefetch").Resolve()
	e.CMPB(wanted.Addr, operand.U8(0))
	e.JEQ(operand.LabelRef(label))
	ask := func(start operand.Mem) {
		for _, offset := range p.offsets {
			e.PREFETCHT1(start.Offset(offset))
		}
	}
	batchBytes := rowWord(sizeOf(e.row())).Disp
	if o := p.element; o == nil {
		ask(operand.Mem{Base: batchBase, Disp: rowBatches * batchBytes})
	} else {
		e.MOVQ(e.inContext(o.header), spareBase)
		start := operand.Mem{Base: spareBase}.Idx(spareOffset, 1)
		for lane := range laneOffsets {
			if o.foreseen() {
				index := rowWord(o.index.offset).Offset(elementBatches*batchBytes + 4*lane)
				e.IMUL3L(operand.U32(o.size), index, spareOffset.As32())
				ask(start)
			} else {
				e.MOVL(e.slot(o.offsets).Offset(4*lane), spareOffset.As32())
				ask(start.Offset(elementsAhead * o.size))
			}
		}
	}
	e.Label(label)
}
