package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
)

// massLoad is how an island's heavy bodies load its light ones, which decides its substeps and extra iterations.
// A body presses one that it touches and that is no heavier, unless that one lies on top.
type massLoad struct {
	heaviest, lightest float32 // of those that press, but for characters, and of those that are pressed
	striker            float32 // the heaviest that is striking a body against something else, or just has
	deepOverlap        bool    // two are so far in each other that there may be nothing to converge to
}

const (
	steepest     = 0.7 // the cosine of the slope on which a body still counts as lying
	mildRatio    = 3   // of masses, up to which single passes throw little of an impact back
	rockingRatio = 24  // from which even a load at rest may begin to rock
	hardImpact   = 1.5 // m/s
)

// worthExtraWork reports whether a ratio of masses justifies work that costs in proportion to the island's size.
func (m *member) worthExtraWork(heavy, light float32) bool {
	const bodiesPerRatio = 4
	return float32(heavy*bodiesPerRatio) >= float32(light*float32(m.size))
}

// mayIterate reports whether a ratio of masses may get extra iterations. A small one gets them for a hard impact.
func (m *member) mayIterate(heavy, light float32) bool {
	const mostBodies = 512 // A larger island could afford too few to help.
	return m.worthExtraWork(heavy, light) || heavy > float32(light*mildRatio) && m.size <= mostBodies
}

// chooseIterations returns how many more passes an island may take in a tick, so that an impact gets through it.
func (m *member) chooseIterations() int {
	const (
		perRoot    = 256   // times the square root of the ratio, as they converge
		mostEffort = 32768 // bodies times iterations
	)
	p := &m.load
	if p.striker <= p.lightest || p.deepOverlap || !m.mayIterate(p.striker, p.lightest) {
		return 0
	}
	ratio := geom.Min(geom.Max(p.striker, p.heaviest)/p.lightest, 1000)
	return min(int(geom.Round(perRoot*geom.Sqrt(ratio))), mostEffort/int(m.size))
}

// findLoads looks at the touches within each island whose masses differ enough to matter.
func (w *World) findLoads() {
	const unknown = -1
	last, uneven := int32(unknown), false
	for i := range w.touches {
		t := &w.touches[i]
		first := w.islands[t.member]
		island := &w.members[first]
		if first != last {
			heavy, light := island.heaviest, island.lightest
			uneven = island.mayIterate(heavy, light) || heavy > float32(light*baseDifficulty)
			last = first
		}
		if uneven {
			w.addLoad(island, t.contact)
		}
	}
}

func (w *World) addLoad(island *member, contact int32) {
	slotA, slotB := w.contactGraph.Nodes(contact)
	if !w.isMember(slotA) || !w.isMember(slotB) {
		return
	}
	a, b := &w.members[w.memberOf[slotA]], &w.members[w.memberOf[slotB]]
	heavy, light := geom.Max(a.mass, b.mass), geom.Min(a.mass, b.mass)
	limbs := a.jointed() && b.jointed() // They knock together all the time, and their joints take the impacts.
	detailed := !limbs && island.mayIterate(island.heaviest, island.lightest)
	if !detailed && heavy <= float32(light*baseDifficulty) {
		return
	}
	c, p := w.contacts.At(contact), &island.load
	towardLight := w.normal(c)
	if detailed {
		w.noteStriker(island, c, towardLight)
	}
	if a.mass < b.mass {
		a, b, towardLight = b, a, towardLight.Neg()
	}
	if heavy > light && towardLight.Dot(w.settings.Gravity.Unit()) <= -steepest {
		return
	}
	if w.bodies.At(a.body).def.Upright { // Several on one light lift bounce in step, as one body would.
		b.riders += heavy
	}
	island.difficulty = geom.Max(island.difficulty, geom.Max(heavy, b.riders)/light)
	if detailed {
		p.lightest = geom.Min(p.lightest, light)
		if !w.bodies.At(slotA).def.Upright && !w.bodies.At(slotB).def.Upright {
			p.heaviest = geom.Max(p.heaviest, heavy)
		}
	}
}

// noteStriker notes a body that is about to strike the other of a contact against something else, or just has.
func (w *World) noteStriker(island *member, c *contact, normal geom.Vec3) {
	e, m, p := w.pairOf(c.shapeA, c.shapeB), w.manifolds.At(c.first), &island.load
	var impulse, separation float32
	for _, point := range w.pointsOf(m) {
		impulse += point.impulse
		separation = geom.Min(separation, point.Separation)
	}
	p.deepOverlap = p.deepOverlap || separation < float32((e.shapeA.inner+e.shapeB.inner)*-0.5)

	closing := w.strikeSpeed(&e, m, normal)
	strike := func(striker, struck *body, slot int32, way geom.Vec3) {
		harmless := harmlessSpeed(striker, struck)
		if !island.worthExtraWork(island.heaviest, island.lightest) {
			harmless = hardImpact
		}
		hard := geom.Max(closing, impulse/striker.mass) > harmless
		if hard && striker.mass > p.striker && w.pinches(striker, slot, way) {
			p.striker = striker.mass
		}
	}
	strike(e.bodyA, e.bodyB, e.shapeB.body, normal)
	strike(e.bodyB, e.bodyA, e.shapeA.body, normal.Neg())
}

// strikeSpeed returns how fast a manifold's points close, of those that will meet in this tick.
// A character sets its own speed over the ground in every tick, so walking into something is no impact.
func (w *World) strikeSpeed(e *shapePair, m *manifold, normal geom.Vec3) (fastest float32) {
	const runningSpeed = 8
	var walk geom.Vec3
	if e.bodyA.def.Upright || e.bodyB.def.Upright {
		walk = e.bodyA.velocity.Sub(e.bodyB.velocity).Reject(w.settings.Gravity.Unit()).Limit(runningSpeed)
	}
	place, offset := e.shapeA.placement(e.bodyA), e.bodyA.offsetTo(e.bodyB)
	for _, point := range w.pointsOf(m) {
		at := place.Apply(point.Position)
		anchors := solver.Point{
			AnchorA: at.Sub(e.bodyA.centreOffset()),
			AnchorB: at.Sub(offset).Sub(e.bodyB.centreOffset()),
		}
		if speed := e.closingSpeed(normal, &anchors); float32(speed*horizon) > point.Separation {
			fastest = geom.Max(fastest, speed)
		}
	}
	return fastest - geom.Max(walk.Dot(normal), 0)
}

// harmlessSpeed returns the m/s up to which single passes deal with an impact.
func harmlessSpeed(striker, struck *body) float32 {
	switch {
	case striker.def.Upright || striker.mass <= float32(struck.mass*mildRatio):
		return hardImpact
	case striker.mass <= float32(struck.mass*rockingRatio):
		return 0.3 // It is about twice what gravity adds in a tick.
	}
	return 0
}

// pinches reports whether a body that is struck one way has a touch that pushes back,
// and either it or what is behind it is lighter than the striker.
func (w *World) pinches(striker *body, body int32, way geom.Vec3) bool {
	const opposed = 0.5 // the cosine of 60°
	lighter := func(slot int32) bool { return w.isMember(slot) && w.bodies.At(slot).mass < striker.mass }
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
