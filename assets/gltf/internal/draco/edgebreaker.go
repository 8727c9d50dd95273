package draco

import "slices"

// Edgebreaker (Rossignac, 1999) stores a symbol for each face, which says how it meets those that come after it.
// They are read backwards, so each adds a face to an edge of the mesh so far.
const (
	symbolC = iota // closes the fan of a vertex
	symbolS        // joins two open edges
	symbolL        // adds a vertex, and goes on to one side of it
	symbolR        // or to the other
	symbolE        // starts a new patch
)

const connectivity = "its triangles"

// A split is an edge that a later S joins, where the mesh has a handle or a hole.
type split struct {
	source, target int // symbols, counted from the last
	onRight        bool
}

// An edgebreaker grows a corner table.
type edgebreaker struct {
	*decoder
	cornerTable
	active   []int32 // a stack of the corners that face the open edges
	valences []int32 // of each vertex
	merged   []int32 // the vertices that an S has done away with
	work     int     // how many more corners may be moved to another vertex, which bounds the time
}

func (d *decoder) edgebreaker() {
	const standard, byValence = 0, 2
	coding := d.Byte()
	d.count() // of vertices
	faces := d.count()
	seams := make([]*flagReader, d.Byte())
	symbols := d.count()
	d.count() // of S symbols
	d.check((coding == standard || coding == byValence) && symbols <= faces, connectivity)
	refuse(d.budget.Triangles(faces))
	refuse(d.budget.Bytes(3*faces, len(seams)))
	e := &edgebreaker{decoder: d, work: 256 * faces}
	e.vertex = make([]int32, 0, 3*faces)
	e.opposite = make([]int32, 0, 3*faces)
	splits := d.splits()
	var nextSymbol func() uint32
	if coding == standard {
		nextSymbol = d.standardSymbols()
	}
	closed := d.flags()
	for i := range seams {
		seams[i] = d.flags()
	}
	if coding == byValence {
		nextSymbol = e.valenceSymbols(symbols)
	}
	e.grow(symbols, nextSymbol, splits)
	for _, c := range slices.Backward(e.active) {
		if closed.next() {
			e.closePatch(c)
		}
	}
	d.check(len(e.vertex) == 3*faces && e.isSound(), connectivity)
	if len(seams) == 0 {
		e.fillGaps()
	}
	d.corners = &e.cornerTable
	for _, flags := range seams {
		d.seamed = append(d.seamed, e.cut(flags))
	}
	d.numberPoints()
}

func (d *decoder) splits() (splits []split) {
	source := 0
	for range d.count() {
		source += d.count()
		splits = append(splits, split{source: source, target: source - d.Count(source)})
		d.check(true, connectivity)
	}
	sides := bitReader{data: d.Take((len(splits) + 7) / 8)}
	for i := range splits {
		splits[i].onRight = sides.bits(1) == 1
	}
	return splits
}

func (d *decoder) standardSymbols() func() uint32 {
	r := bitReader{data: d.Take(d.count())}
	return func() uint32 {
		if r.bits(1) == 0 {
			return symbolC
		}
		return symbolS + r.bits(2)
	}
}

