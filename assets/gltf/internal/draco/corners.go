package draco

import (
	"iter"
	"slices"
)

// none stands for an absent corner, vertex or entry.
const none = -1

// A cornerTable is a mesh's connectivity (Rossignac, 2001). Face f has the corners 3f, 3f+1 and 3f+2.
// Corners are opposite only in pairs, so a swing about a vertex always ends or comes round.
type cornerTable struct {
	vertex   []int32 // of each corner
	opposite []int32 // of each corner: the one across the edge that it faces, or none
	leftmost []int32 // of each vertex: its corner beside the boundary, or any; none if it has been merged away
}

func next(c int32) int32 {
	if c%3 == 2 {
		return c - 2
	}
	return c + 1
}

func previous(c int32) int32 {
	if c%3 == 0 {
		return c + 2
	}
	return c - 1
}

// left and right return the far corners of the two faces that meet a corner's face at that corner.
func (t *cornerTable) left(c int32) int32  { return t.opposite[previous(c)] }
func (t *cornerTable) right(c int32) int32 { return t.opposite[next(c)] }

// swingLeft and swingRight return the next corner about the same vertex, or none.
func (t *cornerTable) swingLeft(c int32) int32 {
	if across := t.right(c); across != none {
		return next(across)
	}
	return none
}

func (t *cornerTable) swingRight(c int32) int32 {
	if across := t.left(c); across != none {
		return previous(across)
	}
	return none
}

func (t *cornerTable) onBoundary(vertex int32) bool { return t.swingLeft(t.leftmost[vertex]) == none }

// rightward yields a corner, and those to its right about its vertex.
func (t *cornerTable) rightward(start int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for c := start; c != none && yield(c); {
			c = t.swingRight(c)
			if c == start {
				return
			}
		}
	}
}

// fan yields every corner about a corner's vertex: itself, those to its left, then those to its right.
func (t *cornerTable) fan(start int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for c := start; c != none; {
			if !yield(c) {
				return
			}
			c = t.swingLeft(c)
			if c == start {
				return
			}
		}
		for c := t.swingRight(start); c != none && yield(c); {
			c = t.swingRight(c)
		}
	}
}

// isSound reports whether each corner is reached from its own vertex, and from no other.
func (t *cornerTable) isSound() bool {
	reached := 0
	for vertex, first := range t.leftmost {
		for c := range t.rightward(first) {
			if t.vertex[c] != int32(vertex) {
				return false
			}
			reached++
		}
	}
	return reached == len(t.vertex)
}

// cut returns the table with its seams opened, so that a vertex on a seam becomes one for each side.
func (t *cornerTable) cut(seams *flagReader) *cornerTable {
	cut := &cornerTable{vertex: make([]int32, len(t.vertex)), opposite: slices.Clone(t.opposite)}
	for c, across := range t.opposite {
		if across != none && int(across)/3 >= c/3 && seams.next() {
			cut.opposite[c] = none
			cut.opposite[across] = none
		}
	}
	for _, first := range t.leftmost {
		if first == none {
			continue
		}
		for c := range cut.fan(first) {
			if cut.swingLeft(c) == none {
				first = c
				break
			}
		}
		for c := range t.rightward(first) {
			if c == first || cut.swingLeft(c) == none {
				cut.leftmost = append(cut.leftmost, c)
			}
			cut.vertex[c] = int32(len(cut.leftmost) - 1)
		}
	}
	return cut
}

// numberPoints gives the mesh a point for each run of corners about a vertex that no seam parts.
func (d *decoder) numberPoints() {
	t := d.corners
	d.mesh.Indices = make([]uint32, len(t.vertex))
	for _, first := range t.leftmost {
		first = d.startOfRun(first)
		last := first
		for c := range t.rightward(first) {
			parts := func(s *cornerTable) bool { return s.vertex[c] != s.vertex[last] }
			if c == first || slices.ContainsFunc(d.seamed, parts) {
				d.mesh.Points++
			}
			d.mesh.Indices[c] = uint32(d.mesh.Points - 1)
			last = c
		}
	}
}

// startOfRun returns a corner about the same vertex that has a seam or the boundary on its left, if there is one.
func (d *decoder) startOfRun(leftmost int32) int32 {
	if leftmost == none || d.corners.swingLeft(leftmost) == none {
		return leftmost
	}
	for _, s := range d.seamed {
		for c := range d.corners.rightward(leftmost) {
			if s.vertex[c] != s.vertex[leftmost] {
				return c
			}
		}
	}
	return leftmost
}
