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
	b                 int32     // in the solver
	middle            geom.Vec3 // of its points, in the world
	crushed           float32   // the separation under which its bodies are squeezed
	mayTunnel, bouncy bool
	hasSurface        bool
	wasLoaded         bool // its contact's flag, so that unloading need not fetch that unless it changes
	closesFast        bool // enough for an impact
	struck            bool // out: it closes fast, and has begun to push
}

// leastManifolds is the fewest that are worth a thread's while.
const leastManifolds = 32

var (
	locateManifoldKernel = lanes.Of((*groupSolver).locateManifold)
	loadManifoldKernel   = lanes.Of((*groupSolver).loadManifold)
)

func (w *groupSolver) loadContacts() {
	w.loaded = w.loaded[:0]
	for _, run := range w.group.runs.of(w.groupedRuns) {
		w.addTouches(w.touches[w.runs[run].start:w.runs[run].end])
	}
	w.loading.Prefetch = w.outgrowsCache()
	w.loading.Count(0, int32(len(w.loaded)))
	for _, i := range w.share(len(w.loading.Batches), leastManifolds/lanes.Width, (*groupSolver).loadSomeBatches) {
		l := &w.loaded[i]
		if l.bouncy || l.hasSurface {
			w.loadExtra(i)
		}
		if l.mayTunnel && w.contacts.At(l.contact).first == l.manifold {
			w.loadCoreContact(w.contacts.At(l.contact)) // These come last, and are not read back.
		}
	}
}

func (w *groupSolver) addTouches(touches []touch) {
	for i := range touches {
		t := &touches[i]
		a, b := w.solverBody(t.a), w.solverBody(t.b)
		w.addManifold(t.contact, t.manifold, a, b, int32(t.points))
		if !t.more {
			continue
		}
		for m := w.manifolds.At(t.manifold).next; m != 0; m = w.manifolds.At(m).next {
			w.addManifold(t.contact, m, a, b, w.manifolds.At(m).count)
		}
	}
}

func (w *groupSolver) addManifold(contact, manifold, a, b, points int32) {
	l := store.AppendStale(&w.loaded)
	l.contact = contact
	l.manifold = manifold
	l.b = b
	w.solver.AddContact(a, b, points)
}

// loadSomeBatches defers the manifolds that need more than the kernel does.
func (w *groupSolver) loadSomeBatches(from, to int, deferred []int32) []int32 {
	if threads := w.helpers.Size(); from == 0 && threads > 1 { // The others load the more meanwhile.
		w.solver.BatchContacts(threads)
	}
	for start := from; start < to; start += slotsAtOnce {
		end := min(start+slotsAtOnce, to)
		w.loading.RunBatches(start, end, w, locateManifoldKernel)
		w.loading.RunBatches(start, end, w, loadManifoldKernel)
	}
	for i := from * lanes.Width; i < min(to*lanes.Width, len(w.loaded)); i++ {
		if l := &w.loaded[i]; l.bouncy || l.hasSurface || l.mayTunnel {
			deferred = append(deferred, int32(i))
		}
	}
	return deferred
}

func (w *groupSolver) locateManifold(at *contactSlots, i int32) {
	*at = w.slotsOf(w.loaded[i].contact)
	at.manifold = w.loaded[i].manifold
}

