package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
)

// press is how an island's bodies bear on each other. A body presses one that is no heavier, unless that lies on it.
type press struct {
	heaviest, lightest float32 // of those that press, but for characters, and of those that are pressed
	hammer             float32 // the heaviest that is striking a body against something else, or just has
	tangled            bool    // two are so far in each other that there may be nothing to converge to
}

const (
	steepest    = 0.7 // the cosine of the slope on which a body still counts as lying
	mildRatio   = 3   // of masses, up to which single passes throw little of a blow back
	touchyRatio = 24  // from which even a load at rest may begin to rock
	hardBlow    = 1.5 // m/s
)

// warrants reports whether a ratio of masses is worth extra work on an island, which costs in proportion to its size.
func (m *member) warrants(heavy, light float32) bool {
	const bodiesPerRatio = 4
	return float32(heavy*bodiesPerRatio) >= float32(light*float32(m.size))
}

// mayRepeat reports whether a ratio of masses is worth repeats. If it does not warrant them, only a hard blow is.
func (m *member) mayRepeat(heavy, light float32) bool {
	const mostBodies = 512 // A larger island could afford too few to help.
	return m.warrants(heavy, light) || heavy > float32(light*mildRatio) && m.size <= mostBodies
}

// chooseRepeats returns how many more passes an island may take in a tick, so that a blow goes right through it.
func (m *member) chooseRepeats() int {
	const (
		perRoot    = 256   // times the square root of the ratio, as they converge
		mostEffort = 32768 // bodies times repeats
	)
	p := &m.press
	if p.hammer <= p.lightest || p.tangled || !m.mayRepeat(p.hammer, p.lightest) {
		return 0
	}
	ratio := geom.Min(geom.Max(p.hammer, p.heaviest)/p.lightest, 1000)
	return min(int(geom.Round(perRoot*geom.Sqrt(ratio))), mostEffort/int(m.size))
}

// findPresses looks at the touches within each island whose masses differ enough to matter.
func (w *World) findPresses() {
	for _, e := range w.touching {
		island := &w.members[w.members[e.member].island]
		heavy, light := island.heaviest, island.lightest
		if island.mayRepeat(heavy, light) || heavy > float32(light*plainBurden) {
			w.weighDown(island, e.slot)
		}
	}
}

func (w *World) weighDown(island *member, contact int32) {
	slotA, slotB := w.contactGraph.Nodes(contact)
	if !w.isMember(slotA) || !w.isMember(slotB) {
		return
	}
	a, b := &w.members[w.memberOf[slotA]], &w.members[w.memberOf[slotB]]
	heavy, light := geom.Max(a.mass, b.mass), geom.Min(a.mass, b.mass)
	limbs := a.jointed() && b.jointed() // They knock together all the time, and their joints take the blows.
	detailed := !limbs && island.mayRepeat(island.heaviest, island.lightest)
	if !detailed && heavy <= float32(light*plainBurden) {
		return
	}
	c, p := w.contacts.At(contact), &island.press
	towardLight := w.normal(c)
	if detailed {
		w.noteHammer(island, c, towardLight)
	}
	if a.mass < b.mass {
		towardLight = towardLight.Neg()
	}
	if heavy > light && towardLight.Dot(w.settings.Gravity.Unit()) <= -steepest {
		return
	}
	island.burden = geom.Max(island.burden, heavy/light)
	if detailed {
		p.lightest = geom.Min(p.lightest, light)
		if !w.bodies.At(slotA).def.Upright && !w.bodies.At(slotB).def.Upright {
			p.heaviest = geom.Max(p.heaviest, heavy)
		}
	}
}

// noteHammer notes a body that is about to strike the other of a contact against something else, or just has.
func (w *World) noteHammer(island *member, c *contact, normal geom.Vec3) {
	e, m, p := w.encounterOf(c.shapeA, c.shapeB), w.manifolds.At(c.first), &island.press
	var impulse, separation float32
	for i := range m.count {
		impulse += m.points[i].impulse
		separation = geom.Min(separation, m.points[i].Separation)
	}
	p.tangled = p.tangled || separation < float32((e.shapeA.inner+e.shapeB.inner)*-0.5)

	closing := w.blowSpeed(&e, m, normal)
	strike := func(hammer, struck *body, slot int32, way geom.Vec3) {
		harmless := harmlessSpeed(hammer, struck)
		if !island.warrants(island.heaviest, island.lightest) {
			harmless = hardBlow
		}
		if hammer.mass > p.hammer && geom.Max(closing, impulse/hammer.mass) > harmless && w.pinches(hammer, slot, way) {
			p.hammer = hammer.mass
		}
	}
	strike(e.bodyA, e.bodyB, e.shapeB.body, normal)
	strike(e.bodyB, e.bodyA, e.shapeA.body, normal.Neg())
}

// blowSpeed returns how fast a manifold's points close, of those that will meet in this tick.
// A character sets its own speed over the ground in every tick, so walking into something is no blow.
func (w *World) blowSpeed(e *encounter, m *manifold, normal geom.Vec3) (fastest float32) {
	const runningSpeed = 8
	var walk geom.Vec3
	if e.bodyA.def.Upright || e.bodyB.def.Upright {
		walk = e.bodyA.velocity.Sub(e.bodyB.velocity).Reject(w.settings.Gravity.Unit()).Limit(runningSpeed)
	}
	place, offset := e.shapeA.placement(e.bodyA), e.bodyA.offsetTo(e.bodyB)
	for i := range m.count {
		at := place.Apply(m.points[i].Position)
		anchors := solver.Point{AnchorA: at.Sub(e.bodyA.lever()), AnchorB: at.Sub(offset).Sub(e.bodyB.lever())}
		if speed := e.closingSpeed(normal, &anchors); float32(speed*horizon) > m.points[i].Separation {
			fastest = geom.Max(fastest, speed)
		}
	}
	return fastest - geom.Max(walk.Dot(normal), 0)
}

// harmlessSpeed returns the m/s up to which single passes deal with a blow.
func harmlessSpeed(hammer, struck *body) float32 {
	switch {
	case hammer.def.Upright || hammer.mass <= float32(struck.mass*mildRatio):
		return hardBlow
	case hammer.mass <= float32(struck.mass*touchyRatio):
		return 0.3 // It is about twice what gravity adds in a tick.
	}
	return 0
}

// pinches reports whether a body that is struck one way has a touch that pushes back,
// and either it or what is behind it is lighter than the hammer.
func (w *World) pinches(hammer *body, body int32, way geom.Vec3) bool {
	const opposed = 0.5 // the cosine of 60°
	lighter := func(slot int32) bool { return w.isMember(slot) && w.bodies.At(slot).mass < hammer.mass }
	for slot, behind := range w.contactGraph.Edges(body) {
		c := w.contacts.At(slot)
		if c.first == 0 || !lighter(body) && !lighter(behind) {
			continue
		}
		a := w.shapes.At(c.shapeA)
		outward := a.placement(w.bodies.At(a.body)).Orientation.Unrotate(way)
		if a.body != body {
			outward = outward.Neg()
		}
		for m := range w.manifoldsOf(c) {
			if m.normal.Dot(outward) > opposed {
				return true
			}
		}
	}
	return false
}