// valenceSymbols reads symbols that are sorted into lists by the valence of a vertex of the active edge.
func (e *edgebreaker) valenceSymbols(count int) func() uint32 {
	const least, most = 2, 7
	var lists [most - least + 1][]uint32
	for i := range lists {
		lists[i] = make([]uint32, e.Count(count))
		count -= len(lists[i])
		e.symbols(lists[i], 1)
	}
	return func() uint32 {
		if len(e.active) == 0 {
			return symbolE
		}
		valence := e.valences[e.vertex[next(e.active[len(e.active)-1])]]
		list := &lists[min(max(valence, least), most)-least]
		e.check(len(*list) > 0, connectivity)
		return pop(list)
	}
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// addedValence is how many edges each symbol adds to the three vertices of its face.
var addedValence = [...][3]int32{
	symbolC: {0, 1, 1}, symbolS: {0, 1, 1}, symbolL: {1, 2, 1}, symbolR: {1, 1, 2}, symbolE: {2, 2, 2},
}

func (e *edgebreaker) grow(symbols int, nextSymbol func() uint32, splits []split) {
	waiting := map[int]int32{} // the corners of splits, by the S that joins them
	for id := symbols - 1; id >= 0; id-- {
		symbol := nextSymbol()
		e.check(symbol <= symbolE, connectivity)
		c := e.addFace()
		switch symbol {
		case symbolC:
			e.closeFan(c, e.popActive())
		case symbolS:
			b := e.popActive()
			if a, ok := waiting[id]; ok {
				e.active = append(e.active, a)
			}
			e.join(c, e.popActive(), b)
		case symbolL:
			e.extend(c+1, e.popActive())
		case symbolR:
			e.extend(c+2, e.popActive())
		case symbolE:
			e.addVertex(c)
			e.addVertex(c + 1)
			e.addVertex(c + 2)
		}
		e.active = append(e.active, c)
		for i, added := range addedValence[symbol] {
			e.valences[e.vertex[int(c)+i]] += added
		}
		for len(splits) > 0 && splits[len(splits)-1].source == id {
			s := pop(&splits)
			waiting[s.target] = previous(c)
			if s.onRight {
				waiting[s.target] = next(c)
			}
		}
	}
}

func (e *edgebreaker) popActive() int32 {
	e.check(len(e.active) > 0, connectivity)
	return pop(&e.active)
}

// addFace returns the first corner of a new face.
func (e *edgebreaker) addFace() int32 {
	e.vertex = append(e.vertex, 0, 0, 0)
	e.opposite = append(e.opposite, none, none, none)
	return int32(len(e.vertex) - 3)
}

func (e *edgebreaker) addVertex(c int32) {
	e.vertex[c] = int32(len(e.leftmost))
	e.leftmost = append(e.leftmost, c)
	e.valences = append(e.valences, 0)
}

// glue lays the edge that a new face's corner c faces along the open edge that an older corner faces.
func (e *edgebreaker) glue(c, older int32) {
	e.check(older/3 < c/3 && e.opposite[older] == none, connectivity)
	e.opposite[c] = older
	e.opposite[older] = c
	e.vertex[next(c)] = e.vertex[previous(older)]
	e.vertex[previous(c)] = e.vertex[next(older)]
}

// following returns the corner that faces the next open edge along the boundary.
func (e *edgebreaker) following(c int32) int32 {
	leftmost := e.leftmost[e.vertex[next(c)]]
	e.check(leftmost != none, connectivity)
	return next(leftmost)
}

func (e *edgebreaker) closeFan(c, a int32) {
	e.glue(c+2, e.following(a))
	e.glue(c+1, a)
	e.leftmost[e.vertex[c+2]] = c + 2
}

func (e *edgebreaker) extend(tip, a int32) {
	e.glue(tip, a)
	e.addVertex(tip)
	e.leftmost[e.vertex[next(tip)]] = next(tip)
}

// join puts a face between two open edges, whose near ends become one vertex.
func (e *edgebreaker) join(c, a, b int32) {
	e.glue(c+1, b)
	e.glue(c+2, a)
	e.leftmost[e.vertex[c+2]] = c + 2
	kept, gone := e.vertex[c], e.vertex[next(b)]
	e.valences[kept] += e.valences[gone]
	e.leftmost[kept] = e.leftmost[gone]
	e.leftmost[gone] = none
	e.merged = append(e.merged, gone)
	for corner := next(b); corner != none; corner = e.swingLeft(corner) {
		e.vertex[corner] = kept
		e.work--
		e.check(e.work > 0, connectivity)
	}
}

// closePatch fills the last hole of a patch, which has three edges.
func (e *edgebreaker) closePatch(a int32) {
	b := e.following(a)
	last := e.following(b)
	c := e.addFace()
	e.glue(c, a)
	e.glue(c+1, b)
	e.glue(c+2, last)
}

// fillGaps moves the last vertices to the places of those that were merged away. The encoder expects that order.
func (e *edgebreaker) fillGaps() {
	for _, gap := range e.merged {
		for e.leftmost[len(e.leftmost)-1] == none {
			pop(&e.leftmost)
		}
		if int(gap) < len(e.leftmost) && e.leftmost[gap] == none {
			e.leftmost[gap] = pop(&e.leftmost)
			for c := range e.rightward(e.leftmost[gap]) {
				e.vertex[c] = gap
			}
		}
	}
}
