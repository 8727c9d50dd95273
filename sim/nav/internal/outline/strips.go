package outline

import (
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/voxel"
)

// A segment is part of a strip's long side, with one other strip beyond it or none.
type segment struct {
	from, to int32 // X
	cell     int32 // the first inside
	beyond   int32 // the first outside, or voxel.None
}

// A triangulator cuts the floor into strips, which are runs of open cells along X,
// and each strip into triangles.
type triangulator struct {
	Mesh
	cells        []voxel.Cell
	origins      []Vertex        // where each edge starts
	waiting      map[int32]int32 // edges without their twin yet, by the first cell north of them
	south, north []segment
}

// triangulate covers the open cells exactly.
func triangulate(cells []voxel.Cell) *Mesh {
	s := triangulator{cells: cells, waiting: map[int32]int32{}}
	for i := range int32(len(cells)) {
		if cells[i].Open && s.next(i, voxel.West) == voxel.None {
			s.addStrip(i)
		}
	}
	s.traceContours()
	return &s.Mesh
}

// next returns a cell's neighbour if that is open.
func (s *triangulator) next(cell int32, direction int) int32 {
	if next := s.cells[cell].Next[direction]; next != voxel.None && s.cells[next].Open {
		return next
	}
	return voxel.None
}

// side appends the segments on one side of the strip that starts at first, and returns its last cell.
func (s *triangulator) side(segments []segment, first int32, direction int) (_ []segment, last int32) {
	for cell := first; cell != voxel.None; cell = s.next(cell, voxel.East) {
		x, beyond := s.cells[cell].X, s.next(cell, direction)
		if cell == first || (beyond == voxel.None) != (segments[len(segments)-1].beyond == voxel.None) {
			segments = append(segments, segment{from: x, cell: cell, beyond: beyond})
		}
		segments[len(segments)-1].to = x + 1
		last = cell
	}
	return segments, last
}

// addStrip zips a strip's two sides together from west to east, with a triangle on each segment.
func (s *triangulator) addStrip(first int32) {
	var last int32
	s.south, _ = s.side(s.south[:0], first, voxel.South)
	s.north, last = s.side(s.north[:0], first, voxel.North)
	corner := func(ahead []segment, z int32) Vertex {
		if len(ahead) == 0 {
			return Vertex{At: plan.Point{X: s.cells[last].X + 1, Z: z}, Cell: last}
		}
		return Vertex{At: plan.Point{X: ahead[0].from, Z: z}, Cell: ahead[0].cell}
	}
	south := s.south
	north := s.north
	z := s.cells[first].Z
	rung := int32(None) // the east side of the triangle before
	for len(south)+len(north) > 0 {
		high, low := corner(north, z+1), corner(south, z)
		e := int32(len(s.Edges))
		s.Edges = append(s.Edges, Edge{Twin: None}, Edge{Twin: None}, Edge{Twin: None})
		s.triangle(e, e+1, e+2)
		if rung != None {
			s.pair(e, rung)
		}
		if len(north) == 0 || len(south) > 0 && south[0].to <= north[0].to {
			s.origins = append(s.origins, high, low, corner(south[1:], z))
			s.pairAcross(e+1, south[0], south[0].cell)
			south, rung = south[1:], e+2
		} else {
			s.origins = append(s.origins, high, low, corner(north[1:], z+1))
			s.pairAcross(e+2, north[0], north[0].beyond)
			north, rung = north[1:], e+1
		}
	}
}

// pairAcross pairs the edge on a segment with that of the strip beyond, whichever is made first.
func (s *triangulator) pairAcross(e int32, on segment, northCell int32) {
	if on.beyond == voxel.None {
		return
	}
	if twin, ok := s.waiting[northCell]; ok {
		s.pair(e, twin)
		delete(s.waiting, northCell)
	} else {
		s.waiting[northCell] = e
	}
}

// traceContours makes a vertex at the start of every edge that has no twin.
func (s *triangulator) traceContours() {
	for wall := range int32(len(s.Edges)) {
		if s.Edges[wall].Twin != None {
			continue
		}
		for e := wall; e != None; e = s.turn(e) {
			s.Edges[e].From = int32(len(s.Vertices))
		}
		s.origins[wall].wall = wall
		s.Vertices = append(s.Vertices, s.origins[wall])
	}
	for i := range s.Vertices {
		v := &s.Vertices[i]
		v.traced = s.Edges[s.Edges[v.wall].Next].From
	}
}
