package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

var (
	prepareContactKernel = lanes.Of((*Solver).prepareContact)
	finishContactKernel  = lanes.Of((*Solver).finishContact)
)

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
	c, l := &s.Contacts[i], &s.links[i]
	a, b := &s.motions[l.a], &s.motions[l.b]
	k.a = l.a
	k.b = l.b
	k.normal = c.Normal
	k.u = c.Normal.Perpendicular()
	k.anchorA = c.Centre.AnchorA
	k.anchorB = c.Centre.AnchorB
	k.inverseMassA = a.inverseMass
	k.inverseMassB = b.inverseMass
	k.hasExtra = c.extra != 0
	k.patch = l.points > 1 || k.hasExtra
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
		bearing = s.preparePatch(k, c, l.points, &m)
	}
	k.apply(a, b, bearing, k.friction.impulse)
}

// preparePatch sets up what only a patch has, and returns the bearing impulse of its warm start.
func (s *Solver) preparePatch(k *contactRows, c *Contact, points int32, m *mobility) (bearing geom.Vec3) {
	turn, byNormal := m.turnByTurn.matrix(), m.turnByPush.Z
	k.response = symmetric{
		diagonal: geom.V(turn.X.X, turn.Y.Y, m.moveByPush.diagonal.Z), off: geom.V(byNormal.Y, byNormal.X, turn.X.Y),
	}
	k.tilting = tilting{
		u: geom.V(m.turnByPush.X.X, m.turnByPush.Y.X, turn.X.Z),
		v: geom.V(m.turnByPush.X.Y, m.turnByPush.Y.Y, turn.Y.Z),
	}
	for j := range k.points {
		p := pointRow{
			armU: c.arms[j].u, armV: c.arms[j].v, start: c.Separations[j],
			impulse: float32(c.Impulses[j] * (1 / s.substeps)),
		}
		mass := inverse(p.share(k.responseTo(&p)))
		if int32(j) < points {
			p.mass = mass
		}
		k.points[j] = p
		bearing = bearing.Add(p.push(p.impulse))
	}
	if k.hasExtra {
		extra := &s.extras[c.extra]
		k.rebounds = extra.Rebounds
		k.prepareSurface(&extra.Surface)
	}
	return bearing
}

// finishContact writes back what the tick made of a contact.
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
