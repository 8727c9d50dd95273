package outline

import (
	"math"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
)

// How far a contour may move, in cells. Inward, a whole cell smooths the
// staircase of any slanting wall. Outward, it eats into the agent's margin.
const (
	maxInward  = 1
	maxOutward = 0.5
)

// A simplifier takes vertices out of contours.
type simplifier struct {
	*Mesh
	ring   []int32 // the far sides of the triangles around a vertex, anticlockwise
	spokes []int32 // one edge of each pair between those triangles
	left   []int32 // the vertices that are not taken out
	spared []bool  // for each vertex, in this pass
}

// simplify goes from the least harmful changes to the most, so that true corners are kept.
func (s *simplifier) simplify(m *Mesh) {
	s.Mesh = m
	s.spared = slices.Grow(s.spared[:0], len(m.Vertices))[:len(m.Vertices)]
	s.left = s.left[:0]
	for v := range m.Vertices {
		s.left = append(s.left, int32(v))
	}
	left := s.left
	for _, limit := range [][2]float32{{0, 0}, {maxInward, 0}, {maxInward, maxOutward}} {
		for before := math.MaxInt; len(left) < before; {
			before = len(left)
			left = s.thin(left, limit[0], limit[1])
		}
	}
}

// thin takes out what vertices it can, but no two neighbours: halving a long
// wall in each pass is cheaper than eating along it. It returns the rest.
func (s *simplifier) thin(vertices []int32, inward, outward float32) []int32 {
	spared := s.spared
	clear(spared)
	return slices.DeleteFunc(vertices, func(v int32) bool {
		if spared[v] {
			return false
		}
		arriving := s.gather(v)
		before, after := s.Edges[arriving].From, s.Edges[s.ring[0]].From
		if s.isPinned(before, v, after) || !s.fits(before, after, inward, outward) || !s.remove(v, arriving) {
			return false
		}
		spared[before] = true
		spared[after] = true
		return true
	})
}

// isPinned reports whether v is the end of a portal, which the next tile has too.
func (m *Mesh) isPinned(before, v, after int32) bool {
	a, b, c := &m.Vertices[before], &m.Vertices[v], &m.Vertices[after]
	return a.Portal != b.Portal || b.Portal && plan.Side(a.At, b.At, c.At) != 0
}

// gather fills ring and spokes, and returns the contour edge that ends at v.
func (s *simplifier) gather(v int32) (arriving int32) {
	s.ring = s.ring[:0]
	s.spokes = s.spokes[:0]
	for e := s.Vertices[v].wall; ; e = s.turn(e) {
		s.ring = append(s.ring, s.Edges[e].Next)
		if s.turn(e) == None {
			return s.Edges[e].prev
		}
		s.spokes = append(s.spokes, s.Edges[e].prev)
	}
}

// fits reports whether one straight edge can stand for the traced contour between two vertices.
func (m *Mesh) fits(from, to int32, inward, outward float32) bool {
	a, b := m.Vertices[from].At, m.Vertices[to].At
	lengthSq := plan.DistanceSq(a, b)
	length := geom.Sqrt(float32(lengthSq))
	in, out := int64(inward*length), int64(outward*length)
	for v := m.Vertices[from].traced; v != to; v = m.Vertices[v].traced {
		side, along := plan.Side(a, b, m.Vertices[v].At), plan.Along(a, b, m.Vertices[v].At)
		if side < -in || side > out || along < -in || along > lengthSq+in {
			return false
		}
	}
	return lengthSq > 0
}

// remove takes out the vertex last gathered, unless the new edge would meet
// another contour or leave nothing of an island.
func (s *simplifier) remove(v, arriving int32) bool {
	leaving := s.Vertices[v].wall
	if len(s.ring) == 1 {
		far := s.ring[0]
		wall := s.Edges[far].Twin
		if wall == None {
			return false
		}
		s.Edges[wall].Twin = None
		s.Vertices[s.Edges[wall].From].wall = wall
		s.Edges[far].From = None
		s.Edges[arriving].From = None
	} else {
		a, b := s.start(arriving), s.end(leaving)
		convex := plan.Side(a, s.Vertices[v].At, b) > 0
		if convex && slices.ContainsFunc(s.ring[1:], func(e int32) bool { return plan.Side(a, b, s.start(e)) <= 0 }) {
			return false
		}
		s.ring = append(s.ring, arriving)
		s.retriangulate(s.ring)
	}
	s.Edges[leaving].From = None
	s.Vertices[v].wall = None
	return true
}

// retriangulate fills a simple ring with triangles by clipping ears. The spokes become the diagonals.
func (s *simplifier) retriangulate(ring []int32) {
	s.Edges[s.spokes[0]].From = None
	s.Edges[s.Edges[s.spokes[0]].Twin].From = None
	for _, inner := range s.spokes[1:] {
		i := s.shortestEar(ring)
		j, k := (i+1)%len(ring), (i+2)%len(ring)
		outer := s.Edges[inner].Twin
		s.Edges[inner].From = s.Edges[ring[k]].From
		s.Edges[outer].From = s.Edges[ring[i]].From
		s.triangle(ring[i], ring[j], inner)
		ring[i] = outer
		ring = slices.Delete(ring, j, j+1)
	}
	s.triangle(ring[0], ring[1], ring[2])
}

// shortestEar returns the first of two edges that a diagonal can cut off. A
// simple ring always has such a pair (Meisters' two ears theorem).
func (m *Mesh) shortestEar(ring []int32) int {
	best, shortest := 0, int64(math.MaxInt64)
	for i := range ring {
		a, b, c := m.start(ring[i]), m.start(ring[(i+1)%len(ring)]), m.start(ring[(i+2)%len(ring)])
		length := plan.DistanceSq(a, c)
		ear := length < shortest && plan.Side(a, b, c) > 0
		for j := 3; ear && j < len(ring); j++ {
			p := m.start(ring[(i+j)%len(ring)])
			ear = plan.Side(c, a, p) < 0 || plan.Side(a, b, p) < 0 || plan.Side(b, c, p) < 0
		}
		if ear {
			best, shortest = i, length
		}
	}
	return best
}
