package physics

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/store"
)

// lookout is one thread's part of the narrow phase. It changes only the contacts that it
// is given and the manifolds that they have, and reports whatever more is to be done.
type lookout struct {
	state     // a view of the world's, whose lists stay where they are meanwhile
	sightings []sighting
	sighting  lanes.Work[lookout, lanes.None]

	collider      collide.Scratch
	found, probed []collide.Manifold

	reports []report
	kept    []collide.Manifold // of those
}

// sightingsAtOnce is so few that what the kernel gathered is still in the cache when the shapes are collided.
const sightingsAtOnce = 64

// sighting is a first look at a contact.
type sighting struct {
	slot    int32
	verdict verdict
	rousing bool // a touch may have to wake something

	// These are for a contact that has changed, and are in A's space.
	pose   geom.Pose
	travel geom.Vec3
	margin float32
}

type verdict uint8

const (
	steady  verdict = iota // its manifolds still serve
	changed                // they must be found afresh
	visited                // one shape is a trigger
	parted                 // the shapes are no longer near, or both are heaped
)

type report struct {
	key     pairKey
	slot    int32
	verdict verdict
	found   []collide.Manifold
}

var sightingContacts = lanes.Of((*lookout).sight)

func (l *lookout) look(world *state, contacts []int32) {
	l.state = *world
	for some := range slices.Chunk(contacts, sightingsAtOnce) {
		store.Resize(&l.sightings, len(some))
		for i, slot := range some {
			l.sightings[i].slot = slot
		}
		l.sighting.Count(0, int32(len(some)))
		l.sighting.Run(sightingContacts, l, nil)
		for i := range l.sightings {
			if s := &l.sightings[i]; s.verdict != steady || s.rousing {
				l.follow(s)
			}
		}
	}
}

func (l *lookout) sight(_ *lanes.None, i int32) {
	s := &l.sightings[i]
	c := &l.contacts.Items[s.slot]
	e := l.encounterOf(c.shapeA, c.shapeB)
	travel, swing := e.travel(), e.shapeA.swing(e.bodyA)+e.shapeB.swing(e.bodyB)
	s.verdict = steady
	s.rousing = e.bodyA.rouses() || e.bodyB.rouses()
	s.margin = e.margin() + swing
	switch {
	case !e.shapeA.padded.Overlaps(e.shapeB.padded) || e.shapeA.heaped && e.shapeB.heaped:
		s.verdict = parted
	case e.shapeA.trigger || e.shapeB.trigger:
		s.verdict = visited
	case c.first != 0 || swept(e.shapeB.bounds, travel).Pad(s.margin).Overlaps(e.shapeA.bounds):
		pose, frame := e.relative()
		if c.drift(pose, e.shapeB.outer)+travel.Length()+swing >= l.tolerance(c, &e) {
			s.verdict = changed
			s.pose = pose
			s.travel = frame.Unrotate(travel)
		}
	}
}

// drift bounds how far any point of B has moved in A's space since the manifolds were found.
func (c *contact) drift(pose geom.Pose, radius float32) float32 {
	if c.reference.Orientation == (geom.Quat{}) {
		return maxDistance
	}
	halfSine := pose.Orientation.Mul(c.reference.Orientation.Inverse()).Vector().Length()
	return pose.Position.Distance(c.reference.Position) + float32(2*halfSine*radius)
}

// tolerance returns the drift up to which a contact's manifolds are kept, as in Jolt and Box3D.
func (l *lookout) tolerance(c *contact, e *encounter) float32 {
	switch {
	case c.first == 0:
		return float32(e.margin() * 0.5)
	case e.shapeA.kind == collide.Sphere || e.shapeB.kind == collide.Sphere:
		return 0 // A kept point would stop it rolling, and a new one is cheap.
	case l.manifolds.Items[c.first].count > 2: // Face lies on face.
		return geom.Min(collide.Slop, float32(e.shapeB.inner*0.05))
	}
	return geom.Min(collide.Slop/5, float32(e.shapeB.inner*0.01))
}

// follow finds a contact's manifolds if it has changed, and reports it unless that is all.
func (l *lookout) follow(s *sighting) {
	c := l.contacts.At(s.slot)
	r := report{key: c.key(), slot: s.slot, verdict: s.verdict}
	if s.verdict == changed {
		e := l.encounterOf(c.shapeA, c.shapeB)
		c.reference = l.lookAhead(c, &e, s.pose, s.travel, s.margin)
		switch {
		case len(l.found) == 0 && c.first == 0:
			r.verdict = steady
		case len(l.found) == 1 && l.hasOneManifold(c): // The usual case keeps its slot.
			*l.manifolds.At(c.first) = l.succeed(c, &l.found[0])
			r.verdict = steady
		default:
			l.kept = append(l.kept, l.found...)
			r.found = l.kept[len(l.kept)-len(l.found):]
		}
	}
	if r.verdict != steady || s.rousing && c.first != 0 {
		l.reports = append(l.reports, r)
	}
}
