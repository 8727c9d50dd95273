package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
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
	Points          [MaxPoints]Point
	Surface         Surface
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

// contactRows is a contact made linear about its bodies' poses as the tick begins.
type contactRows struct {
	a, b, count                int32
	inverseMassA, inverseMassB float32
	soft                       softness
	normal                     geom.Vec3
	friction                   friction
	points                     [MaxPoints]pointRow
	rolling                    rolling
}

// contactRow is the Jacobian of a constraint along one direction d at anchors r.
type contactRow struct {
	armA, armB    geom.Vec3 // r × d
	turnA, turnB  geom.Vec3 // I⁻¹·(r × d)
	mass, impulse float32
}

type pointRow struct {
	contactRow
	start, separation float32 // when the tick began, and now
	radius            float32 // from the centre of friction
	total             float32 // impulse over the substeps so far
	rebound           float32
}

// set fills in the Jacobian and returns its inverse mass.
func (l *contactRow) set(a, b *inertia, armA, armB geom.Vec3) float32 {
	l.armA = armA
	l.armB = armB
	l.turnA = a.turnedBy(armA)
	l.turnB = b.turnedBy(armB)
	return a.inverseMass + b.inverseMass + armA.Dot(l.turnA) + armB.Dot(l.turnB)
}

// spins are those of a contact's two bodies.
type spins struct{ a, b geom.Vec3 }

// speed returns how fast spin parts the bodies along the row.
func (l *contactRow) speed(w *spins) float32 { return l.armB.Dot(w.b) - l.armA.Dot(w.a) }

func (w *spins) add(turnA, turnB geom.Vec3, impulse float32) {
	w.a, w.b = w.a.AddScaled(turnA, -impulse), w.b.AddScaled(turnB, impulse)
}

// apply gives the bodies a linear impulse and their new spins. Fixed bodies are shared, and so never changed.
func (k *contactRows) apply(a, b *motion, impulse geom.Vec3, w *spins) {
	if k.inverseMassA != 0 {
		a.linear = a.linear.AddScaled(impulse, -k.inverseMassA)
		a.angular = w.a
	}
	if k.inverseMassB != 0 {
		b.linear = b.linear.AddScaled(impulse, k.inverseMassB)
		b.angular = w.b
	}
}

var (
	prepareContactKernel = lanes.Of((*Solver).prepareContact)
	finishContactKernel  = lanes.Of((*Solver).finishContact)
)

func (s *Solver) batchContacts() {
	s.colouring.reset(len(s.Bodies))
	for i := range s.Contacts {
		c := &s.Contacts[i]
		s.colouring.add(s.Bodies, c.A, c.B, c.Count-1)
	}
	s.contactWork.Clear()
	s.colouring.eachStage(func(contacts []int32) { s.contactWork.AddStage(contacts) })
}

// prepareContact makes a contact linear, and applies the impulses that it had last tick.
func (s *Solver) prepareContact(k *contactRows, i int32) {
	c := &s.Contacts[i]
	a := &s.inertias[c.A]
	b := &s.inertias[c.B]
	motionA := &s.motions[c.A]
	motionB := &s.motions[c.B]
	soft := s.contact
	if a.inverseMass == 0 || b.inverseMass == 0 {
		soft = s.ground
	}
	k.a = c.A
	k.b = c.B
	k.count = c.Count
	k.soft = soft
	k.normal = c.Normal
	k.inverseMassA = a.inverseMass
	k.inverseMassB = b.inverseMass

	centreA, centreB := c.centre()
	share, w := 1/s.substeps, spins{motionA.angular, motionB.angular}
	k.friction.prepare(c, a, b, centreA, centreB, share)
	impulse := k.friction.warmStart(&w)
	k.rolling.prepare(c, a, b, &k.friction)
	var sum float32
	for j := range c.Points[:c.Count] {
		from, p := &c.Points[j], &k.points[j]
		p.mass = inverse(p.set(a, b, from.AnchorA.Cross(c.Normal), from.AnchorB.Cross(c.Normal)))
		p.start = c.Separations[j]
		p.separation = c.Separations[j]
		p.impulse = float32(c.Impulses[j] * share)
		p.total = 0
		p.rebound = from.Rebound
		p.radius = geom.Max(from.AnchorB.Sub(centreB).Reject(c.Normal).Length(), patchRadius)
		w.add(p.turnA, p.turnB, p.impulse)
		sum += p.impulse
	}
	k.apply(motionA, motionB, impulse.AddScaled(c.Normal, sum), &w)
}

func (s *Solver) finishContact(k *contactRows, i int32) {
	c := &s.Contacts[i]
	c.Impulse = 0
	c.Impulses = [MaxPoints]float32{}
	c.Separations = [MaxPoints]float32{}
	var last float32
	for j := range k.points[:k.count] {
		c.Impulse += k.points[j].total
		last += k.points[j].impulse
	}
	// An impact in the last substep is no steady load, and must not be given again in each of the next tick's.
	const mostRise = 1.25 // times the mean of this tick
	rate := s.substeps
	if most := float32(c.Impulse * mostRise); float32(last*rate) > most {
		rate = most / last
	}
	for j := range k.points[:k.count] {
		c.Impulses[j] = float32(k.points[j].impulse * rate)
		c.Separations[j] = k.points[j].separation
	}
	c.FrictionImpulse = FrictionImpulse{k.friction.slide().Scale(rate), float32(k.friction.twist.impulse * rate)}
}
