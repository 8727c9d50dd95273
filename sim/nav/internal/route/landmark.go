package route

import (
	"math"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/surface"
)

// distances is how far it is, in metres, to each of a region's landmarks. By the
// triangle inequality they bound the way between any two vertices from below, far
// better than a straight line does in a winding level (Goldberg and Harrelson's ALT).
type distances [8]float32

// placeLandmarks puts each region's landmarks as far from each other as it can.
func (g *Graph) placeLandmarks() {
	s := g.surface
	g.toLandmarks = make([]distances, len(s.Vertices))
	var regions [][]int32
	for v := range s.Vertices {
		region := int(s.Polygons[s.Edges[s.Vertices[v].Wall].Polygon].Region)
		for len(regions) <= region {
			regions = append(regions, nil)
		}
		regions[region] = append(regions[region], int32(v))
	}
	var open queue
	for _, vertices := range regions {
		g.measure(vertices, vertices[0], 0, &open) // only to find a far end for the first
		for k := range len(distances{}) {
			g.measure(vertices, g.remotest(vertices, max(k, 1)), k, &open)
		}
	}
}

// remotest returns the vertex that is farthest from the nearest of the first count landmarks.
func (g *Graph) remotest(vertices []int32, count int) int32 {
	best, farthest := vertices[0], float32(0)
	for _, v := range vertices {
		nearest := g.toLandmarks[v][0]
		for _, distance := range g.toLandmarks[v][:count] {
			nearest = geom.Min(nearest, distance)
		}
		if nearest > farthest {
			best, farthest = v, nearest
		}
	}
	return best
}

// measure makes a vertex landmark k of its region, by Dijkstra's method. It also
// follows the polygons' edges, since the lines alone do not join every vertex.
func (g *Graph) measure(vertices []int32, landmark int32, k int, open *queue) {
	s := g.surface
	for _, v := range vertices {
		g.toLandmarks[v][k] = math.MaxFloat32
	}
	reach := func(v int32, distance float32) {
		if distance < g.toLandmarks[v][k] {
			g.toLandmarks[v][k] = distance
			open.push(entry{distance, v})
		}
	}
	reach(landmark, 0)
	for len(*open) > 0 {
		at := open.pop()
		if at.cost > g.toLandmarks[at.vertex][k] {
			continue
		}
		for _, l := range g.linesFrom(at.vertex) {
			reach(l.to, at.cost+l.length)
		}
		v := &s.Vertices[at.vertex]
		for e := v.Wall; e != surface.None; e = s.Turn(e) {
			for _, side := range [...]int32{s.Edges[e].Next, s.Edges[e].Prev} {
				other := s.Edges[side].Vertex
				reach(other, at.cost+v.Position.Distance(s.Vertices[other].Position))
			}
		}
	}
}
