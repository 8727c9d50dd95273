package collide

import "tumbledown/sim/geom"

// Two convex solids meet along the axis that separates them most: a face's normal, or the cross
// product of two edges. The method is Dirk Gregorius's, from "The Separating Axis Test between
// Convex Polyhedra" and "Robust Contact Creation for Physics Simulations".

type axisKind uint16

const (
	noAxis axisKind = iota
	faceOfA
	faceOfB
	edgePair
)

// axis is a direction that may separate two solids, named by the features that give it.
type axis struct {
	separation float32
	kind       axisKind
	a, b       uint8 // A face is in a, whichever solid it is of.
}

// axes is the best axis of each kind.
type axes struct{ faceA, faceB, edges axis }

// pair is two solids, as the separating axis test sees them. Results are in A's space.
type pair interface {
	// normal returns an axis's direction, from A to B. It is zero for edges that are parallel.
	normal(x axis) geom.Vec3
	// measure also returns the gap along it now, which is −huge if the pair has no such axis.
	measure(x axis) (normal geom.Vec3, separation float32)
	// search tries every axis, but may stop at one whose gap is over margin.
	search(margin float32) axes
	// clip returns the other solid's nearest face where it lies over the face x, give or take slack.
	clip(c *clipper, x axis, margin, slack float32) []Point
	// crossing returns the two edges that give the axis x, whose direction is normal.
	crossing(x axis, normal geom.Vec3) (a, b segment)
	// isNearFace reports whether a face could stand in for the edges' axis x, whose direction is normal.
	isNearFace(x axis, normal geom.Vec3) bool
	// nearest returns the solids' nearest points.
	nearest(s *Scratch) gap
}

// nearlyParallel is the cosine of 2°. Within that, a face's normal stands in for the true one.
const nearlyParallel = 0.9994

// collideByAxes finds the contact of two solids. Depths within slack of each other count as equal.
func (s *Scratch) collideByAxes(m *Manifold, p pair, margin, slack float32, cache *Cache) {
	last := cache.axis
	if last.kind != noAxis && last.kind <= edgePair && s.collideByLastAxis(m, p, margin, slack, &cache.axis) {
		return
	}
	found := p.search(margin)
	best := wider(wider(found.faceA, found.faceB), found.edges)
	cache.axis = best
	bestNormal := p.normal(best)
	if best.separation > margin {
		m.setApart(bestNormal, best.separation)
		return
	}
	// Faces give steadier contacts than edges, and changing sides would change every id.
	first, second := found.faceA, found.faceB
	if last.kind == faceOfB {
		first, second = second, first
	}
	if second.separation > first.separation+slack {
		first, second = second, first
	}
	for _, x := range [...]axis{first, second} {
		normal := p.normal(x)
		standsIn := x.separation < best.separation-float32(slack*0.1)
		if standsIn && normal.Dot(bestNormal) < nearlyParallel {
			continue
		}
		points := p.clip(&s.clipper, x, margin, slack)
		// One point on a face is no steadier than the true contact.
		if geom.Abs(deepest(points)-best.separation) <= slack && (len(points) > 1 || !standsIn) {
			m.setPoints(normal, points, slack)
			cache.axis = x
			return
		}
	}
	s.collideAtPoint(m, p, best, bestNormal, margin, slack)
}

// collideByLastAxis finds the contact along the axis that served last time, if that still does. For solids that are
// apart, a point with the axis's own gap proves it. An overlap must also be much as it was at the last full search.
func (s *Scratch) collideByLastAxis(m *Manifold, p pair, margin, slack float32, last *axis) bool {
	normal, separation := p.measure(*last)
	switch {
	case separation > margin:
		m.setApart(normal, separation)
	case separation == -huge, separation <= 0 && !(geom.Abs(separation-last.separation) <= slack):
		return false
	case last.kind == edgePair:
		onA, onB := nearestPoints(p.crossing(*last, normal))
		if onA.AddScaled(normal, separation).Distance(onB) > float32(slack*0.1) || p.isNearFace(*last, normal) {
			return false
		}
		m.setPoint(normal, Point{onA.Lerp(onB, 0.5), separation, last.crossingID()})
	default:
		points := p.clip(&s.clipper, *last, margin, slack)
		if deepest(points) > separation+slack {
			return false
		}
		m.setPoints(normal, points, slack)
	}
	if separation > 0 { // Small changes of an overlap must not add up.
		last.separation = separation
	}
	return true
}

// collideAtPoint finds the contact of solids that do not meet face on.
func (s *Scratch) collideAtPoint(m *Manifold, p pair, best axis, normal geom.Vec3, margin, slack float32) {
	if best.kind == edgePair {
		onA, onB := nearestPoints(p.crossing(best, normal))
		// Edges that pass each other's ends are not nearest along their axis.
		if best.separation <= 0 || onB.Sub(onA).Reject(normal).Length() <= slack {
			m.setPoint(normal, Point{onA.Lerp(onB, 0.5), best.separation, best.crossingID()})
			return
		}
	} else if best.separation <= 0 {
		m.setPoints(normal, p.clip(&s.clipper, best, margin, slack), slack)
		if m.Count > 0 {
			return
		}
	}
	// Corners that are apart are further apart than any axis shows.
	g := p.nearest(s)
	if g.distance <= float32(slack*0.1) { // Too short to have a direction.
		g.normal = normal
		g.distance = best.separation
	}
	if g.distance > margin {
		m.setApart(g.normal, g.distance)
		return
	}
	m.setPoint(g.normal, Point{g.onA.Lerp(g.onB, 0.5), g.distance, cornerID})
}

// wider returns the axis with the greater separation.
func wider(x, y axis) axis {
	if y.separation > x.separation {
		return y
	}
	return x
}
