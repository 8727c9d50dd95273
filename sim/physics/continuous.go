package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
)

// Continuous collision, by motion clamping.
//
// Contacts are found along the course that a body has as the step begins. One that the solver diverts may go
// where nothing was looked for. So its path is swept, and is cut short where it would go into something.
// It keeps its velocity, and the next step finds the contact.

// pathClamp is a path to cut short.
type pathClamp struct {
	body     int32
	fraction float32
	carry    geom.Vec3 // how far what it meets takes it from there
	turn     geom.Quat // and how that turns it
}

// noteDiversion notes a body whose path strays from its course by enough to take a shape through something.
// The body must still have its old velocity.
func (w *World) noteDiversion(slot int32, shift, spin geom.Vec3) {
	if w.strays(slot, shift, spin) {
		w.diverted.Add(slot)
	}
}

func (w *World) strays(slot int32, shift, spin geom.Vec3) bool {
	b := w.bodies.At(slot)
	stray := shift.AddScaled(b.velocity, -Dt).Length()
	// Contacts take each point to go straight, so a fast turn strays too, by half its square.
	turn := float32(spin.Distance(b.spin)*Dt) + float32(spin.LengthSq()*(Dt*Dt/2))
	for _, s := range w.shapesOf(slot) {
		spare := geom.Max(float32(s.inner*0.5), collide.Slop) - stray - float32(turn*s.turnRadius)
		if float32(turn*s.arm.Length()) <= spare {
			continue
		}
		// The parts of a tree that rolls are far from its centre, but not from its axis.
		lever := s.lever(b)
		swing, bend := spin.Sub(b.spin).Cross(lever), spin.Cross(spin.Cross(lever))
		if float32(swing.Length()*Dt)+float32(bend.Length()*(Dt*Dt/2)) > spare {
			return true
		}
	}
	return false
}

// solveContinuous clamps the paths of diverted bodies that would hit something, and then of what would hit those.
func (w *World) solveContinuous() {
	const mostRounds = 8
	for round := range mostRounds {
		w.findSweptPairs()
		w.clamps = w.clamps[:0]
		for _, pair := range w.pairs {
			p := w.sweptPairOf(pair.slots())
			// In case the clamps undo each other, the last round looks only at what cannot give way.
			if round < mostRounds-1 || !p.bodyA.dynamic() || !p.bodyB.dynamic() {
				w.sweepPair(&p)
			}
		}
		if len(w.clamps) == 0 {
			break
		}
		w.diverted.Clear()
		w.applyClamps()
	}
	for _, slot := range w.shareAwake((*World).findCrossing) {
		p := &w.paths[slot]
		p.shift = p.shift.Scale(w.clearFraction(slot, p.shift, p.squeezed))
	}
}

func (w *World) findCrossing(from, to int, found []int32) []int32 {
	for slot := range w.awake.Part(from, to) {
		if w.paths[slot].mayCross {
			found = append(found, slot)
		}
	}
	return found
}

// isFast reports whether a body that goes so far might take the middle of a shape through something.
func (w *World) isFast(body int32, distance float32) bool {
	for _, s := range w.shapesOf(body) {
		if distance >= float32(s.inner*0.5) {
			return true
		}
	}
	return false
}

// findSweptPairs leaves in w.pairs the solid shapes that may meet a diverted one.
func (w *World) findSweptPairs() {
	// First the broad phase hears of every path, since two diverted bodies may meet each other.
	for body := range w.diverted.All() {
		for slot, s := range w.shapesOf(body) {
			if box := w.pathBounds(s); !s.padded.Contains(box) {
				w.setPadded(slot, s.padded.Union(box))
			}
		}
	}
	w.pairs = w.pairs[:0]
	for body := range w.diverted.All() {
		for slot, s := range w.shapesOf(body) {
			if s.heaped {
				continue
			}
			w.neighbours(w.pathBounds(s), func(other int32) bool {
				switch o := w.shapes.At(other); {
				case o.heaped || !w.shouldCollide(s, o):
				case !s.trigger && !o.trigger:
					w.pairs = append(w.pairs, keyOf(slot, other))
				case !w.paired(slot, other):
					w.approaches = append(w.approaches, keyOf(slot, other))
				}
				return true
			})
		}
	}
	slices.Sort(w.pairs)
	w.pairs = slices.Compact(w.pairs)
}

// pathBounds returns a box that holds a shape all along its body's path.
func (w *World) pathBounds(s *shape) geom.Box {
	b, p := w.bodies.At(s.body), w.pathOf(s.body)
	shift, spinReach := p.course(b, s)
	return swept(s.bounds, shift).Pad(geom.Min(spinReach, float32(2*b.reach)))
}

