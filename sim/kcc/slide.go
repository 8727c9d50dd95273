package kcc

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Slide projects both velocities after a step: it takes out what goes into a wall or a ceiling, and on
// the ground lays the rest along it. Loose bodies are left to the physics, which pushes them.
func (m *Move) Slide() {
	m.matchGround()
	if !m.grounded {
		m.Kinematic = m.clip(m.Kinematic, true)
		// Sliding may turn a fall aside, but never a run into a climb.
		if slid := m.clip(m.Dynamic, false); slid.Y <= geom.Max(m.Dynamic.Y, 0) {
			m.Dynamic = slid
		} else {
			m.Dynamic = m.clip(m.Dynamic, true)
		}
		return
	}
	m.Kinematic = flatten(m.Kinematic)
	m.Dynamic = flatten(m.Dynamic)
	// What it has only come up to may be a step, which the next move will find.
	if !m.Step.Climbing && m.Step.Wanted.Sub(m.Step.Made).Flat().Length() > m.tolerance() {
		m.Kinematic = m.clip(m.Kinematic, true)
		m.Dynamic = m.clip(m.Dynamic, true)
	}
	m.Kinematic = alongSlope(m.Kinematic, m.ground.Normal)
	m.Dynamic = alongSlope(m.Dynamic, m.ground.Normal)
}

// clip returns the nearest velocity that goes into nothing but ground. If upright,
// steep slopes count as walls, and so do overhangs for a capsule on the ground.
func (m *Move) clip(velocity geom.Vec3, upright bool) geom.Vec3 {
	const slack, flattest = 1e-4, 0.05
	m.planes = m.planes[:0]
	for _, c := range m.contacts {
		if c.motion == physics.Dynamic || m.Walkable(c.Normal) {
			continue
		}
		normal := c.Normal
		if upright && (normal.Y > 0 || velocity.Y == 0) {
			if normal.Flat().Length() < flattest {
				continue
			}
			normal = normal.Flat().Unit()
		}
		// A wall that draws back may be followed. One that comes on moves the capsule, but does not throw it.
		least := geom.Min(m.velocityOf(c).Sub(m.base).Dot(normal), 0)
		m.planes = append(m.planes, plane{normal, least - velocity.Dot(normal)})
	}
	change, found := solvePlanes(m.planes, slack)
	if !found {
		return geom.Vec3{}
	}
	return velocity.Add(change)
}
