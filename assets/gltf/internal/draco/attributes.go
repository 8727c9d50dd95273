package draco

import (
	"encoding/binary"
	"math"
	"slices"
)

// The ways in which an attribute's values are stored.
const (
	asBytes = iota
	asIntegers
	asQuantized
	asNormals
)

const values = "its vertices"

// A group is some attributes that store their entries in one order.
type group struct {
	table      *cornerTable // nil in a sequential mesh
	byDegree   bool
	attributes []*attribute

	order   *traversal // nil in a sequential mesh
	count   int        // of entries
	entryOf []int32    // of each point
}

// An attribute is one that is being decoded. Until the end, its Data has an element for each entry.
type attribute struct {
	Attribute
	*group
	id         int
	isPosition bool
	storage    byte
	width      int     // how many integers an entry has
	integers   []int32 // first corrections, then values
}

func (a *attribute) at(entry int32) []int32 { return a.integers[int(entry)*a.width:][:a.width] }

func (d *decoder) attributes() {
	groups := make([]group, d.Byte())
	for i := 0; i < len(groups) && d.corners != nil; i++ {
		seams := int(int8(d.Byte()))
		hasSeams := d.Bool()
		groups[i] = group{table: d.corners, byDegree: d.Bool()}
		if hasSeams {
			d.check(seams >= 0 && seams < len(d.seamed), values)
			groups[i].table = d.seamed[seams]
		}
	}
	for i := range groups {
		d.describe(&groups[i])
	}
	d.mesh.Attributes = map[int]Attribute{}
	for i := range groups {
		g := &groups[i]
		d.arrange(g)
		for _, a := range g.attributes {
			d.readEntries(a)
		}
		for _, a := range g.attributes {
			d.restore(a)
			d.mesh.Attributes[a.id] = a.byPoint()
		}
	}
}

// describe reads what a group's attributes are.
func (d *decoder) describe(g *group) {
	const position = 0
	for range d.Count(math.MaxUint8) {
		a := &attribute{group: g, isPosition: d.Byte() == position}
		a.Type = Type(d.Byte())
		a.Components = int(d.Byte())
		a.Normalized = d.Byte() != 0
		a.id = d.count()
		d.check(a.Type > 0 && int(a.Type) < len(sizes) && a.Components > 0, values)
		refuse(d.budget.Bytes(d.mesh.Points, a.Components*max(sizes[a.Type], 4))) // Integers are decoded as int32.
		g.attributes = append(g.attributes, a)
	}
	d.check(len(g.attributes) > 0, values)
	for _, a := range g.attributes {
		a.storage = d.Byte()
		d.check(a.storage == asBytes ||
			a.storage == asIntegers && a.Type <= Uint32 ||
			a.storage == asQuantized && a.Type == Float32 ||
			a.storage == asNormals && a.Type == Float32 && a.Components == 3, values)
	}
}

// arrange finds which entry each point has.
func (d *decoder) arrange(g *group) {
	g.entryOf = make([]int32, d.mesh.Points)
	if g.table == nil {
		g.count = d.mesh.Points
		for point := range g.entryOf {
			g.entryOf[point] = int32(point)
		}
		return
	}
	refuse(d.budget.Bytes(len(d.mesh.Indices), 1)) // Each group goes over every corner.
	g.order = traverse(g.table, g.byDegree)
	g.count = len(g.order.reachedAt)
	for c, point := range d.mesh.Indices {
		g.entryOf[point] = g.order.entry(int32(c))
		d.check(g.entryOf[point] != none, values)
	}
}

func (d *decoder) readEntries(a *attribute) {
	if a.storage == asBytes {
		a.Data = d.Take(a.count * a.Components * sizes[a.Type])
		d.check(true, values)
		return
	}
	a.width = a.Components
	if a.storage == asNormals {
		a.width = 2
	}
	method := int8(d.Byte())
	if method != unpredicted {
		transform := d.Byte()
		d.check(transform == wrapTransform && a.storage != asNormals ||
			transform == octahedronTransform && a.storage == asNormals, values)
	}
	signed := method == unpredicted || a.storage != asNormals
	a.integers = d.corrections(a.count, a.width, signed)
	if method != unpredicted {
		d.predict(a, method)
	}
	if a.isPosition && a.width == 3 && d.positions == nil {
		d.positions = a
	}
}

func (d *decoder) corrections(count, width int, signed bool) []int32 {
	symbols := make([]uint32, count*width)
	if compressed := d.Byte() != 0; compressed {
		d.symbols(symbols, width)
	} else {
		size := int(d.Byte())
		d.check(size <= 4, values)
		for i := range symbols {
			symbols[i] = littleEndian(d.Take(size))
		}
	}
	d.check(true, values)
	corrections := make([]int32, len(symbols))
	for i, s := range symbols {
		if signed {
			s = s>>1 ^ -(s & 1)
		}
		corrections[i] = int32(s)
	}
	return corrections
}

// restore turns an attribute's integers into its own type.
func (d *decoder) restore(a *attribute) {
	switch a.storage {
	case asIntegers:
		for _, v := range a.integers {
			for i := range sizes[a.Type] {
				a.Data = append(a.Data, byte(v>>(8*i)))
			}
		}
	case asQuantized:
		least := make([]float32, a.width)
		for i := range least {
			least[i] = d.Float32()
		}
		extent := d.Float32()
		size := d.Byte()
		d.check(size >= 1 && size <= 30, values)
		step := extent / float32(int32(1)<<size-1)
		for i, v := range a.integers {
			a.appendFloat(float32(float32(v)*step) + least[i%a.width])
		}
	case asNormals:
		o := d.octahedron(int(d.Byte()))
		for entry := range slices.Chunk(a.integers, 2) {
			normal := o.direction(entry[0], entry[1])
			a.appendFloat(normal.X)
			a.appendFloat(normal.Y)
			a.appendFloat(normal.Z)
		}
	}
}

func (a *attribute) appendFloat(x float32) {
	a.Data = binary.LittleEndian.AppendUint32(a.Data, math.Float32bits(x))
}

func (a *attribute) byPoint() Attribute {
	size := a.Components * sizes[a.Type]
	spread := a.Attribute
	spread.Data = make([]byte, 0, len(a.entryOf)*size)
	for _, entry := range a.entryOf {
		spread.Data = append(spread.Data, a.Data[int(entry)*size:][:size]...)
	}
	return spread
}
