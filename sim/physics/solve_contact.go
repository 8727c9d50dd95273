package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// loadedManifold is where one of the solver's contacts came from,
// with what unloading it needs of its shapes and bodies.
type loadedManifold struct {
	contact, manifold int32
	a, b              int32     // in the solver
	middle            geom.Vec3 // of its points, in the world
	crushed           float32   // the separation under which its bodies are squeezed
	mayTunnel, bouncy bool
	hasSurface        bool
}

var loadManifoldKernel = lanes.Of((*World).loadManifold)

func (w *World) loadContacts(contacts []int32) {
	w.loaded = w.loaded[:0]
	for _, slot := range contacts {
		a, b := w.contactGraph.Nodes(slot)
		a, b = w.solverBody(a), w.solverBody(b)
		for m := w.contacts.At(slot).first; m != 0; m = w.manifolds.At(m).next {
			w.loaded = append(w.loaded, loadedManifold{contact: slot, manifold: m, a: a, b: b})
		}
	}
	store.Resize(&w.solver.Contacts, len(w.loaded))
	w.loading.Count(0, int32(len(w.loaded)))
	w.loading.Run(loadManifoldKernel, w, &w.pool)
	for i := range w.loaded {
		l := &w.loaded[i]
		w.solver.Bouncy = w.solver.Bouncy || l.bouncy
		if l.hasSurface {
			w.solver.Contacts[i].Surface = w.loadSurface(w.contacts.At(l.contact))
		}
		if l.mayTunnel && w.contacts.At(l.contact).first == l.manifold {
			w.loadCoreContact(w.contacts.At(l.contact)) // These come last, and are not read back.
		}
	}
}

// loadManifold turns a manifold into the world's axes. Each point is carried by both
// bodies from where it was found, and its separation changes as the two copies part.
func (w *World) loadManifold(_ *lanes.None, i int32) {
	l, to := &w.loaded[i], &w.solver.Contacts[i]
	c, m := &w.contacts.Items[l.contact], &w.manifolds.Items[l.manifold]
	e := w.pairOf(c.shapeA, c.shapeB)
	a, b := e.shapeA.placement(e.bodyA), e.shapeB.placement(e.bodyB)
	turnA := a.Orientation.Matrix()
	turnB := b.Orientation.Mul(c.reference.Orientation.Inverse()).Matrix()
	leverA, leverB := e.bodyA.centreOffset(), e.bodyB.centreOffset()
	originA, originB := a.Position.Sub(leverA), b.Position.Sub(leverB)
	offset := e.bodyA.offsetTo(e.bodyB).Add(leverB.Sub(leverA))
	restitution := geom.Max(e.shapeA.restitution, e.shapeB.restitution)
	carried := l.a != 0 && !e.bodyA.dynamic()

	*to = solver.Contact{
		A: l.a, B: l.b, Count: m.count, Normal: turnA.Apply(m.normal),
		Friction: geom.Sqrt(float32(e.shapeA.friction * e.shapeB.friction)), FrictionImpulse: m.friction,
	}
	var anchors geom.Vec3
	l.bouncy = false
	for j := range to.Points[:m.count] {
		from, p := &w.points[m.start+int32(j)], &to.Points[j]
		p.AnchorA = turnA.Apply(from.Position).Add(originA)
		p.AnchorB = turnB.Apply(from.Position.Sub(c.reference.Position)).Add(originB)
		to.Separations[j] = from.Separation + to.Normal.Dot(offset.Sub(p.AnchorA).Add(p.AnchorB))
		to.Impulses[j] = from.impulse
		if carried { // Half a tick on, a turntable's velocity is along the chord, and its load does not creep outward.
			p.AnchorA = p.AnchorA.AddScaled(e.bodyA.spin.Cross(p.AnchorA), Dt/2)
		}
		if restitution > 0 {
			p.Rebound = float32(restitution * w.landingSpeed(&e, to.Normal, p, to.Separations[j]))
		}
		anchors = anchors.Add(p.AnchorB)
		l.bouncy = l.bouncy || p.Rebound > 0
	}
	inner := e.smallerInner()
	l.middle = e.bodyB.pose.Position.Add(leverB).AddScaled(anchors, 1/float32(m.count))
	l.crushed = float32(-0.25 * inner)
	l.hasSurface = e.shapeA.rollsOrConveys || e.shapeB.rollsOrConveys
	l.mayTunnel = e.travel().LengthSq() > float32(inner*inner)
}

// landingSpeed returns how fast a point will close once it has fallen through its gap,
// or 0 if it is too slow to bounce.
func (w *World) landingSpeed(e *shapePair, normal geom.Vec3, p *solver.Point, gap float32) float32 {
	speed := e.closingSpeed(normal, p)
	pull := w.gravity(e.bodyA).Sub(w.gravity(e.bodyB)).Dot(normal)
	if speed <= impactSpeed {
		return 0
	}
	return geom.Sqrt(geom.Max(float32(speed*speed)+float32(2*pull*geom.Max(gap, 0)), 0)) // v² = u² + 2·a·s
}

func (e *shapePair) closingSpeed(normal geom.Vec3, p *solver.Point) float32 {
	return e.bodyA.velocityAt(p.AnchorA).Sub(e.bodyB.velocityAt(p.AnchorB)).Dot(normal)
}

// unloadManifold stores what the solver made of a manifold. The bodies must still be as they were before the solve.
func (w *World) unloadManifold(l *loadedManifold, from *solver.Contact) {
	c, m := w.contacts.At(l.contact), w.manifolds.At(l.manifold)
	least := from.Separations[0]
	points := w.pointsOf(m)
	for i := range points {
		points[i].impulse = from.Impulses[i]
		least = geom.Min(least, from.Separations[i])
	}
	position := l.middle.Add(w.solver.Bodies[l.b].Shift)
	if from.Impulse > 0 && m.reported.impulse == 0 {
		e := w.pairOf(c.shapeA, c.shapeB)
		w.noteImpact(&e, from, position)
	}
	m.friction = from.FrictionImpulse
	m.reported = touchReport{position, from.Normal, least, from.Impulse}
	if least < l.crushed {
		a, b := w.contactGraph.Nodes(l.contact)
		w.squeeze(a)
		w.squeeze(b)
	}
	c.loaded = from.Impulse > 0 || c.loaded && c.first != l.manifold
}
