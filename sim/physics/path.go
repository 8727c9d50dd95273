package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
)

// path is the way that an awake body goes in this step: straight, and turning steadily.
type path struct {
	shift       geom.Vec3 // of its centre of mass
	orientation geom.Quat // at the end
	squeezed    bool      // it is deep in something
	mayCross    bool      // it is squeezed, fast or clamped, and so is checked against what is static
}

func (b *body) stillPath() path { return path{orientation: b.pose.Orientation} }

func (w *World) pathOf(slot int32) path {
	if w.awake.Has(slot) {
		return w.paths[slot]
	}
	return w.bodies.At(slot).stillPath()
}

// upTo returns the first part of a body's path.
func (p path) upTo(b *body, fraction float32) path {
	p.shift = p.shift.Scale(fraction)
	p.orientation = b.pose.Orientation.Lerp(p.orientation, fraction)
	return p
}

// startPaths readies the paths for the solver, and finds those of the kinematic bodies.
func (w *World) startPaths() {
	store.Extend(&w.paths, len(w.bodies.Items))
	w.diverted.Clear()
	for _, slot := range w.kinematic {
		if b := w.bodies.At(slot); b.driven() {
			turn := geom.AxisAngle(b.spin.Unit(), float32(b.spin.Length()*Dt))
			w.paths[slot] = path{shift: b.velocity.Scale(Dt), orientation: turn.Mul(b.pose.Orientation).Unit()}
			w.noteDiversion(slot, w.paths[slot].shift, b.spin)
			b.restTicks = 0
		} else {
			w.paths[slot] = b.stillPath()
		}
	}
}

// followPaths moves the awake bodies.
func (w *World) followPaths() { w.moveLeaves(w.shareAwake((*World).followSomePaths)) }

func (w *World) followSomePaths(from, to int, repadded []int32) []int32 {
	for slot := range w.awake.Part(from, to) {
		if b, p := w.bodies.At(slot), &w.paths[slot]; b.dynamic() || b.driven() {
			b.advance(p.shift, p.orientation)
			repadded = w.findBounds(slot, repadded)
		}
	}
	return repadded
}

// sweptPair is two shapes on their paths.
type sweptPair struct {
	shapePair
	pathA, pathB path
	shift        geom.Vec3 // of B from A, in the world's axes
	spinReach    float32   // of both
}

func (w *World) sweptPairOf(a, b int32) sweptPair {
	p := sweptPair{shapePair: w.orderedPairOf(a, b)}
	p.pathA = w.pathOf(p.shapeA.body)
	p.pathB = w.pathOf(p.shapeB.body)
	shiftA, reachA := p.pathA.course(p.bodyA, p.shapeA)
	shiftB, reachB := p.pathB.course(p.bodyB, p.shapeB)
	p.shift = shiftB.Sub(shiftA)
	p.spinReach = reachA + reachB
	return p
}

// length bounds how far the two move against each other.
func (p *sweptPair) length() float32 { return p.shift.Length() + p.spinReach }

// at is [shapePair.relative] part of the way along.
func (p *sweptPair) at(fraction float32) (geom.Pose, geom.Quat) {
	a, b := *p.bodyA, *p.bodyB
	partA, partB := p.pathA.upTo(&a, fraction), p.pathB.upTo(&b, fraction)
	a.advance(partA.shift, partA.orientation)
	b.advance(partB.shift, partB.orientation)
	e := shapePair{p.shapeA, p.shapeB, &a, &b}
	return e.relative()
}

// timeOfImpact is how a swept pair comes together, by fractions of its paths.
type timeOfImpact struct {
	touch, sunk float32
	normal      geom.Vec3 // when they have sunk, in the world's axes
}

// findTimeOfImpact reports whether a swept pair's shapes go further into each other than a depth, and how they
// meet. Shapes that start so deep do not count. It advances by steps that can pass the depth by no more
// than the overshoot (Mirtich's conservative advancement).
func (w *World) findTimeOfImpact(p *sweptPair, depth, overshoot float32) (timeOfImpact, bool) {
	const exactSteps, roughSteps = 48, 16 // Only a pair that spins close by needs more than a few.
	var touch float32
	length, floor := p.length(), -depth
	if p.shapeA.mesh() {
		pose, frame := p.relative()
		if !w.collider.MaySink(w.formOf(p.shapeA), w.formOf(p.shapeB), pose, frame.Unrotate(p.shift),
			depth-p.spinReach) {
			return timeOfImpact{}, false
		}
	}
	for at, steps := float32(0), 0; ; steps++ {
		margin := float32(length * (1 - at))
		if p.shapeA.mesh() { // A wide margin would take in too many triangles.
			margin = geom.Min(margin, geom.Max(p.shapeB.outer, float32(length*0.125)))
		}
		pose, frame := p.at(at)
		var cache collide.Cache
		w.found = w.collider.Collide(w.formOf(p.shapeA), w.formOf(p.shapeB), pose, margin, &cache, w.found[:0])
		apart, step := margin/length, (margin-floor+overshoot)/length
		for i := range w.found {
			m := &w.found[i]
			point, normal := deepest(m), frame.Rotate(m.Normal)
			if point.Separation < floor {
				return timeOfImpact{touch, at, normal}, at > 0
			}
			if closing := p.spinReach - normal.Dot(p.shift); closing > 0 {
				apart = geom.Min(apart, geom.Max(point.Separation, 0)/closing)
				step = geom.Min(step, (point.Separation-floor+overshoot)/closing)
			}
		}
		if at == 1 || at+apart >= 1 {
			return timeOfImpact{}, false
		}
		touch = at + apart
		if steps >= exactSteps {
			step = geom.Max(step, 1.0/roughSteps)
		}
		at = geom.Min(at+step, 1)
	}
}
