package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/solver"
)

// horizon is the seconds ahead for which contacts are found: the solver's last pass readies them for one more substep.
const horizon = Dt + Dt/baseSubsteps

// findManifolds leaves in n.found the manifolds that a pair needs for this tick, and returns
// the pose that they are for: the present one, or that at which B, on its way, meets A.
//
// The solver lets a speculative gap close and no more. So finding it where the pair will
// meet stops any speed at the surface, with momentum kept and no time lost. Widening
// the margin instead would stop bodies at things that they only pass close by.
func (n *narrowWorker) findManifolds(
	c *contact, e *shapePair, pose geom.Pose, travel geom.Vec3, margin float32,
) geom.Pose {
	a, b := n.formOf(e.shapeA), n.formOf(e.shapeB)
	ahead := travel
	if travel.Length() <= e.margin() {
		if later, ok := n.clearLater(c, e, pose, travel, margin); ok {
			n.found = n.found[:0]
			return later
		}
		ahead = geom.Vec3{}
	}
	n.found, pose = n.collider.CollideAhead(a, b, pose, ahead, margin, &c.cache, n.found[:0])
	// When one corner is stopped, the rest of the face comes down within the tick.
	if len(n.found) > 0 && n.found[0].Count < min(e.shapeA.mostPoints(), e.shapeB.mostPoints()) {
		if closing := -n.found[0].Normal.Dot(travel); closing > margin {
			n.found = n.collider.Collide(a, b, pose, margin+geom.Min(closing, e.shapeB.outer), &c.cache, n.found[:0])
		}
	}
	if !c.loaded {
		n.dropGhosts(e, pose, travel)
	}
	return pose
}

// clearLater renews the clearance of a slow shape over a mesh, and returns the pose that it is for.
// That is a little further on, so that it lasts on the way there as well as beyond.
func (n *narrowWorker) clearLater(
	c *contact, e *shapePair, pose geom.Pose, travel geom.Vec3, margin float32,
) (geom.Pose, bool) {
	const mostTicks, share = 4, 0.35 // of what the last clearance had to spare
	spare := c.cache.Clearance() - margin
	if !e.shapeA.mesh() || c.first != 0 || spare <= 0 {
		return pose, false
	}
	lead := travel.Scale(mostTicks).Limit(float32(spare * share))
	pose.Position = pose.Position.Add(lead)
	return pose, n.collider.KeepsClear(n.formOf(e.shapeA), n.formOf(e.shapeB), pose, geom.Vec3{},
		margin+lead.Length(), &c.cache)
}

// mostPoints returns how many points a shape can lie on.
func (s *shape) mostPoints() int32 {
	switch s.kind {
	case collide.Sphere:
		return 1
	case collide.Capsule:
		return 2
	default:
		return solver.MaxPoints
	}
}

// dropGhosts removes the new manifolds that only seem to be in B's way, as the edge of the next floor
// tile does until B is over it.
func (n *narrowWorker) dropGhosts(e *shapePair, pose geom.Pose, travel geom.Vec3) {
	const grazing = 1e-3 // a slope that turns nothing aside
	kept := n.found[:0]
	var solidClosing, solidGap float32 // of one that proved to be in the way
	for i := range n.found {
		m := &n.found[i]
		closing, gap := -m.Normal.Dot(travel), deepest(m).Separation
		switch {
		case closing <= gap || closing <= float32(travel.Length()*grazing):
		case solidClosing > float32(closing*faint) && float32(gap*solidClosing) >= float32(solidGap*closing):
			// B meets that one first, so a probe would find it again.
		case n.isGhost(e, pose, travel, closing, gap):
			continue
		default:
			solidClosing, solidGap = closing, gap
		}
		kept = append(kept, *m)
	}
	n.found = kept
}

// faint is the share of a manifold's closing under which what lies behind it is not in the way.
const faint = 0.1

// isGhost follows B's path a little way into a manifold, and sees if anything is still there.
func (n *narrowWorker) isGhost(e *shapePair, pose geom.Pose, travel geom.Vec3, closing, gap float32) bool {
	const (
		tries    = 3
		furthest = 2 // times the travel
	)
	depth := geom.Min(collide.Slop, float32(e.shapeB.inner*0.25))
	var fraction float32
	for try := 0; try < tries && gap > float32(-0.5*depth) && fraction < furthest; try++ {
		fraction = geom.Min(fraction+(gap+depth)/closing, furthest)
		later := geom.Pose{Position: pose.Position.AddScaled(travel, fraction), Orientation: pose.Orientation}
		var cache collide.Cache
		n.probed = n.collider.Collide(n.formOf(e.shapeA), n.formOf(e.shapeB), later,
			collide.Margin+geom.Max(gap, 0), &cache, n.probed[:0])
		faintest := float32(closing * faint)
		closing = 0
		for i := range n.probed {
			if along := -n.probed[i].Normal.Dot(travel); along > closing {
				closing, gap = along, deepest(&n.probed[i]).Separation
			}
		}
		if closing <= faintest {
			return true
		}
	}
	return false
}

func deepest(m *collide.Manifold) *collide.Point {
	best := &m.Points[0]
	for i := range m.Count {
		if p := &m.Points[i]; p.Separation < best.Separation {
			best = p
		}
	}
	return best
}

// loadCoreContact gives the solver one more contact, if the middle of a pair's smaller shape is about to
// go through the other. A shape that hits with a corner fast enough would otherwise tumble on through.
func (w *groupSolver) loadCoreContact(c *contact) {
	e := w.pairOf(c.shapeA, c.shapeB)
	if e.aIsSmaller() {
		e = w.pairOf(c.shapeB, c.shapeA)
	}
	pose, frame := e.relative()
	middle := pose.Apply(w.specOf(e.shapeB).centroid)
	hit, ok := w.rays.Ray(w.formOf(e.shapeA), middle, frame.Unrotate(e.travel()))
	if !ok {
		return
	}
	w.solver.AddContact(w.solverBody(e.shapeA.body), w.solverBody(e.shapeB.body), 1)
	to := &w.solver.Contacts[len(w.solver.Contacts)-1]
	*to = solver.Contact{}
	to.Separations[0] = middle.Sub(hit.Position).Dot(hit.Normal) - float32(e.shapeB.inner*0.9)
	to.Normal = frame.Rotate(hit.Normal)
	to.Centre = solver.Point{
		AnchorA: e.shapeA.placement(e.bodyA).Apply(hit.Position).Sub(e.bodyA.centreOffset()),
		AnchorB: e.shapeB.placement(e.bodyB).Apply(w.specOf(e.shapeB).centroid).Sub(e.bodyB.centreOffset()),
	}
}

// aIsSmaller reports whether it is shape A that could go through the other.
func (e *shapePair) aIsSmaller() bool { return !e.shapeA.mesh() && e.shapeA.outer < e.shapeB.outer }

// smallerInner returns how far that shape's middle is from its surface.
func (e *shapePair) smallerInner() float32 {
	if e.aIsSmaller() {
		return e.shapeA.inner
	}
	return e.shapeB.inner
}
