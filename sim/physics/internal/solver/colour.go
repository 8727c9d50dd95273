package solver

import (
	"cmp"
	"math/bits"
	"slices"

	"tumbledown/sim/physics/internal/store"
)

const (
	colours  = 32
	overflow = colours // for a constraint whose bodies have used every colour
)

// colouring sorts constraints into colours, within each of which no two share a body that can
// be pushed. So those of a colour may be solved in any order, or at once, with the same result.
//
// A colour has a bucket for each variant of constraint, so that a batch's lanes do much the same work.
type colouring struct {
	variants   int32
	used       []uint32 // by body that can be pushed: a bit for each colour. The first stands for all others.
	buckets    []uint16 // by constraint
	ends       []int32  // by bucket: how many it has, and once they are sorted, where they end
	order      []int32  // constraints, by bucket
	overflowed []overflowed
}

// overflowed is a constraint that has no colour, and its bodies.
type overflowed struct {
	constraint, a, b int32
	stage            uint32
}

// reset begins afresh. The bodies that can be pushed are those from 1 to dynamic.
func (c *colouring) reset(dynamic, constraints, variants int) {
	c.variants = int32(variants)
	store.Resize(&c.used, 1+dynamic)
	clear(c.used)
	store.Resize(&c.ends, (overflow+1)*variants)
	clear(c.ends)
	store.Resize(&c.buckets, constraints)
	c.overflowed = c.overflowed[:0]
}

// pushable returns a body, or 0 if it cannot be pushed.
func (c *colouring) pushable(body int32) int32 {
	if int(body) >= len(c.used) {
		return 0
	}
	return body
}

// add colours the next constraint. One with a fixed body takes the last
// colour that is free, so that it is solved last and nothing is left in the ground.
func (c *colouring) add(constraint, a, b, variant int32) {
	a, b = c.pushable(a), c.pushable(b)
	free := ^(c.used[a] | c.used[b])
	colour := bits.TrailingZeros32(free)
	if free == 0 {
		c.overflowed = append(c.overflowed, overflowed{constraint: constraint, a: a, b: b})
	} else if min(a, b) == 0 {
		colour = bits.Len32(free) - 1
	}
	c.used[a] |= 1 << colour
	c.used[b] |= 1 << colour
	c.used[0] = 0
	bucket := int32(colour)*c.variants + variant
	c.ends[bucket]++
	c.buckets[constraint] = uint16(bucket)
}

// variant returns what add was given for a constraint.
func (c *colouring) variant(constraint int32) int32 { return int32(c.buckets[constraint]) % c.variants }

// leadingAlike returns the first of some constraints, up to one that is in another bucket.
func (c *colouring) leadingAlike(constraints []int32) []int32 {
	count := 1
	for count < len(constraints) && c.buckets[constraints[count]] == c.buckets[constraints[0]] {
		count++
	}
	return constraints[:count]
}

// sort orders the constraints by bucket, and within one as they were added.
func (c *colouring) sort() {
	var start int32
	for bucket, count := range c.ends {
		c.ends[bucket] = start
		start += count
	}
	store.Resize(&c.order, len(c.buckets))
	for i, bucket := range c.buckets {
		c.order[c.ends[bucket]] = int32(i)
		c.ends[bucket]++
	}
}

// eachStage visits the constraints of each colour, and then stages of those that overflowed.
func (c *colouring) eachStage(visit func(constraints []int32)) {
	c.sort()
	var start int32
	for colour := range int32(colours) {
		if end := c.ends[(colour+1)*c.variants-1]; end > start {
			visit(c.order[start:end])
			start = end
		}
	}
	c.sortOverflow()
	stage := c.order[start:start]
	for i, o := range c.overflowed {
		stage = append(stage, o.constraint)
		if i+1 == len(c.overflowed) || c.overflowed[i+1].stage != o.stage {
			visit(stage)
			stage = stage[:0]
		}
	}
}

// sortOverflow gives each constraint the stage after the last that has used either of its bodies, and sorts them
// by that. It is the same as solving them one by one, but fills more of each batch.
func (c *colouring) sortOverflow() {
	clear(c.used) // It now holds each body's last stage.
	for i := range c.overflowed {
		o := &c.overflowed[i]
		o.stage = max(c.used[o.a], c.used[o.b]) + 1
		c.used[o.a] = o.stage
		c.used[o.b] = o.stage
		c.used[0] = 0
	}
	slices.SortFunc(c.overflowed, func(a, b overflowed) int {
		return cmp.Or(cmp.Compare(a.stage, b.stage), cmp.Compare(a.constraint, b.constraint))
	})
}
