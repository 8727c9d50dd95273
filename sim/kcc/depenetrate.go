package kcc

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// advance moves the capsule by at most maxStep, and then out of what it is in.
//
// When it cannot be free of everything, loose bodies give way first, and then moving ones. The
// level never does, and no push is longer than maxStep, so nothing squeezes it through a wall.
func (m *Move) advance(way geom.Vec3) {
	from := m.position
	m.position = from.Add(way)
	rounds := [...]physics.Motion{
		physics.Dynamic, physics.Dynamic, physics.Dynamic, physics.Kinematic, physics.Kinematic, physics.Kinematic,
		physics.Static, physics.Static, physics.Static, physics.Static,
	}
	for round, loosest := range rounds {
		m.findContacts()
		if round == 0 {
			m.struck = append(m.struck[:0], m.contacts...)
		}
		push, found := m.depenetration(loosest, round == 0 && way.Y <= m.lift(way))
		if !found {
			break
		}
		push = push.Limit(m.maxStep)
		m.position = m.position.Add(push)
		if push.LengthSq() <= skin*skin { // That is too short to reach anything new.
			for i := range m.contacts {
				m.contacts[i].depth -= m.contacts[i].Normal.Dot(push)
			}
			return
		}
	}
	m.findContacts()
	if m.deepest() > skin { // There is no room here: it stays where it was, unless that is worse.
		here, depth := m.position, m.deepest()
		m.position = from
		m.findContacts()
		if m.deepest() > depth {
			m.position = here
			m.findContacts()
		}
	}
}

// lift returns how far a step may rise and still be meant to stay on the ground.
func (m *Move) lift(way geom.Vec3) float32 {
	if !m.grounded {
		return 0
	}
	return climb(way, m.ground.Normal) + m.tolerance()
}

// deepest returns how far the capsule is in the level.
func (m *Move) deepest() (depth float32) {
	for _, c := range m.contacts {
		if c.motion == physics.Static {
			depth = geom.Max(depth, c.depth)
		}
	}
	return depth
}

// tolerance is the depth that is left alone. It grows where float32 is coarse.
func (m *Move) tolerance() float32 {
	at := m.position.Abs()
	return 1e-4 + float32((at.X+at.Y+at.Z)*2e-7)
}

// depenetration returns the push that frees the capsule from its contacts with bodies no looser than the given.
//
// Ground pushes straight up, so that nothing creeps down a slope; with clings set, ground that it just
// misses draws it down too. A steep slope pushes level, so that it cannot be climbed.
func (m *Move) depenetration(loosest physics.Motion, clings bool) (push geom.Vec3, found bool) {
	for ; ; loosest-- {
		lift := geom.Up(m.groundLift(loosest, clings))
		for _, upright := range [...]bool{true, false} {
			m.planes = m.planes[:0]
			for _, c := range m.contacts {
				if p := (plane{c.Normal, c.depth - c.Normal.Dot(lift)}); c.motion <= loosest {
					if upright && c.Normal.Y > 0 && !m.Walkable(c.Normal) {
						p = p.upright()
					}
					m.planes = append(m.planes, p)
				}
			}
			// Surfaces that are nearly parallel would shoot it far away.
			push, found = solvePlanes(m.planes, m.tolerance())
			if found && push.Length() <= float32(4*m.maxStep)+m.deepest() {
				return push.Add(lift), true
			}
		}
		if loosest == physics.Static {
			return geom.Vec3{}, false
		}
	}
}

func (m *Move) groundLift(loosest physics.Motion, clings bool) (lift float32) {
	found := !clings
	for _, c := range m.contacts {
		if c.motion <= loosest && m.Walkable(c.Normal) && (!found || c.depth/c.Normal.Y > lift) {
			lift, found = c.depth/c.Normal.Y, true
		}
	}
	if geom.Abs(lift) <= m.tolerance() {
		return 0
	}
	return lift
}

// plane is the constraint that normal·v is at least depth.
type plane struct {
	normal geom.Vec3
	depth  float32
}

// upright returns the wall that a level push would meet as it does p.
func (p plane) upright() plane {
	across := p.normal.Flat().Length()
	return plane{p.normal.Flat().Scale(1 / across), p.depth / across}
}

func (p plane) violation(v geom.Vec3) float32 { return p.depth - p.normal.Dot(v) }

// solvePlanes returns the shortest vector that meets every plane's constraint, if there is one.
//
// It is exact, where pushing out of one plane after another would jitter in an acute corner. A constraint that
// the best so far breaks is met exactly by the next best, which leaves one dimension fewer (Seidel, 1991).
func solvePlanes(planes []plane, tolerance float32) (v geom.Vec3, found bool) {
	const parallel = 1e-3 // the sine of an angle
	for i, a := range planes {
		if a.violation(v) <= tolerance {
			continue
		}
		v = a.normal.Scale(a.depth)
		for j, b := range planes[:i] {
			if b.violation(v) <= tolerance {
				continue
			}
			across := b.normal.Reject(a.normal)
			if across.LengthSq() < parallel*parallel {
				return v, false
			}
			v = a.normal.Scale(a.depth)
			v = v.AddScaled(across, b.violation(v)/across.LengthSq())
			crease := a.normal.Cross(b.normal).Unit()
			for _, c := range planes[:j] {
				if c.violation(v) > tolerance && geom.Abs(c.normal.Dot(crease)) >= parallel {
					v = v.AddScaled(crease, c.violation(v)/c.normal.Dot(crease))
				}
			}
		}
	}
	for _, p := range planes {
		if p.violation(v) > 2*tolerance {
			return v, false
		}
	}
	return v, true
}
