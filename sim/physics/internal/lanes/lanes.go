// Package lanes runs a function over many items, eight at a time where the CPU has AVX2.
//
// A kernel is written once, as plain Go for one item. The program tools/simdgen compiles that same source
// to vector code which does the same operations in the same order, so the two give the same bits.
//
// It imports geom, workers and store.
package lanes

import (
	"slices"

	"golang.org/x/sys/cpu"

	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/workers"
)

// Width is how many items a batch holds: the float32s in an AVX2 register.
const Width = 8

// Vectorised says whether kernels run as vector code. Only tests change it, and not while rows are in use.
var Vectorised = cpu.X86.HasAVX2

// Kernel is a function of a context, an item, and that item's row of working memory.
type Kernel[Context, Row any] struct {
	Scalar func(*Context, *Row, int32)
	Vector func(*Context, *Batch[Row]) // generated
}

// Of declares a kernel. It must name a method, as in lanes.Of((*Solver).push), and be the value
// of a package's variable, or of a keyed element in an array that is one.
func Of[Context, Row any](one func(*Context, *Row, int32)) *Kernel[Context, Row] {
	k := &Kernel[Context, Row]{Scalar: one}
	Kernels = append(Kernels, (*Declared[Context, Row])(k))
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
	stages  []Stage

	kernel  *Kernel[Context, Row] // that the threads are running
	context *Context
}

// Stage is a range of a [Work]'s batches.
type Stage struct{ from, to int }

// Clear empties the work.
func (w *Work[Context, Row]) Clear() {
	w.Batches = w.Batches[:0]
	w.stages = w.stages[:0]
}

// addBatch leaves room for one more, since vector code reads the next batch's indices to prefetch by them.
func (w *Work[Context, Row]) addBatch() *Batch[Row] {
	w.Batches = slices.Grow(w.Batches, 2)
	return store.AppendStale(&w.Batches)
}

// AddStage adds some items, which run after all earlier ones.
func (w *Work[Context, Row]) AddStage(items []int32) Stage {
	from := len(w.Batches)
	for ; len(items) > 0; items = items[min(Width, len(items)):] {
		b := w.addBatch()
		for lane := range b.Items {
			b.Items[lane] = items[min(lane, len(items)-1)]
		}
	}
	stage := Stage{from, len(w.Batches)}
	w.stages = append(w.stages, stage)
	return stage
}

// Count makes the work one stage, of the items from first up to end.
func (w *Work[Context, Row]) Count(first, end int32) {
	w.Clear()
	for ; first < end; first += Width {
		b := w.addBatch()
		for lane := range b.Items {
			b.Items[lane] = min(first+int32(lane), end-1)
		}
	}
	w.stages = append(w.stages, Stage{0, len(w.Batches)})
}

// Run calls a kernel for every item, stage by stage. With a nil pool, it does so on this thread.
func (w *Work[Context, Row]) Run(kernel *Kernel[Context, Row], context *Context, pool *workers.Pool) {
	for _, stage := range w.stages {
		w.RunStage(stage, kernel, context, pool)
	}
}

// RunStage is Run for one stage.
func (w *Work[Context, Row]) RunStage(stage Stage, kernel *Kernel[Context, Row], context *Context, pool *workers.Pool) {
	const leastShare = 6 // batches: about half a microsecond
	if pool.Shares(stage.to-stage.from, leastShare) {
		w.kernel = kernel
		w.context = context
		pool.Run(w, stage.from, stage.to, leastShare)
	} else {
		w.RunBatches(stage.from, stage.to, kernel, context)
	}
}

// Do makes the work a [workers.Job].
func (w *Work[Context, Row]) Do(_, from, to int) { w.RunBatches(from, to, w.kernel, w.context) }

// RunBatches calls a kernel for the items of some batches, on this thread.
func (w *Work[Context, Row]) RunBatches(from, to int, kernel *Kernel[Context, Row], context *Context) {
	for i := from; i < to; i++ {
		b := &w.Batches[i]
		if Vectorised {
			kernel.Vector(context, b)
			continue
		}
		for lane := 0; lane < Width && (lane == 0 || b.Items[lane] != b.Items[lane-1]); lane++ {
			kernel.Scalar(context, &b.rows[lane], b.Items[lane])
		}
	}
}
