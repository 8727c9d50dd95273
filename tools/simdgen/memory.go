package main

import (
	"go/ast"
	"go/types"
)

// object is a variable, the row, the pack, the context, or an element of one of its slices for each lane.
type object struct {
	kind  objectKind
	scope *region // in which it came to be

	pointer *cell // by which the context reaches this part of itself, if it is not the first

	// These are of an element.
	header  cell // where the slice is in the context
	size    int  // of one element, in bytes
	index   *node
	offsets *slot // of each lane's element from the slice's start
}

type objectKind uint8

const (
	variable objectKind = iota
	row
	context
	gathered
	pack
)

// element names a gathered object.
type element struct {
	header cell
	index  *node
}

// cell is a place in an object. A variable keeps each leaf in a cell, and the rest keep each word.
type cell struct {
	*object
	offset int
}

func (c cell) plus(bytes int) cell { return cell{c.object, c.offset + bytes} }

// target is what a reference refers to.
type target struct {
	cell
	length   *node // of a slice of an array
	capacity int
	closure  *ast.FuncLit
}

func refer(t target) *node { return &node{op: reference, target: &t} }

// value is the leaves of a Go value.
type value []*node

func (c *compiler) newVariable() cell { return cell{object: &object{scope: c.region}} }

func (c *compiler) hold(v value, t types.Type) cell {
	at := c.newVariable()
	c.write(at, t, v)
	return at
}

func (c *compiler) read(at cell, t types.Type) (v value) {
	for _, l := range leaves(t) {
		place := at.plus(l.offset)
		if at.kind == variable {
			v = append(v, c.get(place))
			continue
		}
		if _, points := l.typ.(*types.Pointer); points && at.kind == context {
			v = append(v, c.followPointer(place))
			continue
		}
		word := c.get(place.plus(-place.offset % 4))
		switch shift := uint32(place.offset%4) * 8; {
		case is(l.typ, types.IsBoolean):
			word = c.do(equalInt, c.do(and, word, c.word(1<<shift)), c.word(1<<shift))
		case sizeOf(l.typ) == 1:
			word = c.do(and, c.with(shiftSigned, shift, word), c.word(0xff))
		case sizeOf(l.typ) != 4:
			panic(c.refuse(c.at, "a "+l.typ.String()+" in memory"))
		}
		v = append(v, word)
	}
	return v
}

// followPointer returns a reference to what a field of the context points to, which counts as more of the context.
func (c *compiler) followPointer(field cell) *node {
	if c.pointees[field] == nil {
		c.pointees[field] = refer(target{cell: cell{object: &object{kind: context, pointer: &field}}})
	}
	return c.pointees[field]
}

func (c *compiler) write(at cell, t types.Type, v value) {
	for i, l := range leaves(t) {
		place, word := at.plus(l.offset), v[i]
		if at.kind != variable && sizeOf(l.typ) == 1 {
			shift := uint32(place.offset%4) * 8
			place = place.plus(-place.offset % 4)
			if is(l.typ, types.IsBoolean) {
				word = c.do(and, word, c.word(1))
			}
			word = c.do(or, c.with(shiftLeft, shift, word), c.do(and, c.get(place), c.word(^(0xff<<shift))))
		}
		switch {
		case at.kind == context:
			panic(c.refuse(c.at, "a write to its context"))
		case at.kind == pack || at.object == c.packRow:
			panic(c.refuse(c.at, "a write to its pack"))
		case at.kind == gathered && at.scope.outer != nil:
			panic(c.refuse(c.at, "a write to an element that was first indexed in a branch"))
		case at.kind == row:
			c.storeRow(place, word)
		}
		c.set(place, word)
	}
}

// storeRow stores at once, where the others' words stay in registers, since a row has so many.
func (c *compiler) storeRow(at cell, word *node) {
	if c.mask != c.truth(true) {
		word = c.choose(c.mask, word, c.step(node{op: loadRow, offset: at.offset}))
	}
	c.step(node{op: storeRow, offset: at.offset, args: [3]*node{word}})
	c.rowStores[at.offset]++
}

func (r *region) set(at cell, word *node) {
	if _, had := r.cells[at]; !had {
		r.written = append(r.written, at)
	}
	r.cells[at] = word
}

func (c *compiler) get(at cell) *node {
	for r := c.region; r != nil; r = r.outer {
		if word, written := r.cells[at]; word != nil {
			return word
		} else if written {
			break
		}
	}
	switch at.kind {
	case row:
		return c.pure(node{op: loadRow, offset: at.offset, bits: c.rowStores[at.offset]})
	case context:
		return c.pure(node{op: broadcast, offset: at.offset, element: at.object})
	case pack:
		panic(c.refuse(c.at, "a part of its pack that is not indexed by its lane"))
	case gathered:
		var pairs [4]*node
		start := at.chunk()
		for lane := range pairs {
			pairs[lane] = c.pure(node{
				op: gather, bits: uint32(lane), offset: start, slot: at.offsets, element: at.object,
			})
		}
		return c.transpose(pairs)[(at.offset-start)/4]
	}
	return c.word(0)
}

// chunk returns where the four words begin that are gathered and scattered with this one.
func (c cell) chunk() int { return min(c.offset&^(chunkBytes-1), c.size-chunkBytes) }

// elementOf returns each lane's element of one of the context's slices. Lanes that are not running get the first.
func (c *compiler) elementOf(slice cell, t types.Type, index *node) cell {
	key := element{slice, index}
	for r := c.region; r != nil; r = r.outer {
		if found := r.objects[key]; found != nil {
			return cell{object: found}
		}
	}
	if sizeOf(t) < chunkBytes || sizeOf(t)%4 != 0 {
		panic(c.refuse(c.at, "a slice whose elements are not four or more whole words"))
	}
	o := &object{kind: gathered, scope: c.region, header: slice, size: sizeOf(t), index: index, offsets: &slot{}}
	c.keep(o.offsets, c.do(and, c.do(multiplyInt, index, c.word(uint32(o.size))), c.mask))
	c.objects[key] = o
	return cell{object: o}
}

// scatter writes back what the kernel changed in elements.
func (c *compiler) scatter() {
	done := map[cell]bool{}
	for _, at := range c.written {
		if at.kind != gathered {
			continue
		}
		if start := (cell{at.object, at.chunk()}); !done[start] {
			done[start] = true
			words := [4]*node{c.get(start), c.get(start.plus(4)), c.get(start.plus(8)), c.get(start.plus(12))}
			for lane, pair := range c.transpose(words) {
				c.step(node{
					op: scatter, bits: uint32(lane), offset: start.offset, slot: at.offsets,
					element: at.object, args: [3]*node{pair},
				})
			}
		}
	}
}
