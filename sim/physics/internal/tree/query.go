package tree

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
)

// stackSize is deeper than balancing lets a tree of millions grow, so a search does not allocate.
const stackSize = 96

// Query visits the items whose boxes overlap the given one while visit returns true, and reports whether that was all.
func (t *Tree) Query(box geom.Box, visit func(item int32) bool) bool {
	if t.root == 0 {
		return true
	}
	stack := append(make([]int32, 0, stackSize), t.root)
	for len(stack) > 0 {
		n := &t.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		switch {
		case !n.box.Overlaps(box):
		case n.children[0] != 0:
			stack = append(stack, n.children[0], n.children[1])
		case !visit(n.children[1]):
			return false
		}
	}
	return true
}

// Lowest fills an empty slice, up to its capacity, with the items of the lowest ranks under a limit whose boxes
// overlap the given one. They come in order of rank. It does not look at the many that may rank higher.
func (t *Tree) Lowest(box geom.Box, limit uint32, out []int32) []int32 {
	if t.root == 0 {
		return out
	}
	stack := append(make([]int32, 0, stackSize), t.root)
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch n := &t.nodes[at]; {
		case n.rank >= limit || !n.box.Overlaps(box):
		case n.children[0] == 0:
			out = out[:min(len(out), cap(out)-1)]
			place, _ := slices.BinarySearchFunc(out, n.rank, func(leaf int32, rank uint32) int {
				return cmp.Compare(t.nodes[leaf].rank, rank)
			})
			out = slices.Insert(out, place, at)
			if len(out) == cap(out) {
				limit = t.nodes[out[len(out)-1]].rank
			}
		case t.nodes[n.children[0]].rank == n.rank:
			stack = append(stack, n.children[1], n.children[0])
		default:
			stack = append(stack, n.children[0], n.children[1])
		}
	}
	for i, leaf := range out {
		out[i] = t.nodes[leaf].children[1]
	}
	return out
}

// Sweep visits the items whose boxes a moving box meets within the fraction
// limit of its translation, roughly the nearest first. Each visit returns the new limit.
func (t *Tree) Sweep(box geom.Box, translation geom.Vec3, limit float32, visit func(item int32) float32) {
	if t.root == 0 {
		return
	}
	rate := geom.V(reciprocal(translation.X), reciprocal(translation.Y), reciprocal(translation.Z))
	stack := append(make([]int32, 0, stackSize), t.root)
	for len(stack) > 0 {
		n := &t.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		low, high := n.box.Min.Sub(box.Max).Mul(rate), n.box.Max.Sub(box.Min).Mul(rate)
		enter, leave := low.Min(high), low.Max(high)
		switch {
		case geom.Max(geom.Max(enter.X, enter.Y), geom.Max(enter.Z, 0)) >
			geom.Min(geom.Min(leave.X, leave.Y), geom.Min(leave.Z, limit)):
		case n.children[0] == 0:
			limit = visit(n.children[1])
		default:
			near, far := n.children[0], n.children[1]
			if t.nodes[far].box.Center().Sub(t.nodes[near].box.Center()).Dot(translation) < 0 {
				near, far = far, near
			}
			stack = append(stack, far, near)
		}
	}
}

// reciprocal stays finite, so that the slab test never multiplies zero by infinity.
func reciprocal(x float32) float32 {
	if geom.Abs(x) < 1e-20 {
		return 1e20
	}
	return 1 / x
}
