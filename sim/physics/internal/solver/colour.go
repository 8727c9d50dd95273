package solver

import (
	"math/bits"

	"tumbledown/sim/physics/internal/lanes"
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
	buckets []uint8  // by constraint
	order   []int32  // constraints, by bucket
}

// A colour has a bucket for each number of points or kind of joint, so that a batch's lanes do much the same work.
const bucketsPerColour = 4

func (c *colouring) reset(bodies int) {
	store.Resize(&c.used, bodies)
	clear(c.used)
	c.buckets = c.buckets[:0]
}

// add colours the next constraint. One with a fixed body takes the last
// colour that is free, so that it is solved last and the ground has the last word.
func (c *colouring) add(bodies []Body, a, b, bucket int32) {
	fixedA, fixedB := bodies[a].InverseMass == 0, bodies[b].InverseMass == 0
	free := ^(c.used[a] | c.used[b])
	colour := bits.TrailingZeros32(free)
	if free != 0 && (fixedA || fixedB) {
		colour = bits.Len32(free) - 1
	}
	if !fixedA {
		c.used[a] |= 1 << colour
	}
	if !fixedB {
		c.used[b] |= 1 << colour
	}
	c.buckets = append(c.buckets, uint8(int32(colour)*bucketsPerColour+bucket))
}

func (c *colouring) colour(constraint int32) int {
	return int(c.buckets[constraint] / bucketsPerColour)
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

// deal makes a stage of each colour, and of each constraint that overflowed.
func deal[Row any](c *colouring, work *lanes.Work[Solver, Row]) {
	work.Clear()
	order, first := c.sorted(), 0
	for next := 1; next <= len(order); next++ {
		if colour := c.colour(order[first]); next == len(order) || c.colour(order[next]) != colour || colour == overflow {
			work.AddStage(order[first:next])
			first = next
		}
	}
}