func (w *World) sweepPair(p *sweptPair) {
	// At twice this depth, the way out is still the way that they came.
	innerA, innerB := p.shapeA.inner, p.shapeB.inner
	depth := geom.Min(float32((innerA+innerB)*0.45),
		geom.Max(float32(geom.Min(innerA, innerB)*0.9), 1.5*collide.Margin))
	if p.length() <= depth || !w.pathBounds(p.shapeA).Overlaps(w.pathBounds(p.shapeB)) {
		return
	}
	if m, sinks := w.findTimeOfImpact(p, depth, depth); sinks {
		w.clampAt(p.shapeA.body, p.shapeB.body, m)
		w.clampAt(p.shapeB.body, p.shapeA.body, m)
	}
}

// clampAt stops a body where it meets another. A kinematic one goes on and takes it along, though it still slides.
func (w *World) clampAt(slot, otherSlot int32, m timeOfImpact) {
	b, other := w.bodies.At(slot), w.bodies.At(otherSlot)
	if !b.dynamic() || !w.awake.Has(slot) {
		return
	}
	h := pathClamp{body: slot, fraction: m.touch, turn: geom.NoTurn()}
	if other.driven() {
		start := other.offsetTo(b).Add(b.centreOffset())
		shift := w.paths[slot].shift
		whole := w.paths[otherSlot]
		part := whole.upTo(other, m.touch)
		turn := whole.orientation.Mul(part.orientation.Inverse())
		normal := whole.orientation.Rotate(whole.upTo(other, m.sunk).orientation.Unrotate(m.normal))
		touched, end := start.AddScaled(shift, m.touch), start.Add(shift)
		carried := whole.shift.Add(turn.Rotate(touched.Sub(part.shift)))
		h.carry = carried.Add(end.Sub(carried).Reject(normal)).Sub(touched)
		if !b.def.Upright && w.jointGraph.Degree(slot) == 0 {
			h.turn = turn
		}
	}
	w.clamps = append(w.clamps, h)
}

// applyClamps cuts each body's path at its earliest clamp, and those of all joined to it, so that no joint opens.
func (w *World) applyClamps() {
	slices.SortStableFunc(w.clamps, func(a, b pathClamp) int { return cmp.Compare(a.fraction, b.fraction) })
	for _, h := range w.clamps {
		held := w.divertJoined(h.body)
		if slices.ContainsFunc(held, w.turnsTooFar) { // They keep the poses that they began with.
			if h.carry != (geom.Vec3{}) {
				h.carry = h.carry.AddScaled(w.paths[h.body].shift, h.fraction)
			}
			h.fraction = 0
		}
		for _, slot := range held {
			p := &w.paths[slot]
			*p = p.upTo(w.bodies.At(slot), h.fraction)
			p.shift = p.shift.Add(h.carry)
			p.mayCross = true
			p.orientation = h.turn.Mul(p.orientation).Unit()
		}
	}
}

// turnsTooFar reports whether a jointed body turns so far that its joints would be open part of the way along its path.
func (w *World) turnsTooFar(slot int32) bool {
	const cosine = 0.97 // of half of 28°
	turn := w.paths[slot].orientation.Dot(w.bodies.At(slot).pose.Orientation)
	return w.jointGraph.Degree(slot) > 0 && geom.Abs(turn) < cosine
}

// divertJoined marks and returns a body and all that is joined to it, unless they are marked already.
func (w *World) divertJoined(from int32) []int32 {
	w.slots = w.slots[:0]
	reach := func(slot int32) {
		if w.bodies.At(slot).dynamic() && w.awake.Has(slot) && !w.diverted.Has(slot) {
			w.diverted.Add(slot)
			w.slots = append(w.slots, slot)
		}
	}
	reach(from)
	for i := 0; i < len(w.slots); i++ { //nolint:intrange // the list grows
		for _, other := range w.jointGraph.Edges(w.slots[i]) {
			reach(other)
		}
	}
	return w.slots
}

// clearFraction returns how much of a shift a body can make before the middle of a shape goes through
// something static. It is the last resort, for a body that is fast, or is being crushed.
func (w *World) clearFraction(body int32, shift geom.Vec3, squeezed bool) float32 {
	b := w.bodies.At(body)
	distance, fraction := shift.Length(), float32(1)
	for _, s := range w.shapesOf(body) {
		if s.trigger || s.mesh() || distance == 0 || distance < float32(s.inner*0.5) && !squeezed {
			continue
		}
		middle := s.worldPose(b).Apply(w.specOf(s).centroid)
		w.staticTree.Sweep(geom.Box{Min: middle, Max: middle}, shift, 1, func(other int32) float32 {
			if o := w.shapes.At(other); !o.trigger {
				pose := o.worldPose(w.bodies.At(o.body))
				hit, ok := w.collider.Ray(w.formOf(o), pose.Unapply(middle), pose.Orientation.Unrotate(shift))
				if ok && w.shouldCollide(s, o) {
					fraction = geom.Clamp(hit.Fraction-s.inner/distance, 0, fraction)
				}
			}
			return 1
		})
	}
	return fraction
}
