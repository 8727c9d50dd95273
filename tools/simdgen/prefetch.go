package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A kernel jumps about in its memory, which the CPU cannot foresee, so a large world would wait at every cache line.
// But neighbouring batches take the same branches. So as a kernel first reaches a line, it asks for that of a later
// one.

const lineBytes = 64

// line is a cache line of the batch, or of one lane's element.
type line struct {
	element      *object
	lane, number int
}

func (e *emitter) firstReach(l line) bool {
	first := !e.reached[l]
	e.reached[l] = true
	return first
}

func (e *emitter) batchBytes() int { return rowWord(sizeOf(e.row())).Disp }

// prefetchRow asks for a word of the batch after next, so that the next one's indices have come when they are read.
func (e *emitter) prefetchRow(word operand.Mem) {
	if e.firstReach(line{number: word.Disp / lineBytes}) {
		e.PREFETCHT0(word.Offset(2 * e.batchBytes()))
	}
}

// prefetchElement asks for part of a lane's element of the next batch, if the index is its item or in its row.
// After the last batch there is room for another, and a prefetch from a stale index does no harm.
func (e *emitter) prefetchElement(o *object, lane, offset int) {
	step := lineBytes
	if o.size%lineBytes != 0 { // Its lines may begin anywhere.
		step /= 2
	}
	if o.index.op == loadRow && e.firstReach(line{o, lane, offset / step}) {
		e.IMUL3L(operand.U32(o.size), rowWord(o.index.offset).Offset(e.batchBytes()+4*lane), reg.R14L)
		e.PREFETCHT0(operand.Mem{Base: sliceBase, Disp: offset}.Idx(reg.R14, 1))
	}
}

// prefetchOnward is prefetchElement for an index that was gathered, so that the next batch's is not known yet.
// It guesses that such indices rise, as those of contacts, their manifolds and their shapes mostly do.
func (e *emitter) prefetchOnward(o *object, lane, offset int) {
	const elementsAhead = 128 // A pile's shapes come only roughly in order, and 32 gains less.
	if o.index.op != loadRow && e.firstReach(line{o, lane, offset / lineBytes}) {
		e.PREFETCHT0(operand.Mem{Base: sliceBase, Disp: offset + elementsAhead*o.size}.Idx(laneOffsets[lane], 1))
	}
}
