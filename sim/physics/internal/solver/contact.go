package solver

import "tumbledown/sim/geom"

// MaxPoints is how many points a contact can have.
const MaxPoints = 4

// Contact is a manifold between two bodies, in the world's axes.
type Contact struct {
	A, B     int32
	Normal   geom.Vec3 // from A to B
	Friction float32
	Points   []Point
	Grip     Grip    // in and out
	Impulse  float32 // out: along the normal, over the whole tick
}

// Point is where two bodies touch, or may do within the tick.
type Point struct {
	AnchorA, AnchorB geom.Vec3 // from each centre of mass
	Separation       float32   // in and out
	Impulse          float32   // in and out: the warm start
	Rebound          float32   // the speed at which the bodies part if this point is pushed on
}

// Grip is the warm start of a contact's friction.
type Grip struct {
	Slide geom.Vec3
	Twist float32
}

// AddContact adds a contact of 1 to MaxPoints points, all zero, to be filled in before the next is added.
// Points lie end to end, since most contacts have few. If their list moves as it grows, earlier contacts keep the old one.
func (s *Solver) AddContact(points int32) *Contact {
	start := len(s.points)
	for range points {
		s.points = append(s.points, Point{})
	}
	s.Contacts = append(s.Contacts, Contact{Points: s.points[start:]})
	return &s.Contacts[len(s.Contacts)-1]
}

// assignLanes colours the contacts and deals each colour out to batches.
func (s *Solver) assignLanes() {
	s.colouring.reset(len(s.Bodies))
	for i := range s.Contacts {
		c := &s.Contacts[i]
		s.colouring.add(s.Bodies, c.A, c.B, int32(len(c.Points)))
	}
	resize(&s.batches, len(s.Contacts)/width+colours+s.colouring.overflowed())
	resize(&s.places, len(s.Contacts))
	count, last := 0, overflow
	for _, i := range s.colouring.sorted() {
		colour := s.colouring.colour(i)
		if colour != last || colour == overflow || s.batches[count-1].lanes == width {
			k := &s.batches[count]
			k.lanes, k.bouncy, k.has = 0, false, [MaxPoints]mask{}
			count, last = count+1, colour
		}
		k := &s.batches[count-1]
		s.places[i] = uint32((count-1)*width + k.lanes)
		k.lanes, k.depth = k.lanes+1, s.colouring.points(i) // A later lane has no fewer points.
	}
	s.batches = s.batches[:count]
}

// shareOutRows gives each batch its points and its friction.
func (s *Solver) shareOutRows() {
	points := 0
	for i := range s.batches {
		points += s.batches[i].depth
	}
	resize(&s.widePoints, points)
	resize(&s.wideFrictions, len(s.batches))
	rest := s.widePoints
	for i := range s.batches {
		k := &s.batches[i]
		k.points, rest, k.wideFriction = rest[:k.depth], rest[k.depth:], &s.wideFrictions[i]
	}
}

// laneOf returns where a contact is solved.
func (s *Solver) laneOf(contact int) (*batch, int) {
	return &s.batches[s.places[contact]/width], int(s.places[contact] % width)
}

func (s *Solver) prepareContacts() {
	s.assignLanes()
	s.shareOutRows()
	for i := range s.Contacts {
		s.pack(i)
	}

	// Take the warm start back, so that the first substep finds it just as the later ones do.
	for i := range s.Bodies {
		b, m := &s.Bodies[i], &s.motions[i]
		start := b.free
		b.free = velocity{start.linear.Sub(m.linear.Sub(start.linear)), start.angular.Sub(m.angular.Sub(start.angular))}
		m.velocity = start
	}
}

// pack puts a contact in its lane and applies its warm start.
func (s *Solver) pack(index int) {
	c := &s.Contacts[index]
	k, i := s.laneOf(index)
	if i == 0 {
		s.fetchAll(k)
	}
	a, b := &s.Bodies[c.A], &s.Bodies[c.B]
	soft := s.contact
	if a.InverseMass == 0 || b.InverseMass == 0 {
		soft = s.ground
	}
	k.a[i], k.b[i], k.count[i] = c.A, c.B, int32(len(c.Points))
	k.inverseMassA[i], k.inverseMassB[i] = a.InverseMass, b.InverseMass
	k.bias[i], k.keep[i], k.friction[i] = soft.bias, soft.keep, c.Friction
	k.normal.set(i, c.Normal)

	centreA, centreB := c.centre()
	share := 1 / s.substeps
	for j := range c.Points {
		from, p := &c.Points[j], &k.points[j]
		p.mass[i] = inverse(p.set(i, a, b, from.AnchorA.Cross(c.Normal), from.AnchorB.Cross(c.Normal)))
		p.start[i], p.separation[i] = from.Separation, from.Separation
		p.impulse[i], p.total[i], p.rebound[i] = float32(from.Impulse*share), 0, from.Rebound
		p.radius[i] = geom.Max(from.AnchorB.Sub(centreB).Reject(c.Normal).Length(), patchRadius)
		k.has[j] |= 1 << i
		k.bouncy = k.bouncy || from.Rebound > 0
	}
	k.packFriction(i, a, b, centreA, centreB)
	for j := range k.tangents {
		t := &k.tangents[j]
		t.impulse[i] = float32(c.Grip.Slide.Dot(t.direction.at(i)) * share)
	}
	k.twist.impulse[i] = float32(c.Grip.Twist * share)
	k.warmStart(i, s.motions)
}

func (s *Solver) finishContacts() {
	for index := range s.Contacts {
		c := &s.Contacts[index]
		k, i := s.laneOf(index)
		c.Impulse = 0
		for j := range c.Points {
			p, to := &k.points[j], &c.Points[j]
			to.Impulse, to.Separation = float32(p.impulse[i]*s.substeps), p.separation[i]
			c.Impulse += p.total[i]
		}
		u, v := &k.tangents[0], &k.tangents[1]
		slide := u.direction.at(i).Scale(u.impulse[i]).AddScaled(v.direction.at(i), v.impulse[i])
		c.Grip = Grip{slide.Scale(s.substeps), float32(k.twist.impulse[i] * s.substeps)}
	}
}
