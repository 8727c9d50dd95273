package lanes

import (
	"math"
	"math/bits"
	"unsafe"

	"tumbledown/sim/geom"
)

// A pack is eight items that never change, as a struct that begins with [Floats]. A kernel of packs is a
// function of a context, a pack and a lane. It only reads, and uses its lane only to index those.

// Floats is a number for each lane.
type Floats = [Width]float32

// Sieve is a kernel that tests the items of a pack.
type Sieve[Context, Pack any] struct {
	Scalar func(*Context, *Pack, int) bool
	Vector func(*Context, *Pack) uint8 // generated
}

// SieveOf declares a sieve, as [Of] does a kernel.
func SieveOf[Context, Pack any](one func(*Context, *Pack, int) bool) *Sieve[Context, Pack] {
	return &Sieve[Context, Pack]{Scalar: one}
}

// Run returns those of some lanes that pass, with a bit for each.
func (k *Sieve[Context, Pack]) Run(context *Context, pack *Pack, among uint8) uint8 {
	borrowed := borrow(context)
	if Vectorised {
		return among & k.Vector(borrowed, pack)
	}
	for left := among; left != 0; left &= left - 1 {
		if !k.Scalar(borrowed, pack, bits.TrailingZeros8(left)) {
			among &^= left & -left
		}
	}
	return among
}

// Search is a kernel that gives each item of some packs a score.
type Search[Context, Pack any] struct {
	Scalar func(*Context, *Pack, int) float32
	Vector func(*Context, []Pack) (float32, int) // generated
}

// SearchOf declares a search, as [Of] does a kernel.
func SearchOf[Context, Pack any](one func(*Context, *Pack, int) float32) *Search[Context, Pack] {
	return &Search[Context, Pack]{Scalar: one}
}

// Run returns the highest score among one or more items, and whose it is.
// The last item must fill any lanes that are left. A tie goes to the first lane.
func (k *Search[Context, Pack]) Run(context *Context, packs []Pack, items int) (best float32, item int) {
	borrowed := borrow(context)
	if Vectorised {
		return k.Vector(borrowed, packs)
	}
	best = -math.MaxFloat32
	for lane := range Width {
		for i := lane; i < items; i += Width {
			if score := k.Scalar(borrowed, &packs[i/Width], lane); score > best {
				best, item = score, i
			}
		}
	}
	return best, item
}

// Bounds is a kernel that gives each item of some packs a place.
type Bounds[Context, Pack any] struct {
	Scalar func(*Context, *Pack, int) geom.Vec3
	Vector func(*Context, []Pack) (low, high geom.Vec3) // generated
}

// BoundsOf declares such a kernel, as [Of] does another.
func BoundsOf[Context, Pack any](one func(*Context, *Pack, int) geom.Vec3) *Bounds[Context, Pack] {
	return &Bounds[Context, Pack]{Scalar: one}
}

// Run returns the box that holds the places of items that are packed as for a search.
// None may have a NaN or a −0.
func (k *Bounds[Context, Pack]) Run(context *Context, packs []Pack, items int) geom.Box {
	borrowed := borrow(context)
	if Vectorised {
		low, high := k.Vector(borrowed, packs)
		return geom.Box{Min: low, Max: high}
	}
	first := k.Scalar(borrowed, &packs[0], 0)
	low, back := first, first.Neg() // The built-in min has no branch to mispredict, and is quicker than max.
	for i := 1; i < items; i++ {
		p := k.Scalar(borrowed, &packs[i/Width], i%Width)
		low = geom.V(min(low.X, p.X), min(low.Y, p.Y), min(low.Z, p.Z))
		back = geom.V(min(back.X, -p.X), min(back.Y, -p.Y), min(back.Z, -p.Z))
	}
	return geom.Box{Min: low, Max: back.Neg()}
}

// borrow lets a context stay on the stack. No kernel can keep a pointer, but the compiler cannot know that.
func borrow[T any](p *T) *T {
	address := uintptr(unsafe.Pointer(p))
	return *(**T)(unsafe.Pointer(&address))
}
