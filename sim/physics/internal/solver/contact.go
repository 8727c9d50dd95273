package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/store"
)

// MaxPoints is how many points a contact can have.
const MaxPoints = 4

// Contact is a manifold between two bodies, in the world's axes.
type Contact struct {
	FrictionImpulse FrictionImpulse    // in and out
	Impulses        [MaxPoints]float32 // in and out: each point's warm start
	Separations     [MaxPoints]float32 // in and out
	Impulse         float32            // out: along the normal, over the whole tick
	Normal          geom.Vec3          // from A to B
	A, B, Count     int32
	Friction        float32
	Surface         Surface
	Points          [MaxPoints]Point // last, since most go unused
}

// Point is where two bodies touch, or may do within the tick.
type Point struct {
	AnchorA, AnchorB geom.Vec3 // from each centre of mass
	Rebound          float32   // the speed at which the bodies part if this point is pushed on
	_                float32
}

// FrictionImpulse is the warm start of a contact's friction.
type FrictionImpulse struct {
	Slide geom.Vec3
	Twist float32
}

// Surface is what few contacts have.
type Surface struct {
	Velocity geom.Vec3 // of B's surface over A's, beside their bodies' own: a conveyor's
	Rolling  float32   // metres: the torque against rolling, for each newton along the normal
}

var (
	prepareContactKernel = lanes.Of((*Solver).prepareContact)
	finishContactKernel  = lanes.Of((*Solver).finishContact)
)

// AddContact makes room for a contact of some points between two bodies, for the caller to fill in.
func (s *Solver) AddContact(a, b, points int32) {
	store.AppendStale(&s.Contacts)
	// Each colour is sorted by its bodies' regions, so the thread that is dealt a part of it mostly has them in its
	// cache.
	region := int32(int64(max(s.contactColours.pushable(a), s.contactColours.pushable(b))) * s.regionScale >> 32)
	s.contactColours.add(a, b, region*MaxPoints+points-1)
}

func (s *Solver) batchContacts() {
	s.contactWork.Clear()
	s.contactColours.eachStage(func(contacts []int32) { s.contactWork.AddStage(contacts) })
}

// mobility is how bodies answer an impulse at a contact's centre, in its axes.
type mobility struct {
	turnByTurn symmetric
	turnByPush geom.Mat3 // the spin for a push along each axis
	moveByPush symmetric
}

// addBody takes in one of the contact's bodies.
func (m *mobility) addBody(k *contactRows, tensor *symmetric, inverseMass float32, anchor geom.Vec3) {
	r := k.inAxes(anchor)
	t := symmetricOf(&geom.Mat3{
		X: k.inAxes(tensor.times(k.u)), Y: k.inAxes(tensor.times(k.v())), Z: k.inAxes(tensor.times(k.normal)),
	})
	turn, move := t.leverage(r)
	move.diagonal = move.diagonal.Add(geom.V(inverseMass, inverseMass, inverseMass))
	m.turnByTurn = m.turnByTurn.add(t)
	m.moveByPush = m.moveByPush.add(move)
	m.turnByPush = geom.Mat3{
		X: m.turnByPush.X.Add(turn.X), Y: m.turnByPush.Y.Add(turn.Y), Z: m.turnByPush.Z.Add(turn.Z),
	}
}

// prepareContact makes a contact linear, and applies the impulses that it had last tick.
func (s *Solver) prepareContact(k *contactRows, i int32) {
	c := &s.Contacts[i]
	a, b := &s.motions[c.A], &s.motions[c.B]
	k.a = c.A
	k.b = c.B
	k.normal = c.Normal
	k.u = c.Normal.Perpendicular()
	k.anchorA, k.anchorB = c.centre()
	k.inverseMassA = a.inverseMass
	k.inverseMassB = b.inverseMass
	k.hasSurface = c.Surface != Surface{}
	k.patch = c.Count > 1 || k.hasSurface || c.Points[0].Rebound != 0
	k.moved = geom.Vec3{}

	var m mobility
	m.addBody(k, &a.startTensor, a.inverseMass, k.anchorA)
	m.addBody(k, &b.startTensor, b.inverseMass, k.anchorB)
	share := 1 / s.substeps
	k.prepareFriction(c, &m, share)
	k.points[0] = pointRow{
		mass: inverse(m.moveByPush.diagonal.Z), impulse: float32(c.Impulses[0] * share), start: c.Separations[0],
	}
	bearing := geom.Vec3{Z: k.points[0].impulse}
	if k.patch {
		bearing = s.preparePatch(k, c, &m)
	}
	k.apply(a, b, bearing, k.friction.impulse)
}

// preparePatch sets up what only a patch has, and returns the bearing impulse of its warm start.
func (s *Solver) preparePatch(k *contactRows, c *Contact, m *mobility) (bearing geom.Vec3) {
	turn, byNormal := m.turnByTurn.matrix(), m.turnByPush.Z
	k.response = symmetric{
		diagonal: geom.V(turn.X.X, turn.Y.Y, m.moveByPush.diagonal.Z), off: geom.V(byNormal.Y, byNormal.X, turn.X.Y),
	}
	k.tilting = tilting{
		u: geom.V(m.turnByPush.X.X, m.turnByPush.Y.X, turn.X.Z),
		v: geom.V(m.turnByPush.X.Y, m.turnByPush.Y.Y, turn.Y.Z),
	}
	for j := range k.points {
		var p pointRow
		var rebound float32
		if int32(j) < c.Count {
			offset := c.Points[j].AnchorB.Sub(k.anchorB)
			p.armU = k.v().Dot(offset)
			p.armV = -k.u.Dot(offset)
			p.mass = inverse(p.share(k.responseTo(&p)))
			p.impulse = float32(c.Impulses[j] * (1 / s.substeps))
			p.start = c.Separations[j]
			rebound = c.Points[j].Rebound
		}
		k.points[j] = p
		k.rebounds[j] = rebound
		bearing = bearing.Add(p.push(p.impulse))
	}
	if k.hasSurface {
		k.prepareSurface(&c.Surface)
	}
	return bearing
}

func (s *Solver) finishContact(k *contactRows, i int32) {
	c := &s.Contacts[i]
	c.Impulse = 0
	c.Impulses = [MaxPoints]float32{}
	c.Separations = [MaxPoints]float32{}
	var last float32
	for j := range k.used() {
		p := &k.points[j]
		c.Impulse += p.total
		last += p.impulse
	}
	// An impact in the last substep is no steady load, and must not be given again in each of the next tick's.
	const mostRise = 1.25 // times the mean of this tick
	rate := s.substeps
	if most := float32(c.Impulse * mostRise); float32(last*rate) > most {
		rate = most / last
	}
	for j := range k.used() {
		p := &k.points[j]
		c.Impulses[j] = float32(p.impulse * rate)
		c.Separations[j] = p.start + p.share(k.moved)
	}
	sliding := k.friction.impulse.Scale(rate)
	c.FrictionImpulse = FrictionImpulse{k.u.Scale(sliding.X).AddScaled(k.v(), sliding.Y), sliding.Z}
}
