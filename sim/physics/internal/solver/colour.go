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
type colouring struct {
	used    []uint32 // by body: a bit for each colour
	buckets []uint16 // by constraint
	order   []int32  // constraints, by bucket
	ends    []ends   // by constraint
}

// ends are a constraint's bodies, with 0 for one that cannot be pushed.
type ends struct {
	a, b  int32
	stage uint32
}

// A colour has a bucket for each number of points or kind of joint, so that a batch's lanes do much the same work.
const bucketsPerColour = int32(max(MaxPoints, len(jointKinds)))

func (c *colouring) reset(bodies int) {
	store.Resize(&c.used, bodies)
	clear(c.used)
	c.buckets = c.buckets[:0]
	c.ends = c.ends[:0]
}

// add colours the next constraint. One with a fixed body takes the last
// colour that is free, so that it is solved last and nothing is left in the ground.
func (c *colouring) add(bodies []Body, a, b, bucket int32) {
	fixedA, fixedB := bodies[a].InverseMass == 0, bodies[b].InverseMass == 0
	free := ^(c.used[a] | c.used[b])
	colour := bits.TrailingZeros32(free)
	if free != 0 && (fixedA || fixedB) {
		colour = bits.Len32(free) - 1
	}
	var e ends
	if !fixedA {
		c.used[a] |= 1 << colour
		e.a = a
	}
	if !fixedB {
		c.used[b] |= 1 << colour
		e.b = b
	}
	c.ends = append(c.ends, e)
	c.buckets = append(c.buckets, uint16(int32(colour)*bucketsPerColour+bucket))
}

func (c *colouring) colour(constraint int32) int {
	return int(c.buckets[constraint] / uint16(bucketsPerColour))
}

// bucket returns what add was given for a constraint.
func (c *colouring) bucket(constraint int32) int {
	return int(c.buckets[constraint] % uint16(bucketsPerColour))
}

// sorted returns the constraints by bucket, and within one as they were added.
func (c *colouring) sorted() []int32 {
	var starts [(overflow+1)*bucketsPerColour + 1]int32
	for _, bucket := range c.buckets {
		starts[bucket+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	store.Resize(&c.order, len(c.buckets))
	for i, bucket := range c.buckets {
		c.order[starts[bucket]] = int32(i)
		starts[bucket]++
	}
	return c.order
}

// eachStage visits the constraints of each colour, and then stages of those that overflowed.
func (c *colouring) eachStage(visit func(constraints []int32)) {
	order := c.sorted()
	first, _ := slices.BinarySearchFunc(order, overflow, func(constraint int32, colour int) int {
		return c.colour(constraint) - colour
	})
	coloured, overflowed := order[:first], order[first:]
	eachRun(coloured, c.colour, visit)
	c.sortOverflow(overflowed)
	eachRun(overflowed, func(constraint int32) int { return int(c.ends[constraint].stage) }, visit)
}

// sortOverflow gives each constraint the stage after the last that has used either of its bodies, and sorts them
// by that. It is the same as solving them one by one, but fills more of each batch.
func (c *colouring) sortOverflow(constraints []int32) {
	clear(c.used) // It now holds each body's last stage.
	for _, constraint := range constraints {
		e := &c.ends[constraint]
		e.stage = max(c.used[e.a], c.used[e.b]) + 1
		c.used[e.a] = e.stage
		c.used[e.b] = e.stage
		c.used[0] = 0
	}
	slices.SortFunc(constraints, func(a, b int32) int {
		return cmp.Or(cmp.Compare(c.ends[a].stage, c.ends[b].stage), cmp.Compare(a, b))
	})
}

// eachRun visits each run of constraints that have the same number.
func eachRun(order []int32, number func(constraint int32) int, visit func(run []int32)) {
	first := 0
	for next := 1; next <= len(order); next++ {
		if next == len(order) || number(order[next]) != number(order[first]) {
			visit(order[first:next])
			first = next
		}
	}
}
