package surface

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
)

// Ray walks straight from a spot until it is over or under a position, or meets a contour.
func (s *Surface) Ray(from Spot, to geom.Vec3) (end Spot, arrived bool) {
	way := to.Sub(from.Position).Flat()
	// A target beyond the plan is drawn in along the line, to where it is still past every vertex.
	if longest, limit := geom.Max(geom.Abs(way.X), geom.Abs(way.Z)), float32(s.Unit()*(3<<27)); longest > limit {
		to = from.Position.AddScaled(way, limit/longest)
	}
	target := s.point(to)
	polygon, wall := s.walk(from, target)
	if wall == nil {
		return s.spotNear(s.Slots[polygon.Slot].Tile, polygon, to), true
	}
	before, beyond := plan.Side(wall.From, wall.To, from.At), plan.Side(wall.From, wall.To, target)
	hit := lerp(from.At, target, float32(before)/float32(before-beyond))
	return s.spotNear(s.Slots[polygon.Slot].Tile, polygon, s.Position(hit, 0)), false
}

// Straight reports whether a straight walk leads from one spot to the other.
func (s *Surface) Straight(from, to Spot) bool {
	polygon, _ := s.walk(from, to.At)
	return polygon == Ref{to.Slot, to.Polygon}
}

// walk returns the polygon in which a straight walk ends, and the wall that ends it early, if any.
func (s *Surface) walk(from Spot, to plan.Point) (polygon Ref, wall *Edge) {
	for polygon = (Ref{from.Slot, from.Polygon}); from.At != to; {
		exit := Ref{polygon.Slot, s.Slots[polygon.Slot].exit(polygon.Index, from.At, to)}
		edge := s.Edge(exit)
		if plan.Side(edge.From, edge.To, to) >= 0 {
			break
		}
		twin := s.Twin(exit)
		if twin.Index == None {
			return polygon, edge
		}
		polygon = Ref{twin.Slot, s.Edge(twin).Polygon}
	}
	return polygon, nil
}

// exit returns the edge by which a line leaves a polygon that it has entered.
// A vertex on the line counts as right of it, so there is always exactly one.
func (t *Tile) exit(polygon int32, a, b plan.Point) int32 {
	e := t.Polygons[polygon].First
	for plan.Side(a, b, t.Edges[e].From) > 0 || plan.Side(a, b, t.Edges[e].To) <= 0 {
		e = t.Edges[e].Next
	}
	return e
}
