package route

import (
	"math"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/surface"
)

// greed overrates the way still to go. A path may then be longer than the shortest
// by as much, but the search does not try every way that is nearly as good.
const greed = 1.02

// Search is working memory for finding paths. The zero value is ready.
type Search struct {
	look    lookout
	open    queue
	visits  []visit // for each vertex; all zero between searches
	touched []int32

	graph *Graph
	goal  geom.Vec3
	// From a vertex that is d from landmark k, the goal is at least near[k] − d and d − far[k] away.
	near, far distances
}

type visit struct {
	gone, ahead               float32 // metres from the start, and the estimate of the rest
	parent                    int32
	reached, closed, seesGoal bool
}

// Corners appends the corners of the way between two spots of one region, without those spots.
func (s *Search) Corners(g *Graph, from, to surface.Spot, corners []geom.Vec3) []geom.Vec3 {
	if g.surface.Straight(from, to) {
		return corners
	}
	vertices := g.surface.Vertices
	if len(s.visits) < len(vertices) {
		s.visits = make([]visit, len(vertices))
	}
	s.aim(g, to)
	for _, v := range s.look.fromSpot(g.surface, from) {
		s.reach(v, surface.None, from.Position.Distance(vertices[v].Position))
	}
	start := len(corners)
	for v := s.run(); v != surface.None; v = s.visits[v].parent {
		corners = append(corners, vertices[v].Position)
	}
	slices.Reverse(corners[start:])
	for _, v := range s.touched {
		s.visits[v] = visit{}
	}
	s.open = s.open[:0]
	s.touched = s.touched[:0]
	return corners
}

// aim marks the corners from which the last leg can start.
func (s *Search) aim(g *Graph, goal surface.Spot) {
	s.graph = g
	s.goal = goal.Position
	for k := range s.near {
		s.near[k] = math.MaxFloat32
		s.far[k] = -math.MaxFloat32
	}
	for _, v := range s.look.fromSpot(g.surface, goal) {
		s.visits[v].seesGoal = true
		s.touched = append(s.touched, v)
		leg := s.toGoal(v)
		for k, d := range &g.marks[v] {
			s.near[k], s.far[k] = geom.Min(s.near[k], d+leg), geom.Max(s.far[k], d-leg)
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
		at := &s.visits[v]
		if at.closed {
			continue
		}
		at.closed = true
		if at.seesGoal {
			if length := at.gone + s.toGoal(v); length < shortest {
				last, shortest = v, length
			}
		}
		for _, l := range s.graph.linesFrom(v) {
			s.reach(l.to, v, at.gone+l.length)
		}
	}
	return last
}

func (s *Search) reach(v, parent int32, gone float32) {
	at := &s.visits[v]
	if !at.reached {
		ahead := s.toGoal(v)
		for k, d := range &s.graph.marks[v] {
			ahead = geom.Max(ahead, geom.Max(s.near[k]-d, d-s.far[k]))
		}
		at.reached = true
		at.ahead = float32(ahead * greed)
		s.touched = append(s.touched, v)
	} else if at.closed || gone >= at.gone {
		return
	}
	at.gone = gone
	at.parent = parent
	s.open.push(entry{gone + at.ahead, v})
}
