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
	// measure returns an axis's direction, from A to B, and the gap along it now.
	// The gap is −huge if the pair has no such axis.
	measure(x axis) (normal geom.Vec3, separation float32)
	// search tries every axis, but may stop at one whose gap is over margin.
	search(margin float32) axes
	// clip returns the other solid's nearest face where it lies over the face x, give or take slack.
	clip(c *clipper, x axis, margin, slack float32) []Point
	// crossing returns the two edges that give the axis x, whose direction is normal.
	crossing(x axis, normal geom.Vec3) (a, b segment)
	// nearest returns the solids' nearest points.
	nearest(s *Scratch) gap
}

// nearlyParallel is the cosine of 2°. Within that, a face's normal stands in for the true one.
const nearlyParallel = 0.9994

// collideByAxes finds the contact of two solids. Depths within slack of each other count as equal.
func (s *Scratch) collideByAxes(m *Manifold, p pair, margin, slack float32, cache *Cache) {
	last := cache.axis
	if last.kind != noAxis {
		normal, separation := p.measure(last)
		if separation > margin {
			return
		}
		// The cache keeps the gap of the last full search, so that small changes cannot add up.
		if last.kind != edgePair && geom.Abs(separation-last.separation) <= slack {
			points := p.clip(&s.clipper, last, margin, slack)
			if deepest(points) <= separation+slack {
				m.setPoints(normal, points, slack)
				return
			}
		}
	}
	found := p.search(margin)
	best := wider(wider(found.faceA, found.faceB), found.edges)
	cache.axis = best
	if best.separation > margin {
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
	bestNormal, _ := p.measure(best)
	for _, x := range [...]axis{first, second} {
		normal, _ := p.measure(x)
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

// collideAtPoint finds the contact of solids that do not meet face on.
func (s *Scratch) collideAtPoint(m *Manifold, p pair, best axis, normal geom.Vec3, margin, slack float32) {
	if best.kind == edgePair {
		onA, onB := nearestPoints(p.crossing(best, normal))
		// Edges that pass each other's ends are not nearest along their axis.
		if best.separation <= 0 || onB.Sub(onA).Reject(normal).Length() <= slack {
			m.setPoint(normal, Point{onA.Lerp(onB, 0.5), best.separation, edgeID | uint32(best.a)<<8 | uint32(best.b)})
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
	if g.distance <= margin {
		m.setPoint(g.normal, Point{g.onA.Lerp(g.onB, 0.5), g.distance, cornerID})
	}
}

// wider returns the axis with the greater separation.
func wider(x, y axis) axis {
	if y.separation > x.separation {
		return y
	}
	return x
}
