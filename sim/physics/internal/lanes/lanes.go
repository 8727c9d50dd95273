// Package lanes runs a function over many items, eight at a time where the CPU has AVX2.
//
// A kernel is written once, as plain Go for one item. The program tools/simdgen compiles that same source
// to vector code which does the same operations in the same order, so the two give the same bits.
//
// It imports crew and store.
package lanes

import (
	"golang.org/x/sys/cpu"

	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/workers"
)

// Width is how many items a batch holds: the float32s in an AVX2 register.
const Width = 8

// Wide says whether kernels run as vector code. Only tests change it, and not while rows are in use.
var Wide = cpu.X86.HasAVX2

// Kernel is a function of a context, an item, and that item's row of working memory.
type Kernel[Context, Row any] struct {
	One   func(*Context, *Row, int32)
	Eight func(*Context, *Batch[Row]) // generated
}

// Of declares a kernel. It must stand at package level, and name a method, as in lanes.Of((*Solver).push).
func Of[Context, Row any](one func(*Context, *Row, int32)) *Kernel[Context, Row] {
	k := &Kernel[Context, Row]{One: one}
	Kernels = append(Kernels, k)
	return k
}

// None is the row of a kernel that needs none.
type None = [0]int32

// Batch is up to eight items and their rows.
type Batch[Row any] struct {
	// Items past the last repeat it. Vector code does that one's work again, and so needs no mask.
	Items [Width]int32
	// Vector code interleaves the rows word by word, so only kernels may look at them.
	rows [Width]Row
}

// Work is items in stages. What one item writes, no other of its stage may read or write, so they can run in any order.
type Work[Context, Row any] struct {
	Batches []Batch[Row]
	stages  []int // the batch that each ends before

	kernel  *Kernel[Context, Row] // that is running
	context *Context
}

// Clear empties the work.
func (w *Work[Context, Row]) Clear() {
	w.Batches = w.Batches[:0]
	w.stages = w.stages[:0]
}

// AddStage adds some items, which run after all earlier ones.
func (w *Work[Context, Row]) AddStage(items []int32) {
	for ; len(items) > 0; items = items[min(Width, len(items)):] {
		b := store.AppendStale(&w.Batches)
		for lane := range b.Items {
			b.Items[lane] = items[min(lane, len(items)-1)]
		}
	}
	w.stages = append(w.stages, len(w.Batches))
}

// Count makes the work one stage, of the items from first up to end.
func (w *Work[Context, Row]) Count(first, end int32) {
	for w.Clear(); first < end; first += Width {
		b := store.AppendStale(&w.Batches)
		for lane := range b.Items {
			b.Items[lane] = min(first+int32(lane), end-1)
		}
	}
	w.stages = append(w.stages, len(w.Batches))
}

// Run calls a kernel for every item. With no crew, it does so on this thread.
func (w *Work[Context, Row]) Run(kernel *Kernel[Context, Row], context *Context, c *workers.Crew) {
	const leastShare = 8 // batches: a few microseconds
	w.kernel = kernel
	w.context = context
	if c == nil {
		w.Do(0, 0, len(w.Batches))
		return
	}
	from := 0
	for _, to := range w.stages {
		c.Run(w, from, to, leastShare)
		from = to
	}
}

// Do is for the crew.
func (w *Work[Context, Row]) Do(_, from, to int) {
	for i := from; i < to; i++ {
		b := &w.Batches[i]
		if Wide {
			w.kernel.Eight(w.context, b)
			continue
		}
		for lane := 0; lane < Width && (lane == 0 || b.Items[lane] != b.Items[lane-1]); lane++ {
			w.kernel.One(w.context, &b.rows[lane], b.Items[lane])
		}
	}
}
