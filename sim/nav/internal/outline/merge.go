package outline

import (
	"cmp"
	"slices"

	"tumbledown/sim/nav/internal/plan"
)

// maxSides bounds the work that a query does in one polygon.
const maxSides = 12

// diagonals returns one edge of each pair.
func (m *Mesh) diagonals() []int32 {
	var found []int32
	for e, edge := range m.Edges {
		if edge.From != None && edge.Twin > int32(e) {
			found = append(found, int32(e))
		}
	}
	return found
}

func (m *Mesh) lengthSq(e int32) int64 { return plan.DistanceSq(m.start(e), m.end(e)) }

// shortenDiagonals flips the edge between two triangles wherever the other
// diagonal is shorter, which turns slivers into plump triangles.
func (m *Mesh) shortenDiagonals() {
	for stack := m.diagonals(); len(stack) > 0; {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		twin := m.Edges[e].Twin
		if twin == None {
			continue
		}
		a, b, c, d := m.Edges[e].Next, m.Edges[e].prev, m.Edges[twin].Next, m.Edges[twin].prev
		if plan.DistanceSq(m.start(b), m.start(d)) < m.lengthSq(e) && m.convexWithout(e) {
			m.Edges[e].From = m.Edges[d].From
			m.Edges[twin].From = m.Edges[b].From
			m.triangle(e, b, c)
			m.triangle(twin, d, a)
			stack = append(stack, a, b, c, d)
		}
	}
}

// convexWithout reports whether the polygons on the two sides of e make a strictly convex one.
func (m *Mesh) convexWithout(e int32) bool {
	edge, twin := m.Edges[e], m.Edges[m.Edges[e].Twin]
	return plan.Side(m.start(edge.prev), m.start(e), m.end(twin.Next)) > 0 &&
		plan.Side(m.start(twin.prev), m.end(e), m.end(edge.Next)) > 0
}

// merge drops every diagonal that convexity can spare (Hertel and Mehlhorn), longest first.
func (m *Mesh) merge() {
	diagonals := m.diagonals()
	slices.SortFunc(diagonals, func(a, b int32) int {
		return cmp.Or(cmp.Compare(m.lengthSq(b), m.lengthSq(a)), cmp.Compare(a, b))
	})
	for _, e := range diagonals {
		twin := m.Edges[e].Twin
		if m.convexWithout(e) && m.sides(e)+m.sides(twin)-2 <= maxSides {
			m.chain(m.Edges[e].prev, m.Edges[twin].Next)
			m.chain(m.Edges[twin].prev, m.Edges[e].Next)
			m.Edges[e].From = None
			m.Edges[twin].From = None
		}
	}
}

func (m *Mesh) sides(first int32) int {
	count := 1
	for e := m.Edges[first].Next; e != first; e = m.Edges[e].Next {
		count++
	}
	return count
}
