// Package route finds short paths over a surface.
//
// It works out nothing beforehand, so a change to the surface costs it nothing. A* leads a taut string from portal to
// portal, and so compares true lengths, however the floor was cut into polygons. A portal keeps only the strings that
// are best for one of its ends, or for the goal, which bounds the work. The string that arrives is then pulled tight
// exactly. It imports only sim/geom, surface and plan.
package route

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/surface"
)

const (
	// greed makes it weighted A*, so that it does not try every way that is nearly as good.
	greed = 0.01
	// gain is the metres by which a string must beat those before it.
	gain = 0.02
	// linkCost is the metres of walking that an agent prefers to leaving the ground.
	linkCost = 1
)

// Search is working memory for finding paths. The zero value is ready.
type Search struct {
	// Takeoffs are the links of the last path.
	Takeoffs []Takeoff

	surface  *surface.Surface
	origin   plan.Point
	unit     float32
	goal     surface.Spot
	target   point
	links    bool
	open     queue
	nodes    []node
	knots    []knot
	records  marks[record]
	landings marks[float32] // the best estimate of any string that has landed in each polygon
	trail    []int32
	corridor corridor
}

// Takeoff is a corner of a path from which a link leads to the next.
type Takeoff struct {
	Corner int
	Drop   bool // the agent walks off an edge; otherwise it is thrown
}

// A node is a string that has come into a polygon: through an edge, by a link, or at the start.
type node struct {
	funnel
	polygon surface.Ref
	entry   int32 // the edge, or None
	parent  int32
	record  surface.Ref // the edge that keeps its portal's
	link    *surface.Link
	arrived bool // it has gone on to the goal
}

// A record is the best lengths that any string through a portal has had: to its two ends, and to the goal.
type record struct {
	lengths [3]float32
	holders [3]int32 // the nodes that have those; the start, which is 0, is never one
}

// Corners appends the corners of the way between two spots, after the first. There must be such a way.
func (s *Search) Corners(on *surface.Surface, from, to surface.Spot, links bool, corners []geom.Vec3) []geom.Vec3 {
	s.Takeoffs = s.Takeoffs[:0]
	if on.Straight(from, to) {
		return append(corners, to.Position)
	}
	s.begin(on, from, to, links)
	s.trail = s.trail[:0]
	for n := s.run(); n > 0; n = s.nodes[n].parent {
		s.trail = append(s.trail, n)
	}
	s.corridor.begin(on, from)
	for _, index := range slices.Backward(s.trail) {
		switch n := &s.nodes[index]; {
		case n.link != nil:
			corners = s.corridor.end(n.link.From, corners)
			s.Takeoffs = append(s.Takeoffs, Takeoff{len(corners) - 1, n.link.Drop})
			corners = append(corners, n.link.To.Position)
			s.corridor.begin(on, n.link.To)
		case !n.arrived:
			s.corridor.cross(on.Twin(surface.Ref{Slot: n.polygon.Slot, Index: n.entry}))
		}
	}
	return s.corridor.end(to, corners)
}

func (s *Search) begin(on *surface.Surface, from, to surface.Spot, links bool) {
	s.surface = on
	s.origin = from.At
	s.unit = on.Unit()
	s.goal = to
	s.target = s.place(to.At)
	s.links = links
	s.open = s.open[:0]
	s.nodes = s.nodes[:0]
	s.records.reset(on)
	s.landings.reset(on)
	s.knots = s.knots[:0]
	s.push(&node{funnel: s.openAt(point{}, 0), polygon: polygonOf(from), entry: surface.None}, 0)
}

func polygonOf(spot surface.Spot) surface.Ref {
	return surface.Ref{Slot: spot.Slot, Index: spot.Polygon}
}

func (s *Search) place(at plan.Point) point {
	return point{float32(float32(at.X-s.origin.X) * s.unit), float32(float32(at.Z-s.origin.Z) * s.unit)}
}

func (s *Search) push(n *node, estimate float32) {
	s.open.push(entry{estimate, int32(len(s.nodes))})
	s.nodes = append(s.nodes, *n)
}

// run is A*. It returns the node that has arrived.
func (s *Search) run() int32 {
	for len(s.open) > 0 {
		index := s.open.pop().index
		n := s.nodes[index]
		if n.arrived {
			return index
		}
		if n.entry == surface.None || slices.Contains(s.record(n.record).holders[:], index) {
			s.expand(&n, index)
		}
	}
	return 0
}

