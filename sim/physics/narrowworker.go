package physics

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/store"
)

// narrowWorker is one thread's part of the narrow phase. It changes only the contacts that it
// is given and the manifolds that they have, and lists whatever more is to be done.
type narrowWorker struct {
	state    // a view of the world's, whose lists stay where they are meanwhile
	checks   []contactCheck
	checking lanes.Work[narrowWorker, contactSlots]

	collider      collide.Scratch
	found, probed []collide.Manifold

	changes []contactChange
	kept    []collide.Manifold // of those
}

// checksAtOnce is so few that what the kernel gathered is still in the cache when the shapes are collided.
const checksAtOnce = 64

// contactCheck is the cheap test of whether a contact's shapes must be collided.
type contactCheck struct {
	slot    int32
	status  contactStatus
	mayWake bool // a touch may have to wake something

	// These are for a contact that has changed, and are in A's space.
	pose   geom.Pose
	travel geom.Vec3
	margin float32
}

type contactStatus uint8

const (
	unchanged contactStatus = iota // its manifolds still serve
	changed                        // they must be found afresh
	sensing                        // one shape is a trigger
	disjoint                       // the shapes are no longer near, or both are heaped
)

// contactChange is what the world must do for a contact once the threads are done.
type contactChange struct {
	key     pairKey
	slot    int32
	status  contactStatus
	mayWake bool
	found   []collide.Manifold
}

var (
	locateCheckKernel = lanes.Of((*narrowWorker).locateCheck)
	classifyKernel    = lanes.Of((*narrowWorker).classify)
)

func (n *narrowWorker) update(world *state, contacts []int32) {
	n.state = *world
	n.checking.Prefetch = n.outgrowsCache()
	for some := range slices.Chunk(contacts, slotsAtOnce*lanes.Width) {
		store.Resize(&n.checks, len(some))
		for i, slot := range some {
			n.checks[i].slot = slot
		}
		n.checking.Count(0, int32(len(some)))
		n.checking.Run(n, nil, locateCheckKernel)
		for from := 0; from < len(some); from += checksAtOnce {
			n.check(from, min(from+checksAtOnce, len(some)))
		}
	}
}

func (n *narrowWorker) check(from, to int) {
	n.checking.RunBatches(from/lanes.Width, (to+lanes.Width-1)/lanes.Width, n, classifyKernel)
	for i := from; i < to; i++ {
		if s := &n.checks[i]; s.status != unchanged || s.mayWake {
			n.collideContact(s)
		}
	}
}

func (n *narrowWorker) locateCheck(at *contactSlots, i int32) { *at = n.slotsOf(n.checks[i].slot) }

func (n *narrowWorker) classify(at *contactSlots, i int32) {
	s := &n.checks[i]
	c := &n.contacts.Items[at.contact]
	e := n.pairAt(at)
	specB := n.specOf(e.shapeB)
	travel, spinReach := e.course(specB)
	s.status = unchanged
	s.mayWake = e.bodyA.mayWake() || e.bodyB.mayWake()
	s.margin = e.margin() + spinReach
	switch {
	case !e.shapeA.padded.Overlaps(e.shapeB.padded) || e.shapeA.heaped && e.shapeB.heaped:
		s.status = disjoint
	case e.shapeA.trigger || e.shapeB.trigger:
		s.status = sensing
	case c.first != 0 || swept(e.shapeB.bounds, travel).Pad(s.margin).Overlaps(e.shapeA.bounds):
		pose, frame := e.relative()
		tolerance := n.tolerance(c, &n.manifolds.Items[at.manifold], &e)
		if c.drift(pose, &e, specB)+travel.Length()+spinReach >= tolerance {
			s.status = changed
			s.pose = pose
			s.travel = frame.Unrotate(travel)
		}
	}
}

// drift bounds how far any point of B has moved in A's space since the manifolds were found.
func (c *contact) drift(pose geom.Pose, e *shapePair, spec *shapeSpec) float32 {
	if c.reference.Orientation == (geom.Quat{}) {
		return maxDistance
	}
	shift := pose.Position.Sub(c.reference.Position)
	if spec.centroid != (geom.Vec3{}) {
		shift = shift.Add(pose.Orientation.Rotate(spec.centroid).Sub(c.reference.Orientation.Rotate(spec.centroid)))
	}
	turn := c.reference.Orientation.Inverse().Mul(pose.Orientation).Vector() // by the sine of half its angle
	radii := spec.girths
	if e.solidOnMesh() { // What matters there is how far its surface has come forward.
		radii = spec.turnRadii
	}
	return shift.Length() + float32(2*geom.Min(float32(turn.Length()*e.shapeB.outer), turn.Abs().Dot(radii)))
}

func (e *shapePair) solidOnMesh() bool { return e.shapeA.mesh() && e.shapeB.kind == collide.Convex }

// tolerance returns the drift up to which a contact's manifolds are kept, as in Jolt and Box3D.
// Nothing that they leave out can touch meanwhile.
func (n *narrowWorker) tolerance(c *contact, first *manifold, e *shapePair) float32 {
	margin, clearance := e.margin(), geom.Max(c.cache.Clearance(), 0)
	var stale float32 // how far out of place a point may be when it bears
	switch inner := e.shapeB.inner; {
	case c.first == 0:
		return geom.Max(float32(margin*0.5), clearance-float32(margin*0.5))
	case e.shapeA.kind == collide.Sphere || e.shapeB.kind == collide.Sphere:
		// A kept point would stop it rolling, and a new one is cheap.
	case e.solidOnMesh() && c.loaded: // New ones are dear, and these are no ghosts.
		stale = float32(inner * 0.05)
	case first.count > 2: // Face lies on face.
		stale = geom.Min(collide.Slop, float32(inner*0.05))
	default:
		stale = geom.Min(collide.Slop/5, float32(inner*0.01))
	}
	return geom.Min(clearance+stale, margin)
}

// collideContact finds a contact's manifolds if it has changed, and lists a change unless that is all.
func (n *narrowWorker) collideContact(s *contactCheck) {
	c := n.contacts.At(s.slot)
	r := contactChange{key: c.key(), slot: s.slot, status: s.status, mayWake: s.mayWake}
	if s.status == changed {
		e := n.pairOf(c.shapeA, c.shapeB)
		c.reference = n.findManifolds(c, &e, s.pose, s.travel, s.margin)
		switch {
		case len(n.found) == 0 && c.first == 0:
			r.status = unchanged
		case n.replaceManifold(c, n.found):
			r.status = unchanged
		default:
			n.kept = append(n.kept, n.found...)
			r.found = n.kept[len(n.kept)-len(n.found):]
		}
	}
	if r.status != unchanged || s.mayWake && (c.first != 0 || n.dormant(s.slot)) {
		n.changes = append(n.changes, r)
	}
}
