// Package lanes runs a function over many items, eight at a time where the CPU has AVX2.
//
// A kernel is written once, as plain Go for one item. The program internal/widen compiles that same source
// to vector code which does the same operations in the same order, so the two give the same bits.
package lanes

import "golang.org/x/sys/cpu"

// Width is how many items a batch holds: the float32s in an AVX2 register.
const Width = 8

// Wide says whether kernels run as vector code. Only tests change it, and not while rows are in use.
var Wide = cpu.X86.HasAVX2

// Batch is up to eight items, and a row of working memory for each. What one item writes, no other may read or write.
type Batch[Row any] struct {
	// Items past the last repeat it. Vector code does that one's work again, and so needs no mask.
	Items [Width]int32
	// Vector code interleaves the rows word by word, so only kernels may look at them.
	rows [Width]Row
}

// Fill gives a batch from one to eight items.
func (b *Batch[Row]) Fill(items []int32) {
	for lane := range b.Items {
		b.Items[lane] = items[min(lane, len(items)-1)]
	}
}

// Kernel is a function of a context, an item, and that item's row.
type Kernel[Context, Row any] struct {
	One   func(*Context, *Row, int32)
	Eight func(*Context, *Batch[Row]) // generated
}

// Of declares a kernel. It must stand at package level, and name a method, as in lanes.Of((*Solver).push).
func Of[Context, Row any](one func(*Context, *Row, int32)) *Kernel[Context, Row] {
	return &Kernel[Context, Row]{One: one}
}

// Run calls the kernel for each item of the batches.
func (k *Kernel[Context, Row]) Run(context *Context, batches []Batch[Row]) {
	for i := range batches {
		b := &batches[i]
		if Wide {
			k.Eight(context, b)
			continue
		}
		for lane, item := range b.Items {
			if lane > 0 && item == b.Items[lane-1] {
				break
			}
			k.One(context, &b.rows[lane], item)
		}
	}
}

// Count deals the items from first up to end out to batches, in order.
func Count[Row any](batches *[]Batch[Row], first, end int32) {
	Resize(batches, int(end-first+Width-1)/Width)
	for i := range *batches {
		for lane := range int32(Width) {
			(*batches)[i].Items[lane] = min(first+lane, end-1)
		}
		first += Width
	}
}

// Resize sets the length of *items, whose contents are then left over from earlier use.
func Resize[T any](items *[]T, length int) {
	if length > cap(*items) {
		*items = make([]T, length+length/4)
	}
	*items = (*items)[:length]
}
