package surface

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
)

// Ray walks straight from a spot until it is over or under a position, or meets a contour.
func (s *Surface) Ray(from Spot, to geom.Vec3) (end Spot, arrived bool) {
	way := to.Sub(from.Position).Flat()
	// A target beyond the plan is drawn in along the line, to where it is still past every vertex.
	if longest, limit := geom.Max(geom.Abs(way.X), geom.Abs(way.Z)), float32(s.unit*(3<<27)); longest > limit {
		to = from.Position.AddScaled(way, limit/longest)
	}
	target := s.point(to)
	polygon, wall := s.walk(from, target)
	if wall == nil {
		return s.spotNear(polygon, to), true
	}
	before, beyond := plan.Side(wall.From, wall.To, from.At), plan.Side(wall.From, wall.To, target)
	hit := lerp(from.At, target, float32(before)/float32(before-beyond))
	return s.spotNear(polygon, s.position(hit, 0)), false
}

// Straight reports whether a straight walk leads from one spot to the other.
func (s *Surface) Straight(from, to Spot) bool {
	polygon, _ := s.walk(from, to.At)
	return polygon == to.Polygon
}

// walk returns the polygon in which a straight walk ends, and the wall that ends it early, if any.
func (s *Surface) walk(from Spot, to plan.Point) (polygon int32, wall *Edge) {
	for polygon = from.Polygon; from.At != to; {
		exit := s.exit(polygon, from.At, to)
		if plan.Side(exit.From, exit.To, to) >= 0 {
			break
		}
		if exit.Twin == None {
			return polygon, exit
		}
		polygon = s.Edges[exit.Twin].Polygon
	}
	return polygon, nil
}

// exit returns the edge by which a line leaves a polygon that it has entered.
// A vertex on the line counts as right of it, so there is always exactly one.
func (s *Surface) exit(polygon int32, a, b plan.Point) *Edge {
	e := &s.Edges[s.Polygons[polygon].First]
	for plan.Side(a, b, e.From) > 0 || plan.Side(a, b, e.To) <= 0 {
		e = &s.Edges[e.Next]
	}
	return e
}
