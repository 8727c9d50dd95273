package outline

import (
	"slices"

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
	grid         *voxel.Grid
	cells        []voxel.Cell
	origins      []Vertex // where each edge starts
	waiting      []int32  // for each cell, the edge south of it whose twin is not made yet
	south, north []segment
}

// triangulate covers the open cells exactly. They come in rows, from south to north.
func (s *triangulator) triangulate(grid *voxel.Grid) *Mesh {
	s.grid = grid
	s.cells = grid.Cells
	s.Mesh = Mesh{s.Vertices[:0], s.Edges[:0]}
	s.origins = s.origins[:0]
	s.waiting = slices.Grow(s.waiting[:0], len(s.cells))[:len(s.cells)]
	for i := range s.cells {
		c := &s.cells[i]
		if c.Open && grid.Inside(c.X, c.Z) && (!s.cells[c.Next[voxel.West]].Open || !grid.Inside(c.X-1, c.Z)) {
			s.addStrip(int32(i))
		}
	}
	s.traceContours()
	return &s.Mesh
}

func (s *triangulator) isInside(cell int32) bool {
	return cell != voxel.None && s.grid.Inside(s.cells[cell].X, s.cells[cell].Z)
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
	for cell := first; s.isInside(cell); cell = s.next(cell, voxel.East) {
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
			if beyond := south[0].beyond; s.isInside(beyond) {
				s.pair(e+1, s.waiting[south[0].cell])
			}
			south, rung = south[1:], e+2
		} else {
			s.origins = append(s.origins, high, low, corner(north[1:], z+1))
			if beyond := north[0].beyond; beyond != voxel.None {
				s.waiting[beyond] = e + 2
			}
			north, rung = north[1:], e+1
		}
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
		v := s.origins[wall]
		heading := Heading(v.At, s.origins[s.Edges[wall].Next].At)
		if heading == voxel.West && s.cells[v.Cell].X == v.At.X {
			v.Cell = s.cells[v.Cell].Next[voxel.West]
		}
		v.wall = wall
		v.Portal = s.next(v.Cell, (heading+3)&3) != voxel.None
		s.Vertices = append(s.Vertices, v)
	}
	for i := range s.Vertices {
		v := &s.Vertices[i]
		v.traced = s.Edges[s.Edges[v.wall].Next].From
	}
}
