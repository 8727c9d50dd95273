package route

import (
	"math"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/surface"
)

// heuristicWeight makes it weighted A*. A path may then be longer than the shortest
// by as much, but the search does not try every way that is nearly as good.
const heuristicWeight = 1.02

// Search is working memory for finding paths. The zero value is ready.
type Search struct {
	visibility visibility
	open       queue
	nodes      []searchNode // for each vertex; all zero between searches
	touched    []int32

	graph *Graph
	goal  geom.Vec3
	// From a vertex that is d from landmark k, the goal is at least near[k] − d and d − far[k] away.
	near, far distances
}

type searchNode struct {
	cost, estimate            float32 // metres from the start, and the estimate of the rest
	parent                    int32
	reached, closed, seesGoal bool
}

// Corners appends the corners of the way between two spots of one region, without those spots.
func (s *Search) Corners(g *Graph, from, to surface.Spot, corners []geom.Vec3) []geom.Vec3 {
	if g.surface.Straight(from, to) {
		return corners
	}
	vertices := g.surface.Vertices
	if len(s.nodes) < len(vertices) {
		s.nodes = make([]searchNode, len(vertices))
	}
	s.setGoal(g, to)
	for _, v := range s.visibility.fromSpot(g.surface, from) {
		s.reach(v, surface.None, from.Position.Distance(vertices[v].Position))
	}
	start := len(corners)
	for v := s.run(); v != surface.None; v = s.nodes[v].parent {
		corners = append(corners, vertices[v].Position)
	}
	slices.Reverse(corners[start:])
	for _, v := range s.touched {
		s.nodes[v] = searchNode{}
	}
	s.open = s.open[:0]
	s.touched = s.touched[:0]
	return corners
}

// setGoal marks the corners from which the last leg can start.
func (s *Search) setGoal(g *Graph, goal surface.Spot) {
	s.graph = g
	s.goal = goal.Position
	for k := range s.near {
		s.near[k] = math.MaxFloat32
		s.far[k] = -math.MaxFloat32
	}
	for _, v := range s.visibility.fromSpot(g.surface, goal) {
		s.nodes[v].seesGoal = true
		s.touched = append(s.touched, v)
		leg := s.toGoal(v)
		for k, d := range &g.toLandmarks[v] {
			s.near[k] = geom.Min(s.near[k], d+leg)
			s.far[k] = geom.Max(s.far[k], d-leg)
		}
	}
}

func (s *Search) toGoal(v int32) float32 {
	return s.graph.surface.Vertices[v].Position.Distance(s.goal)
}

// run is A*. It returns the last corner of the path.
func (s *Search) run() (last int32) {
	last, shortest := surface.None, float32(math.MaxFloat32)
	for len(s.open) > 0 && s.open[0].cost < shortest {
		v := s.open.pop().vertex
		at := &s.nodes[v]
		if at.closed {
			continue
		}
		at.closed = true
		if at.seesGoal {
			if length := at.cost + s.toGoal(v); length < shortest {
				last, shortest = v, length
			}
		}
		for _, l := range s.graph.linesFrom(v) {
			s.reach(l.to, v, at.cost+l.length)
		}
	}
	return last
}

func (s *Search) reach(v, parent int32, cost float32) {
	at := &s.nodes[v]
	if !at.reached {
		estimate := s.toGoal(v)
		for k, d := range &s.graph.toLandmarks[v] {
			estimate = geom.Max(estimate, geom.Max(s.near[k]-d, d-s.far[k]))
		}
		at.reached = true
		at.estimate = float32(estimate * heuristicWeight)
		s.touched = append(s.touched, v)
	} else if at.closed || cost >= at.cost {
		return
	}
	at.cost = cost
	at.parent = parent
	s.open.push(entry{cost + at.estimate, v})
}
