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
	*Scale
	from  geom.Vec3
	reach Reach
	agent Agent
	best  Spot
	cost  float32
}

func (s *Scale) lookAround(position geom.Vec3, reach Reach, agent Agent) nearestQuery {
	return nearestQuery{s, position, reach, agent, Spot{Polygon: None}, math.MaxFloat32}
}

// Nearest returns the spot that an agent at a position most likely stands on.
func (s *Surface) Nearest(position geom.Vec3, reach Reach) (Spot, bool) {
	if !position.Finite() || !(reach.Across >= 0) {
		return Spot{}, false
	}
	p := s.lookAround(position, reach, s.Agent)
	home := s.slot(s.tileUnder(position))
	if home != None {
		p.lookIn(s.Slots[home].Tile, home, None)
	}
	around := geom.V(1, 0, 1).Scale(geom.Min(reach.Across, geom.Sqrt(p.cost)))
	low, high := s.tileUnder(position.Sub(around)), s.tileUnder(position.Add(around))
	if low == high {
		return p.best, p.best.Polygon != None
	}
	for i := s.seek(low); i < len(s.order) && s.order[i].at.Z <= high.Z; {
		switch t := s.order[i]; {
		case t.at.X < low.X:
			i = s.seek(plan.Point{X: low.X, Z: t.at.Z})
		case t.at.X > high.X:
			i = s.seek(plan.Point{X: low.X, Z: t.at.Z + 1})
		case t.slot == home:
			i++
		default:
			p.lookIn(s.Slots[t.slot].Tile, t.slot, None)
			i++
		}
	}
	return p.best, p.best.Polygon != None
}

// NearestOn returns the spot of some islands that is nearest to a position by plain distance, or else start.
func (s *Surface) NearestOn(islands []Ref, start Spot, position geom.Vec3) Spot {
	const far = math.MaxFloat32
	if !position.Finite() {
		return start
	}
	p := s.lookAround(position, Reach{far, far, far}, Agent{Climb: far})
	p.best = start
	likeliest, least := islands[0], float32(far)
	for _, island := range islands {
		if cost := p.leastCost(&s.Slots[island.Slot].Islands[island.Index]); cost < least {
			likeliest, least = island, cost
		}
	}
	p.lookIn(s.Slots[likeliest.Slot].Tile, likeliest.Slot, likeliest.Index)
	for _, island := range islands {
		if t := s.Slots[island.Slot].Tile; p.leastCost(&t.Islands[island.Index]) < p.cost {
			p.lookIn(t, island.Slot, island.Index)
		}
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

// leastCost returns a cost that nothing in a box can beat.
func (p *nearestQuery) leastCost(box *geom.Box) float32 {
	d := p.from.Max(box.Min).Min(box.Max).Sub(p.from)
	d.Y = p.agent.weightedRise(d.Y)
	return d.LengthSq()
}

// lookIn tries the polygons of a tile's island, or for None, of all.
func (p *nearestQuery) lookIn(t *Tile, slot, island int32) {
	for i := range t.Polygons {
		polygon := &t.Polygons[i]
		if island != None && polygon.Island != island || p.leastCost(&polygon.box) >= p.cost {
			continue
		}
		spot := p.spotNear(t, Ref{slot, int32(i)}, p.from)
		if cost := p.costOf(spot.Position); cost < p.cost {
			p.best = spot
			p.cost = cost
		}
	}
}

// spotNear returns the spot in a polygon that is nearest on the plan to a position.
func (s *Scale) spotNear(tile *Tile, polygon Ref, position geom.Vec3) Spot {
	p, wanted := &tile.Polygons[polygon.Index], s.point(position)
	at, least := wanted, int64(math.MaxInt64)
	for _, e := range tile.edges(p) {
		if plan.Side(e.From, e.To, wanted) >= 0 {
			continue
		}
		t := float32(plan.Along(e.From, e.To, wanted)) / float32(plan.DistanceSq(e.From, e.To))
		on := lerp(e.From, e.To, geom.Clamp(t, 0, 1))
		if distance := plan.DistanceSq(on, wanted); distance < least {
			at, least = on, distance
		}
	}
	spot := Spot{At: tile.inside(p, at), Slot: polygon.Slot, Polygon: polygon.Index}
	spot.Position = s.Position(spot.At, tile.height(p, spot.At))
	if at == wanted { // Return what was asked for, not its rounding.
		spot.Position.X, spot.Position.Z = position.X, position.Z
	}
	return spot
}

// inside returns a point strictly inside p, near one that is in it or on its outline.
func (s *Tile) inside(p *Polygon, at plan.Point) plan.Point {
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

func (s *Tile) holds(p *Polygon, at plan.Point) bool {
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
