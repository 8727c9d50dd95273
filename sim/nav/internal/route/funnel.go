package route

import "tumbledown/sim/geom"

// A point is a place on the plan, in metres from the start. An agent keeps its pace up and down hill, so
// lengths are measured there.
type point struct{ x, z float32 }

func (a point) distance(b point) float32 {
	x, z := a.x-b.x, a.z-b.z
	return geom.Sqrt(float32(x*x) + float32(z*z))
}

// side is positive if c is left of the line from a to b.
func side(a, b, c point) float32 { return float32((b.x-a.x)*(c.z-a.z)) - float32((b.z-a.z)*(c.x-a.x)) }

// A knot is a point that a taut string from the start has been led to.
type knot struct {
	at           point
	length, rest float32 // of the string, and of the straight line from here to the goal
	before       int32   // the string's last bend, which is an earlier knot
}

// A funnel is the taut strings to the two ends of a portal, and the knot at which they part (Lee and Preparata).
type funnel struct{ left, right, apex int32 }

// The places where a string can leave a funnel.
const (
	atApex = iota
	onLeft
	onRight
)

// tangent returns the last bend on the way through a funnel to a point beyond it.
func (f funnel) tangent(knots []knot, to point) (bend int32, where int) {
	for k := f.left; k > f.apex; k = knots[k].before {
		if side(knots[knots[k].before].at, knots[k].at, to) > 0 {
			return k, onLeft
		}
	}
	for k := f.right; k > f.apex; k = knots[k].before {
		if side(knots[knots[k].before].at, knots[k].at, to) < 0 {
			return k, onRight
		}
	}
	return f.apex, atApex
}

// lengthTo returns that of the string through a funnel to a point beyond it.
func (f funnel) lengthTo(knots []knot, to point) float32 {
	bend, _ := f.tangent(knots, to)
	return knots[bend].length + knots[bend].at.distance(to)
}
