package surface

import (
	"math"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
)

// Reach is how far to look for the surface, in metres. All three limits hold at once.
type Reach struct{ Across, Vertical, Direct float32 }

// Agent is the size of what stands on the floor, in metres.
type Agent struct{ Height, Climb float32 }

// weightedRise returns the distance that a floor counts as, if it is rise above a point. The point is likely
// to be in the body of an agent on that floor, so a floor under it counts for less, and one overhead for more.
func (a Agent) weightedRise(rise float32) float32 {
	switch {
	case rise > a.Climb:
		return float32(rise * 4)
	case rise > 0:
		return rise
	}
	within := geom.Min(-rise, a.Height)
	return float32(within/4) + (-rise - within)
}

type nearestQuery struct {
	*Surface
	from  geom.Vec3
	reach Reach
	agent Agent
	best  Spot
	cost  float32
}

// Nearest returns the spot that an agent at a position most likely stands on.
func (s *Surface) Nearest(position geom.Vec3, reach Reach, agent Agent) (Spot, bool) {
	if s.root == None || !position.Finite() {
		return Spot{}, false
	}
	p := nearestQuery{
		Surface: s, from: position, reach: reach, agent: agent, best: Spot{Polygon: None}, cost: math.MaxFloat32,
	}
	p.search(s.root)
	return p.best, p.best.Polygon != None
}

// NearestFrom returns the spot nearest to a position, by plain distance, that can be reached from start.
func (s *Surface) NearestFrom(start Spot, position geom.Vec3) Spot {
	const far = math.MaxFloat32
	p := nearestQuery{
		Surface: s, from: position, reach: Reach{far, far, far}, agent: Agent{Climb: far}, best: start, cost: far,
	}
	if position.Finite() {
		p.search(s.regionRoots[s.Region(start)])
	}
	return p.best
}

// costOf returns the square of the weighted distance to a position, or the greatest number if it is out of reach.
func (p *nearestQuery) costOf(position geom.Vec3) float32 {
	d := position.Sub(p.from)
	if across := d.Flat().Length(); across <= p.reach.Across &&
		geom.Abs(d.Y) <= p.reach.Vertical && d.Length() <= p.reach.Direct {
		return geom.V(across, p.agent.weightedRise(d.Y), 0).LengthSq()
	}
	return math.MaxFloat32
}

// leastCost returns a cost that nothing under a node can beat.
func (p *nearestQuery) leastCost(n int32) float32 {
	box := &p.nodes[n].box
	return p.costOf(p.from.Max(box.Min).Min(box.Max))
}

func (p *nearestQuery) search(n int32) {
	near, far := p.nodes[n].left, p.nodes[n].right
	if near == None {
		spot := p.spotNear(n, p.from)
		if cost := p.costOf(spot.Position); cost < p.cost {
			p.best = spot
			p.cost = cost
		}
		return
	}
	nearCost, farCost := p.leastCost(near), p.leastCost(far)
	if farCost < nearCost {
		near, far = far, near
		nearCost, farCost = farCost, nearCost
	}
	if nearCost < p.cost {
		p.search(near)
	}
	if farCost < p.cost {
		p.search(far)
	}
}

// spotNear returns the spot in a polygon that is nearest on the plan to a position.
func (s *Surface) spotNear(polygon int32, position geom.Vec3) Spot {
	p, wanted := &s.Polygons[polygon], s.point(position)
	at, least := wanted, int64(math.MaxInt64)
	for _, e := range s.edges(p) {
		if plan.Side(e.From, e.To, wanted) >= 0 {
			continue
		}
		t := float32(plan.Along(e.From, e.To, wanted)) / float32(plan.DistanceSq(e.From, e.To))
		on := lerp(e.From, e.To, geom.Clamp(t, 0, 1))
		if distance := plan.DistanceSq(on, wanted); distance < least {
			at, least = on, distance
		}
	}
	spot := Spot{At: s.inside(p, at), Polygon: polygon}
	spot.Position = s.position(spot.At, s.height(p, spot.At))
	if at == wanted { // Return what was asked for, not its rounding.
		spot.Position.X, spot.Position.Z = position.X, position.Z
	}
	return spot
}

// inside returns a point strictly inside p, near one that is in it or on its outline.
func (s *Surface) inside(p *Polygon, at plan.Point) plan.Point {
	for _, nudge := range [...][2]int32{{0, 0}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		if moved := (plan.Point{X: at.X + nudge[0], Z: at.Z + nudge[1]}); s.holds(p, moved) {
			return moved
		}
	}
	edges := s.edges(p)
	a, b, c := edges[0].From, edges[len(edges)/3].From, edges[2*len(edges)/3].From
	centre := plan.Point{X: (a.X + b.X + c.X) / 3, Z: (a.Z + b.Z + c.Z) / 3}
	for t := 1 / geom.Sqrt(float32(plan.DistanceSq(at, centre))); t < 1; t += t {
		if moved := lerp(at, centre, t); s.holds(p, moved) {
			return moved
		}
	}
	return centre
}

func (s *Surface) holds(p *Polygon, at plan.Point) bool {
	for _, e := range s.edges(p) {
		if plan.Side(e.From, e.To, at) <= 0 {
			return false
		}
	}
	return true
}

func lerp(a, b plan.Point, t float32) plan.Point {
	return plan.Point{X: a.X + geom.Round(float32(b.X-a.X)*t), Z: a.Z + geom.Round(float32(b.Z-a.Z)*t)}
}
