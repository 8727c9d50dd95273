package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
)

// loadedContact is a contact in the solver, with what unloading it needs of its shapes and bodies.
type loadedContact struct {
	slot    int32
	centreB geom.Vec3 // of mass, in the world
	crushed float32   // the separation under which its bodies are squeezed
}

// loadContact turns a contact's manifolds into the world's axes. Each point is carried
// by both bodies from where it was found, and its separation changes as the two copies part.
func (w *World) loadContact(slot int32) {
	c := w.contacts.At(slot)
	e := w.encounterOf(c.shapeA, c.shapeB)
	if e.outruns() {
		w.fast = append(w.fast, slot)
	}
	a, b := e.shapeA.placement(e.bodyA), e.shapeB.placement(e.bodyB)
	turnA, turnB := a.Orientation.Matrix(), b.Orientation.Mul(c.reference.Orientation.Inverse()).Matrix()
	leverA, leverB := e.bodyA.lever(), e.bodyB.lever()
	originA, originB := a.Position.Sub(leverA), b.Position.Sub(leverB)
	offset := e.bodyA.offsetTo(e.bodyB).Add(leverB.Sub(leverA))
	indexA, indexB := w.solverBody(e.shapeA.body), w.solverBody(e.shapeB.body)
	friction := geom.Sqrt(float32(e.shapeA.friction * e.shapeB.friction))
	w.loaded = append(w.loaded, loadedContact{slot, e.bodyB.pose.Position.Add(leverB), float32(-0.25 * e.smaller().inner)})

	for m := range w.manifoldsOf(c) {
		to := appendStale(&w.solver.Contacts)
		to.Count = m.count
		to.A, to.B, to.Friction, to.Grip = indexA, indexB, friction, m.grip
		to.Normal = turnA.Apply(m.normal)
		for i := range m.count {
			from, p := &m.points[i], &to.Points[i]
			p.AnchorA = turnA.Apply(from.Position).Add(originA)
			p.AnchorB = turnB.Apply(from.Position.Sub(c.reference.Position)).Add(originB)
			to.Separations[i] = from.Separation + to.Normal.Dot(offset.Sub(p.AnchorA).Add(p.AnchorB))
			to.Impulses[i], p.Rebound = from.impulse, 0
			if indexA != 0 && !e.bodyA.dynamic() {
				// Half a tick on, a turntable's velocity is along the chord, and its load does not creep outward.
				p.AnchorA = p.AnchorA.AddScaled(e.bodyA.spin.Cross(p.AnchorA), Dt/2)
			}
		}
		if restitution := geom.Max(e.shapeA.restitution, e.shapeB.restitution); restitution > 0 {
			w.setRebounds(&e, to, restitution)
		}
	}
}

func (w *World) setRebounds(e *encounter, c *solver.Contact, restitution float32) {
	pull := w.gravity(e.bodyA).Sub(w.gravity(e.bodyB)).Dot(c.Normal)
	for i := range c.Count {
		p := &c.Points[i]
		if speed := e.closingSpeed(c.Normal, p); speed > impactSpeed {
			// It has the gap still to fall: v² = u² + 2·a·s.
			speedSq := float32(speed*speed) + float32(2*pull*geom.Max(c.Separations[i], 0))
			p.Rebound = float32(restitution * geom.Sqrt(geom.Max(speedSq, 0)))
		}
	}
}

func (e *encounter) closingSpeed(normal geom.Vec3, p *solver.Point) float32 {
	return e.bodyA.velocityAt(p.AnchorA).Sub(e.bodyB.velocityAt(p.AnchorB)).Dot(normal)
}

// unloadContact stores what the solver made of a contact, and returns the solver's
// contacts that follow its own. The bodies must still be as they were before the solve.
func (w *World) unloadContact(l *loadedContact, solved []solver.Contact) []solver.Contact {
	c := w.contacts.At(l.slot)
	count, loaded := 0, false
	for m := range w.manifoldsOf(c) {
		from := &solved[count]
		count++
		var anchors geom.Vec3
		least := from.Separations[0]
		for i := range m.count {
			m.points[i].impulse = from.Impulses[i]
			anchors, least = anchors.Add(from.Points[i].AnchorB), geom.Min(least, from.Separations[i])
		}
		position := l.centreB.Add(w.solver.Bodies[from.B].Shift).AddScaled(anchors, 1/float32(m.count))
		if from.Impulse > 0 && m.felt.impulse == 0 {
			e := w.encounterOf(c.shapeA, c.shapeB)
			w.noteImpact(&e, from, position)
		}
		m.grip, m.felt = from.Grip, felt{position, from.Normal, least, from.Impulse}
		if least < l.crushed {
			a, b := w.bodiesOf(c)
			w.squeeze(a)
			w.squeeze(b)
		}
		loaded = loaded || from.Impulse > 0
	}
	c.loaded = loaded
	return solved[count:]
}
