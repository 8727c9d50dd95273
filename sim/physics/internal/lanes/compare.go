package lanes

import (
	"reflect"
	"runtime"
	"unsafe"
)

// Kernels is every kernel that [Of] has declared, for the test that compares each with its vector code.
var Kernels []interface {
	Name() string
	UseScalar() (undo func())
}

// Declared has the methods of a kernel, which Go would otherwise compile again in every package that uses a frame.
type Declared[Context, Row any] Kernel[Context, Row]

// Name returns the name of the kernel's method.
func (k *Declared[Context, Row]) Name() string {
	return runtime.FuncForPC(reflect.ValueOf(k.Scalar).Pointer()).Name()
}

// UseScalar makes the kernel run as plain Go, among others that run as vector code.
func (k *Declared[Context, Row]) UseScalar() (undo func()) {
	vector := k.Vector
	k.Vector = func(context *Context, b *Batch[Row], _ bool) {
		var rows [Width]Row
		interleaved, apart := words(&b.rows), words(&rows)
		each := len(apart) / Width
		for i := range apart {
			apart[i] = interleaved[i%each*Width+i/each]
		}
		for lane, item := range b.Items {
			if lane > 0 && item == b.Items[lane-1] {
				rows[lane] = rows[lane-1]
			} else {
				k.Scalar(context, &rows[lane], item)
			}
		}
		for i := range apart {
			interleaved[i%each*Width+i/each] = apart[i]
		}
	}
	return func() { k.Vector = vector }
}

func words[T any](value *T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/4)
}
