package meshopt

import "tumbledown/sim/cursor"

// A fifo holds the last 16 values that were pushed.
type fifo[T any] struct {
	values [16]T
	pushed int
}

func (f *fifo[T]) push(value T) {
	f.values[f.pushed&15] = value
	f.pushed++
}

// at counts back from the newest value.
func (f *fifo[T]) at(age byte) T { return f.values[(f.pushed-1-int(age))&15] }

// triangles is the state of the decoder of a triangle list.
type triangles struct {
	in         *cursor.Reader
	table      []byte // common pairs of sources for a triangle's second and third vertex
	next, last uint32 // the first vertex that is yet unused, and the last that was spelled out
	edges      fifo[[2]uint32]
	vertices   fifo[uint32]
}

// Where a vertex comes from. The numbers between these are places among the recent vertices.
const (
	fromNext   = 0
	beforeLast = 13 // these two only beside a recent edge
	afterLast  = 14
	spelledOut = 15
)

func decodeTriangles(in *cursor.Reader, out []byte, stride int) {
	const tableSize = 16
	if in.Byte() != 0xe1 {
		in.Fail(errHeader)
	}
	codes := in.Take(len(out) / stride / 3)
	t := triangles{in: in, table: tail(in, tableSize)}
	for i := 0; i < len(codes) && in.Err() == nil; i++ {
		var a, b, c uint32
		if code := codes[i]; code < 0xf0 {
			edge := t.edges.at(code >> 4)
			a, b = edge[0], edge[1]
			c = t.beside(code & 15)
		} else {
			a, b, c = t.apart(code & 15)
			t.edges.push([2]uint32{b, a})
		}
		t.edges.push([2]uint32{c, b})
		t.edges.push([2]uint32{a, c})
		for corner, index := range [3]uint32{a, b, c} {
			put(out[(3*i+corner)*stride:][:stride], index)
		}
	}
	in.Take(tableSize)
}

// beside returns the third vertex of a triangle on a recent edge.
func (t *triangles) beside(source byte) (vertex uint32) {
	switch source {
	case fromNext, spelledOut:
		vertex = t.fresh(source)
	case beforeLast:
		t.last--
		vertex = t.last
	case afterLast:
		t.last++
		vertex = t.last
	default:
		return t.vertices.at(source)
	}
	t.vertices.push(vertex)
	return vertex
}

// apart returns a triangle that shares no recent edge.
func (t *triangles) apart(code byte) (a, b, c uint32) {
	pair := t.table[code]
	if code >= 14 {
		pair = t.in.Byte()
		if pair == 0 {
			t.next = 0
		}
	}
	sources := [3]byte{fromNext, pair >> 4, pair & 15}
	if code == 15 {
		sources[0] = spelledOut
	}
	recent := t.vertices
	var corners [3]uint32
	for i, source := range sources {
		if source == fromNext || source == spelledOut {
			corners[i] = t.fresh(source)
			t.vertices.push(corners[i])
		} else {
			corners[i] = recent.at(source - 1)
		}
	}
	return corners[0], corners[1], corners[2]
}

func (t *triangles) fresh(source byte) uint32 {
	if source == spelledOut {
		t.last += unzigzag(varint(t.in))
		return t.last
	}
	t.next++
	return t.next - 1
}

// decodeIndices reads deltas, each from one of two earlier indices.
func decodeIndices(in *cursor.Reader, out []byte, stride int) {
	const padding = 4
	if in.Byte() != 0xd1 {
		in.Fail(errHeader)
	}
	var last [2]uint32
	for ; len(out) > 0 && in.Err() == nil; out = out[stride:] {
		v := varint(in)
		last[v&1] += unzigzag(v >> 1)
		put(out[:stride], last[v&1])
	}
	in.Take(padding)
}

func varint(in *cursor.Reader) uint32 { return uint32(in.Uvarint(1<<35 - 1)) }

// put writes as many of a number's bytes as fit, lowest first.
func put(to []byte, v uint32) {
	for i := range to {
		to[i] = byte(v >> (8 * i))
	}
}
