package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// MaxPoints is how many points a contact can have.
const MaxPoints = 4

// Contact is a manifold between two bodies, in the world's axes. It fills two cache lines, and a solve writes the
// first.
type Contact struct {
	FrictionImpulse FrictionImpulse    // in and out
	Impulses        [MaxPoints]float32 // in and out: each point's warm start, and 0 past the last
	Separations     [MaxPoints]float32 // in and out
	Impulse         float32            // out: along the normal, over the whole tick
	Normal          geom.Vec3          // from A to B

	Centre   Point // where friction acts
	Friction float32
	extra    int32 // in the solver's list, or 0
	arms     [MaxPoints]arm
}

// link is a contact's bodies, and how many points it has.
type link struct{ a, b, points, _ int32 }

// Point is where two bodies touch, or may do within the tick.
type Point struct {
	AnchorA, AnchorB geom.Vec3 // from each centre of mass
}

// arm is how fast a point parts as its contact turns about each tangent.
type arm struct{ u, v float32 }

// SetPoints gives a contact its centre and its points. It must have its normal and their separations.
func (c *Contact) SetPoints(points []Point) {
	c.Centre = points[0]
	c.arms = [MaxPoints]arm{}
	if len(points) == 1 {
		return
	}
	c.Centre = c.centreOf(points)
	u := c.Normal.Perpendicular()
	v := c.Normal.Cross(u)
	for j := range points {
		offset := points[j].AnchorB.Sub(c.Centre.AnchorB)
		c.arms[j] = arm{v.Dot(offset), -u.Dot(offset)}
	}
}

// ClosingBySpin returns how much faster than the centre any point closes, given B's spin against A.
func (c *Contact) ClosingBySpin(spin geom.Vec3) (most float32) {
	u := c.Normal.Perpendicular()
	aboutU, aboutV := u.Dot(spin), c.Normal.Cross(u).Dot(spin)
	for j := range c.arms {
		most = geom.Max(most, -(float32(c.arms[j].u*aboutU) + float32(c.arms[j].v*aboutV)))
	}
	return most
}

// Point returns one of a contact's points, moved along the normal to the level of its centre.
func (c *Contact) Point(j int) Point {
	u := c.Normal.Perpendicular()
	offset := c.Normal.Cross(u).Scale(c.arms[j].u).AddScaled(u, -c.arms[j].v)
	return Point{c.Centre.AnchorA.Add(offset), c.Centre.AnchorB.Add(offset)}
}

// FrictionImpulse is the warm start of a contact's friction.
type FrictionImpulse struct {
	Slide geom.Vec3
	Twist float32
}

// Extra is what few contacts have.
type Extra struct {
	Surface
	Rebounds [MaxPoints]float32 // the speed at which the bodies part if each point is pushed on
}

// Surface is how a contact conveys, and resists rolling.
type Surface struct {
	Velocity geom.Vec3 // of B's surface over A's, beside their bodies' own: a conveyor's
	Rolling  float32   // metres: the torque against rolling, for each newton along the normal
}

// AddContact makes room for a contact of some points between two bodies, for the caller to fill in.
func (s *Solver) AddContact(a, b, points int32) {
	store.AppendStale(&s.Contacts)
	l := store.AppendStale(&s.links)
	l.a = a
	l.b = b
	l.points = points
}

// AddExtra adds to a contact that has been filled in.
func (s *Solver) AddExtra(contact int32, extra *Extra) {
	s.Contacts[contact].extra = int32(len(s.extras))
	s.extras = append(s.extras, *extra)
	s.bouncy = s.bouncy || extra.Rebounds != [MaxPoints]float32{}
}

// BatchContacts colours the contacts, unless it has done since the last was added. Solve calls it, but the
// caller may do so sooner, while other threads fill the contacts in.
//
// Each colour is sorted by its bodies' regions, so a thread mostly has those of its part in its cache.
func (s *Solver) BatchContacts(threads int) {
	if s.batched == len(s.links) {
		return
	}
	s.batched = len(s.links)
	c := &s.contactColours
	c.reset(s.dynamic, len(s.links), threads*MaxPoints)
	regionScale := int64(threads) << 32 / int64(1+s.dynamic)
	for i := range s.links {
		l := &s.links[i]
		region := int32(int64(max(c.pushable(l.a), c.pushable(l.b))) * regionScale >> 32)
		c.add(int32(i), l.a, l.b, region*MaxPoints+l.points-1)
	}
	s.contactWork.Clear()
	s.contactWork.Prefetch = s.outgrowsCache()
	c.eachStage(func(contacts []int32) { s.contactWork.AddStage(contacts) })
}
