// Package surface is the finished floor: convex polygons on the plan, the
// heights within them, and the questions that need no search for a route.
// It imports only sim/geom and the stages before it.
package surface

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/outline"
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/voxel"
)

// None stands for an absent edge or polygon.
const None = -1

// unitsPerCell is the fineness of the plan. As a multiple of three, it puts the
// centroid of any three vertices exactly on a point.
const unitsPerCell = 240

// Surface is a floor of any number of storeys. It does not change once built.
type Surface struct {
	Vertices []Vertex
	Edges    []Edge
	Polygons []Polygon

	unit, cellHeight float32 // metres
	rows             []int32 // where each row of each heightDetail starts in runs, and where the last ends
	runs             []heightRun
	nodes            []node
	regionRoots      []int32
	root             int32
}

// Vertex is a point on a contour.
type Vertex struct {
	Position          geom.Vec3
	Before, At, After plan.Point // along the contour, with the floor on the left
	Wall              int32      // the edge from At to After
}

// Edge is a side of the polygon on its left.
type Edge struct {
	From, To   plan.Point
	Vertex     int32 // at From
	Next, Prev int32
	Twin       int32 // the same side of the polygon on its right, or None on a contour
	Polygon    int32
}

// Polygon is strictly convex on the plan. Its height may vary in any way.
type Polygon struct {
	First, End int32 // its edges, anticlockwise
	Region     int32 // shared by all that can be reached from it
	detail     heightDetail
}

// Spot is a place on the surface, strictly inside its polygon.
type Spot struct {
	Position geom.Vec3
	At       plan.Point
	Polygon  int32
}

// Build gives polygons the heights of the cells that they cover, and indexes them.
func Build(m *outline.Mesh, cells []voxel.Cell, cellSize, cellHeight float32) *Surface {
	s := &Surface{unit: cellSize / unitsPerCell, cellHeight: cellHeight, rows: []int32{0}}
	cellAt := s.copyPolygons(m)
	details := detailBuilder{Surface: s, cells: cells}
	for i := range s.Polygons {
		p := &s.Polygons[i]
		p.detail = details.measure(p, cellAt[s.Edges[p.First].Vertex])
	}
	for i := range s.Vertices {
		v := &s.Vertices[i]
		v.Position = s.position(v.At, cells[cellAt[i]].Y)
	}
	s.index()
	return s
}

// copyPolygons numbers what is in use of m without gaps, and returns a cell at each vertex.
func (s *Surface) copyPolygons(m *outline.Mesh) (cellAt []int32) {
	var sources []int32
	copies := map[int32]int32{outline.None: None}
	for first := range int32(len(m.Edges)) {
		if m.Edges[first].From == outline.None {
			continue
		}
		start := int32(len(sources))
		for e := first; ; e = m.Edges[e].Next {
			if _, done := copies[e]; done {
				break
			}
			copies[e] = int32(len(sources))
			sources = append(sources, e)
			s.Edges = append(s.Edges, Edge{Polygon: int32(len(s.Polygons))})
		}
		if end := int32(len(sources)); end > start {
			s.Polygons = append(s.Polygons, Polygon{First: start, End: end, Region: None})
		}
	}
	for e, source := range sources {
		old, edge := m.Edges[source], &s.Edges[e]
		at := m.Vertices[old.From].At
		edge.From = plan.Point{X: at.X * unitsPerCell, Z: at.Z * unitsPerCell}
		edge.Next = copies[old.Next]
		edge.Twin = copies[old.Twin]
		s.Edges[edge.Next].Prev = int32(e)
	}
	for e := range s.Edges {
		s.Edges[e].To = s.Edges[s.Edges[e].Next].From
		if s.Edges[e].Twin == None {
			s.addVertex(int32(e))
			cellAt = append(cellAt, m.Vertices[m.Edges[sources[e]].From].Cell)
		}
	}
	return cellAt
}

func (s *Surface) addVertex(wall int32) {
	v := Vertex{At: s.Edges[wall].From, After: s.Edges[wall].To, Wall: wall}
	for e := wall; e != None; e = s.Turn(e) {
		s.Edges[e].Vertex = int32(len(s.Vertices))
		v.Before = s.Edges[s.Edges[e].Prev].From
	}
	s.Vertices = append(s.Vertices, v)
}

// Turn returns the next edge anticlockwise that starts where e does, or None past the last.
func (s *Surface) Turn(e int32) int32 { return s.Edges[s.Edges[e].Prev].Twin }

// Region returns the region that a spot is in.
func (s *Surface) Region(spot Spot) int32 { return s.Polygons[spot.Polygon].Region }

func (s *Surface) edges(p *Polygon) []Edge { return s.Edges[p.First:p.End] }

// position returns, in metres, a point of the plan at a height in cells.
func (s *Surface) position(at plan.Point, y int32) geom.Vec3 {
	return geom.V(float32(at.X), float32(y), float32(at.Z)).Mul(geom.V(s.unit, s.cellHeight, s.unit))
}

// point returns the point of the plan under a position, held to ±2²⁹: four times as far as any vertex.
func (s *Surface) point(position geom.Vec3) plan.Point {
	const limit = 1 << 29
	return plan.Point{
		X: geom.Round(geom.Clamp(position.X/s.unit, -limit, limit)),
		Z: geom.Round(geom.Clamp(position.Z/s.unit, -limit, limit)),
	}
}

// Along returns the point of the floor that is a share of the way along an edge.
func (s *Surface) Along(e *Edge, share float32) geom.Vec3 {
	p := &s.Polygons[e.Polygon]
	at := s.inside(p, lerp(e.From, e.To, share))
	return s.position(at, s.height(p, at))
}
