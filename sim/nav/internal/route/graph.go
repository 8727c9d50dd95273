// Package route finds short paths over a surface.
//
// A shortest path is a taut string: it bends only at corners that jut into the
// floor, and grazes each. The bake lists the lines that graze two corners (the
// reduced visibility graph), and A* searches those. So the result does not depend
// on how the floor was cut into polygons. It imports only sim/geom, surface and plan.
package route

import "tumbledown/sim/nav/internal/surface"

// Graph is the lines between the corners of a surface. It does not change once built.
type Graph struct {
	surface     *surface.Surface
	first       []int32 // where each vertex's lines start, and where the last one's end
	lines       []line
	toLandmarks []distances // for each vertex
}

type line struct {
	to     int32
	length float32 // metres
}

// Build returns the graph of s, or false if that takes more than maxWork steps of a funnel.
func Build(s *surface.Surface, maxWork int) (*Graph, bool) {
	g := &Graph{surface: s, first: make([]int32, 1, len(s.Vertices)+1)}
	visibility := visibility{Surface: s}
	for i := range s.Vertices {
		if v := &s.Vertices[i]; isCorner(v) {
			for _, other := range visibility.fromCorner(v) {
				if w := &s.Vertices[other]; isTangent(w.At, v) {
					g.lines = append(g.lines, line{other, v.Position.Distance(w.Position)})
				}
			}
		}
		if visibility.work > maxWork {
			return nil, false
		}
		g.first = append(g.first, int32(len(g.lines)))
	}
	g.placeLandmarks()
	return g, true
}

func (g *Graph) linesFrom(vertex int32) []line { return g.lines[g.first[vertex]:g.first[vertex+1]] }

// Lines visits the two vertices of each line, once.
func (g *Graph) Lines(visit func(from, to int32)) {
	for from := range int32(len(g.surface.Vertices)) {
		for _, l := range g.linesFrom(from) {
			if from < l.to {
				visit(from, l.to)
			}
		}
	}
}
