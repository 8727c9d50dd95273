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
	Vector func(context *Context, batch *Batch[Row], prefetch bool) // generated
}

// Of declares a kernel. It must name a method, as in lanes.Of((*Solver).push), and be the value
// of a package's variable, or of a keyed element in an array that is one.
func Of[Context, Row any](one func(*Context, *Row, int32)) *Kernel[Context, Row] {
	k := &Kernel[Context, Row]{Scalar: one}
	Kernels = append(Kernels, (*Declared[Context, Row])(k))
	return k
}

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
	// Prefetch has vector code ask for later batches' memory. That is only a cost while all of it is in the cache.
	Prefetch bool
	stages   []Stage

	kernels []*Kernel[Context, Row] // that the threads are running
	context *Context
}

// Stage is a range of a [Work]'s batches.
type Stage struct{ from, to int }

// Clear empties the work.
func (w *Work[Context, Row]) Clear() {
	w.Batches = w.Batches[:0]
	w.stages = w.stages[:0]
}

// addStage adds a stage with room for some items, and returns its batches.
func (w *Work[Context, Row]) addStage(items int) (Stage, []Batch[Row]) {
	const readAhead = 2 // Vector code reads the indices of later batches, to prefetch by them.
	from, count := len(w.Batches), (items+Width-1)/Width
	w.Batches = slices.Grow(w.Batches, count+readAhead)[:from+count]
	stage := Stage{from, from + count}
	w.stages = append(w.stages, stage)
	return stage, w.Batches[from:]
}

// AddStage adds some items, which run after all earlier ones.
func (w *Work[Context, Row]) AddStage(items []int32) Stage {
	stage, batches := w.addStage(len(items))
	for i := range batches {
		to, from := &batches[i].Items, items[i*Width:]
		if len(from) >= Width {
			*to = [Width]int32(from)
			continue
		}
		for lane := range to {
			to[lane] = from[min(lane, len(from)-1)]
		}
	}
	return stage
}

// Count makes the work one stage, of the items from first up to end.
func (w *Work[Context, Row]) Count(first, end int32) {
	w.Clear()
	_, batches := w.addStage(int(end - first))
	for i := range batches {
		to := &batches[i].Items
		for lane := range to {
			to[lane] = min(first+int32(i*Width+lane), end-1)
		}
	}
}

// Run calls some kernels for every item, stage by stage. Each batch goes through all those
// that are not nil, while it is in the cache. With a nil pool, it runs on this thread.
func (w *Work[Context, Row]) Run(context *Context, pool *workers.Pool, kernels ...*Kernel[Context, Row]) {
	for _, stage := range w.stages {
		w.RunStage(stage, context, pool, kernels...)
	}
}

// RunStage is Run for one stage.
func (w *Work[Context, Row]) RunStage(
	stage Stage, context *Context, pool *workers.Pool, kernels ...*Kernel[Context, Row],
) {
	const leastShare = 6 // batches: about half a microsecond
	if pool.Shares(stage.to-stage.from, leastShare) {
		store.Copy(&w.kernels, kernels)
		w.context = context
		pool.Run(w, stage.from, stage.to, leastShare)
	} else {
		w.RunBatches(stage.from, stage.to, context, kernels...)
	}
}

// Do makes the work a [workers.Job].
func (w *Work[Context, Row]) Do(_, from, to int) { w.RunBatches(from, to, w.context, w.kernels...) }

// RunBatches is RunStage for some batches, on this thread.
func (w *Work[Context, Row]) RunBatches(from, to int, context *Context, kernels ...*Kernel[Context, Row]) {
	for i := from; i < to; i++ {
		b := &w.Batches[i]
		for _, kernel := range kernels {
			switch {
			case kernel == nil:
			case Vectorised:
				kernel.Vector(context, b, w.Prefetch)
			default:
				for lane := 0; lane < Width && (lane == 0 || b.Items[lane] != b.Items[lane-1]); lane++ {
					kernel.Scalar(context, &b.rows[lane], b.Items[lane])
				}
			}
		}
	}
}
