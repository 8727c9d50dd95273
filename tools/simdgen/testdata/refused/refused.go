// Package refused has kernels that simdgen must refuse. The comment beside each gives the reason.
package refused

import "math"

type item struct{ a, b, c, d float32 }

type context struct {
	sum    float32
	items  []item
	small  []float32
	double float64
}

type pack struct {
	x     [8]float32
	least float32
}

type declarer struct{}

func (declarer) Of(func(*context, *item, int32)) bool { return true }

func (declarer) SieveOf(func(*context, *pack, int) bool) bool { return true }

var lanes declarer

var (
	calling   = lanes.Of((*context).call)
	summing   = lanes.Of((*context).add)
	branching = lanes.Of((*context).branch)
	indexing  = lanes.Of((*context).index)
	rounding  = lanes.Of((*context).round)
	doubling  = lanes.Of((*context).narrow)
	sharing   = lanes.SieveOf((*context).share)
	changing  = lanes.SieveOf((*context).change)
)

func (c *context) call(row *item, _ int32) {
	row.a = float32(math.Sin(float64(row.a))) // a call of math.Sin
}

func (c *context) add(row *item, _ int32) {
	c.sum += row.a // a write to its context
}

func (c *context) branch(row *item, i int32) {
	if row.a > 0 {
		c.items[i].a = 1 // a write to an element that was first indexed in a branch
	}
}

func (c *context) index(row *item, i int32) {
	row.a = c.small[i] // a slice whose elements are not four or more whole words
}

func (c *context) round(row *item, _ int32) {
	c.items[int32(row.a)].a = 1 // a conversion from float32 to int32
}

func (c *context) narrow(row *item, _ int32) {
	row.a = float32(c.double) // a float64 in memory
}

func (c *context) share(p *pack, lane int) bool {
	return p.x[lane] > p.least // a part of its pack that is not indexed by its lane
}

func (c *context) change(p *pack, lane int) bool {
	p.x[lane] = 0 // a write to its pack
	return true
}