func (s *Search) record(edge surface.Ref) *record {
	return s.records.at(edge, len(s.surface.Slots[edge.Slot].Edges))
}

// openAt returns a funnel that sees all around a point.
func (s *Search) openAt(at point, length float32) funnel {
	k := int32(len(s.knots))
	s.knots = append(s.knots, knot{at, length, at.distance(s.target), k})
	return funnel{k, k, k}
}

// An end is a corner of a polygon, with the string that a funnel leads to it.
type end struct {
	knot, bend int32
	where      int
}

func (s *Search) tie(f funnel, corner *surface.Edge) end {
	at := s.place(corner.From)
	bend, where := f.tangent(s.knots, at)
	s.knots = append(s.knots,
		knot{at, s.knots[bend].length + s.knots[bend].at.distance(at), at.distance(s.target), bend})
	return end{int32(len(s.knots) - 1), bend, where}
}

// expand leads a string on through each other portal of its polygon, from its right to its left.
func (s *Search) expand(n *node, index int32) {
	t := s.surface.Slots[n.polygon.Slot]
	if n.polygon == polygonOf(s.goal) {
		s.push(&node{parent: index, arrived: true}, n.lengthTo(s.knots, s.target))
	}
	p := &t.Polygons[n.polygon.Index]
	e, count, right := p.First, p.End-p.First, end{knot: surface.None}
	if n.entry != surface.None {
		e = t.Edges[n.entry].Next
		count--
		right = end{n.right, n.right, onRight}
	}
	for ; count > 0; count-- {
		edge, exit := &t.Edges[e], surface.Ref{Slot: n.polygon.Slot, Index: e}
		e = edge.Next
		twin := s.surface.Twin(exit)
		if twin.Index == surface.None {
			right.knot = surface.None
			continue
		}
		if right.knot == surface.None {
			right = s.tie(n.funnel, edge)
		}
		left := end{n.left, n.left, onLeft}
		if e != n.entry {
			left = s.tie(n.funnel, &t.Edges[e])
		}
		next := funnel{left.knot, right.knot, n.apex}
		if left.where == right.where {
			next.apex = min(left.bend, right.bend)
		}
		s.offer(next, index, exit, twin)
		right = left
	}
	if s.links {
		s.takeLinks(n, index)
	}
}

// offer keeps a string that has passed a portal, if it beats any of that portal's records, from either side.
func (s *Search) offer(f funnel, parent int32, exit, entry surface.Ref) {
	left, right := &s.knots[f.left], &s.knots[f.right]
	estimate := geom.Min(left.length+left.rest, right.length+right.rest)
	if side(left.at, right.at, s.target) > 0 {
		if bend, _ := f.tangent(s.knots, s.target); bend != f.left && bend != f.right {
			estimate = s.knots[bend].length + s.knots[bend].rest
		}
	}
	lengths, keeper := [...]float32{left.length, right.length, estimate}, entry
	if left.at.x < right.at.x || left.at.x == right.at.x && left.at.z < right.at.z {
		lengths[0], lengths[1] = lengths[1], lengths[0]
		keeper = exit
	}
	r, kept := s.record(keeper), false
	for i, length := range lengths {
		if r.holders[i] == 0 || length < r.lengths[i]-gain {
			r.lengths[i] = length
			r.holders[i] = int32(len(s.nodes))
			kept = true
		}
	}
	if kept {
		polygon := surface.Ref{Slot: entry.Slot, Index: s.surface.Edge(entry).Polygon}
		estimate += float32(greed * geom.Min(left.rest, right.rest))
		s.push(&node{funnel: f, polygon: polygon, entry: entry.Index, parent: parent, record: keeper}, estimate)
	}
}

func (s *Search) takeLinks(n *node, index int32) {
	for _, links := range s.surface.Links(n.polygon.Slot) {
		for i := range links {
			link := &links[i]
			if link.From.Polygon != n.polygon.Index {
				continue
			}
			from, to := s.place(link.From.At), s.place(link.To.At)
			length := n.lengthTo(s.knots, from) + from.distance(to) + linkCost
			left := to.distance(s.target)
			best := s.landings.at(polygonOf(link.To), len(s.surface.Slots[link.To.Slot].Polygons))
			if *best == 0 || length+left < *best-gain {
				*best = length + left
				landed := node{
					s.openAt(to, length), polygonOf(link.To), surface.None, index, surface.Ref{}, link, false,
				}
				s.push(&landed, length+float32((1+greed)*left))
			}
		}
	}
}