// loadManifold turns a manifold into the world's axes. Each point is carried by both
// bodies from where it was found, and its separation changes as the two copies part.
func (w *groupSolver) loadManifold(at *contactSlots, i int32) {
	l, to := &w.loaded[i], &w.solver.Contacts[i]
	c, m := &w.contacts.Items[at.contact], &w.manifolds.Items[at.manifold]
	e := w.pairAt(at)
	a, b := e.shapeA.placement(e.bodyA), e.shapeB.placement(e.bodyB)
	turnA := a.Orientation.Matrix()
	turnB := b.Orientation.Mul(c.reference.Orientation.Inverse()).Matrix()
	leverA, leverB := e.bodyA.centreOffset(), e.bodyB.centreOffset()
	originA, originB := a.Position.Sub(leverA), b.Position.Sub(leverB)
	offset := e.bodyA.offsetTo(e.bodyB).Add(leverB.Sub(leverA))

	*to = solver.Contact{
		Normal: turnA.Apply(m.normal), FrictionImpulse: m.friction,
		Friction: geom.Sqrt(float32(e.shapeA.friction * e.shapeB.friction)),
	}
	var points [solver.MaxPoints]solver.Point
	var anchors geom.Vec3
	for j := range points[:m.count] {
		from, p := &w.points[m.start+int32(j)], &points[j]
		p.AnchorA = turnA.Apply(from.Position).Add(originA)
		p.AnchorB = turnB.Apply(from.Position.Sub(c.reference.Position)).Add(originB)
		to.Separations[j] = from.Separation + to.Normal.Dot(offset.Sub(p.AnchorA).Add(p.AnchorB))
		to.Impulses[j] = from.impulse
		anchors = anchors.Add(p.AnchorB)
	}
	to.SetPoints(points[:m.count])
	if e.bodyA.driven() {
		// Half a tick on, a turntable's velocity is along the chord, and its load does not creep outward.
		to.Centre.AnchorA = to.Centre.AnchorA.AddScaled(e.bodyA.spin.Cross(to.Centre.AnchorA), Dt/2)
	}
	l.wasLoaded = c.loaded
	l.closesFast = e.fastestClosing(to) > impactSpeed
	l.bouncy = l.closesFast && geom.Max(e.shapeA.restitution, e.shapeB.restitution) > 0
	inner := e.smallerInner()
	l.middle = e.bodyB.pose.Position.Add(leverB).AddScaled(anchors, 1/float32(m.count))
	l.crushed = float32(-0.25 * inner)
	l.hasSurface = e.shapeA.rollsOrConveys || e.shapeB.rollsOrConveys
	l.mayTunnel = e.travel().LengthSq() > float32(inner*inner)
}

func (w *groupSolver) loadExtra(i int32) {
	l, loaded := &w.loaded[i], &w.solver.Contacts[i]
	c := w.contacts.At(l.contact)
	var extra solver.Extra
	if l.hasSurface {
		extra.Surface = w.loadSurface(c)
	}
	if l.bouncy {
		e := w.pairOf(c.shapeA, c.shapeB)
		restitution := geom.Max(e.shapeA.restitution, e.shapeB.restitution)
		for j := range int(w.manifolds.At(l.manifold).count) {
			p := loaded.Point(j)
			extra.Rebounds[j] = float32(restitution * w.landingSpeed(&e, loaded.Normal, &p, loaded.Separations[j]))
		}
	}
	w.solver.AddExtra(i, &extra)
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

// unloadContacts stores what the solver made of the manifolds. The bodies must still be as they were before the solve.
func (w *groupSolver) unloadContacts() {
	for _, i := range w.share(len(w.loaded), leastManifolds, (*groupSolver).unloadSomeManifolds) {
		l := &w.loaded[i]
		c, report := w.contacts.At(l.contact), &w.manifolds.At(l.manifold).reported
		if l.struck {
			e := w.pairOf(c.shapeA, c.shapeB)
			w.noteImpact(&e, &w.solver.Contacts[i], report.position)
		}
		if report.separation < l.crushed {
			a, b := w.contactGraph.Nodes(l.contact)
			w.squeeze(a)
			w.squeeze(b)
		}
	}
}

// unloadSomeManifolds defers those that were struck or crushed.
func (w *groupSolver) unloadSomeManifolds(from, to int, deferred []int32) []int32 {
	for i := from; i < to; i++ { // With no branch in their loop, many bodies are fetched at once.
		l := &w.loaded[i]
		l.middle = l.middle.Add(w.solver.Bodies[l.b].Shift)
	}
	for i := from; i < to; i++ {
		l := &w.loaded[i]
		if crushed := w.unloadManifold(l, &w.solver.Contacts[i]); crushed || l.struck {
			deferred = append(deferred, int32(i))
		}
		if i > 0 && w.loaded[i-1].contact == l.contact {
			continue
		}
		pushed := w.solver.Contacts[i].Impulse > 0
		for next := i + 1; next < len(w.loaded) && w.loaded[next].contact == l.contact; next++ {
			pushed = pushed || w.solver.Contacts[next].Impulse > 0
		}
		if pushed != l.wasLoaded {
			w.contacts.At(l.contact).loaded = pushed
		}
	}
	return deferred
}

func (w *groupSolver) unloadManifold(l *loadedManifold, from *solver.Contact) (crushed bool) {
	m := w.manifolds.At(l.manifold)
	least := from.Separations[0]
	points := w.pointsOf(m)
	for i := range points {
		points[i].impulse = from.Impulses[i]
		least = min(least, from.Separations[i]) // The built-in has no branch to guess.
	}
	l.struck = l.closesFast && from.Impulse > 0 && m.reported.impulse == 0
	m.friction = from.FrictionImpulse
	m.reported.position = l.middle
	m.reported.normal = from.Normal
	m.reported.separation = least
	m.reported.impulse = from.Impulse
	return least < l.crushed
}
