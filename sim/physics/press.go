package physics

import "tumbledown/sim/geom"

// press is how an island's bodies bear on each other. A body presses one that is no heavier, unless that lies on it.
type press struct {
	heaviest, lightest float32 // of those that press, and of those that are pressed
	jolted             bool    // a load is changing fast
	tangled            bool    // two are so far in each other that there may be nothing to converge to
}

const (
	steepest  = 0.7 // the cosine of the slope on which a body still counts as lying
	mildRatio = 3   // of masses, up to which single passes throw little of a blow back
	hardBlow  = 1.5 // m/s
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
	if !p.jolted || p.tangled || !m.mayRepeat(p.heaviest, p.lightest) {
		return 0
	}
	ratio := geom.Min(p.heaviest/p.lightest, 1000)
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
		w.noteJolt(island, c, towardLight)
	}
	if a.mass < b.mass {
		towardLight = towardLight.Neg()
	}
	if heavy > light && towardLight.Dot(w.settings.Gravity.Unit()) <= -steepest {
		return
	}
	island.burden = geom.Max(island.burden, heavy/light)
	if detailed {
		p.heaviest = geom.Max(p.heaviest, heavy)
		p.lightest = geom.Min(p.lightest, light)
	}
}

// noteJolt notes whether a contact's bodies are about to strike each other, or just have.
func (w *World) noteJolt(island *member, c *contact, normal geom.Vec3) {
	e, m := w.encounterOf(c.shapeA, c.shapeB), w.manifolds.At(c.first)
	swing := float32((e.shapeA.swing(e.bodyA) + e.shapeB.swing(e.bodyB)) * TickRate)
	closing := e.bodyA.velocity.Sub(e.bodyB.velocity).Dot(normal) + swing
	var impulse, separation float32
	for i := range m.count {
		impulse += m.points[i].impulse
		separation = geom.Min(separation, m.points[i].Separation)
	}
	heavy, light := e.bodyA, e.bodyB
	if heavy.mass < light.mass {
		heavy, light = light, heavy
	}
	p, harmless := &island.press, w.harmlessSpeed(heavy, light, normal)
	if !island.warrants(island.heaviest, island.lightest) {
		harmless = geom.Max(harmless, hardBlow)
	}
	p.jolted = p.jolted || geom.Max(closing, impulse/heavy.mass) > harmless
	p.tangled = p.tangled || separation < float32((e.shapeA.inner+e.shapeB.inner)*-0.5)
}

// harmlessSpeed returns the m/s up to which single passes deal with a blow between two bodies.
func (w *World) harmlessSpeed(heavy, light *body, normal geom.Vec3) float32 {
	switch {
	case heavy.def.Upright && geom.Abs(normal.Dot(w.settings.Gravity.Unit())) < steepest:
		return 8 // A character that walks into something sets its own speed in every tick.
	case heavy.def.Upright || heavy.mass <= float32(light.mass*mildRatio):
		return hardBlow
	case heavy.mass <= float32(light.mass*3*plainBurden):
		return 0.3 // It is about twice what gravity adds in a tick.
	}
	return 0 // Even at rest it may begin to rock.
}
