package route

import (
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/surface"
)

// A funnel is the directions, strictly between two points, in which an eye sees
// into a polygon through one of its edges.
type funnel struct {
	entry       int32
	right, left plan.Point
}

// visibility finds the corners that a shortest path from an eye can bend round. It
// passes a funnel through each portal between polygons, narrowing and splitting
// it until it closes. A corner exactly behind another is left to that one.
type visibility struct {
	*surface.Surface
	eye     plan.Point
	funnels []funnel
	corners []int32
	work    int // funnels followed
}

// isCorner reports whether the contour juts into the floor at v, or runs straight on.
func isCorner(v *surface.Vertex) bool { return plan.Side(v.Before, v.At, v.After) <= 0 }

// isTangent reports whether the line from p passes v with both of v's walls on one side.
func isTangent(p plan.Point, v *surface.Vertex) bool {
	before, after := plan.Side(p, v.At, v.Before), plan.Side(p, v.At, v.After)
	return before >= 0 && after >= 0 || before <= 0 && after <= 0
}

// fromSpot returns the corners in sight of a spot. They are good until the next call.
func (l *visibility) fromSpot(s *surface.Surface, spot surface.Spot) []int32 {
	l.Surface = s
	l.eye = spot.At
	l.corners = l.corners[:0]
	p := &s.Polygons[spot.Polygon]
	for i := p.First; i < p.End; i++ {
		e := &s.Edges[i]
		l.addIfCorner(e.Vertex)
		l.pass(e, e.From, e.To)
	}
	return l.follow()
}

// fromCorner is fromSpot for a vertex.
func (l *visibility) fromCorner(v *surface.Vertex) []int32 {
	l.eye = v.At
	l.corners = l.corners[:0]
	l.addIfCorner(l.Edges[l.Edges[v.Wall].Next].Vertex)
	for spoke := v.Wall; spoke != surface.None; spoke = l.Turn(spoke) {
		for e := &l.Edges[l.Edges[spoke].Next]; e.Next != spoke; e = &l.Edges[e.Next] {
			l.addIfCorner(l.Edges[e.Next].Vertex)
			l.pass(e, e.From, e.To)
		}
	}
	return l.follow()
}

func (l *visibility) addIfCorner(vertex int32) {
	if v := &l.Vertices[vertex]; isCorner(v) && isTangent(l.eye, v) {
		l.corners = append(l.corners, vertex)
	}
}

func (l *visibility) pass(e *surface.Edge, right, left plan.Point) {
	if e.Twin != surface.None {
		l.funnels = append(l.funnels, funnel{e.Twin, right, left})
	}
}

func (l *visibility) follow() []int32 {
	for len(l.funnels) > 0 {
		f := l.funnels[len(l.funnels)-1]
		l.funnels = l.funnels[:len(l.funnels)-1]
		l.work++
		// The polygon's other edges run from the eye's right to its left.
		e := &l.Edges[l.Edges[f.entry].Next]
		for plan.Side(l.eye, f.right, e.To) <= 0 {
			e = &l.Edges[e.Next]
		}
		for plan.Side(l.eye, f.left, e.To) < 0 {
			l.pass(e, f.right, e.To)
			f.right = e.To
			e = &l.Edges[e.Next]
			l.addIfCorner(e.Vertex)
		}
		l.pass(e, f.right, f.left)
	}
	return l.corners
}
