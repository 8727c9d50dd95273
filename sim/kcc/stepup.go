package kcc

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// StepUp takes a character up the stairs that block it.
type StepUp struct {
	Priority   int32   `default:"300" help:"Higher runs first. It must come before the environment."`
	StepHeight float32 `default:"0.5" valid:"0 to 100" range:"0 to 1" unit:"m" help:"The highest step."`
	StepDepth  float32 `default:"0.2" valid:"0 to 100" range:"0 to 1" unit:"m" help:"The shallowest tread that it can stand on."`
	StepSpeed  float32 `default:"1" valid:"0 to 100" range:"0 to 3" help:"How far it rises for each metre that is blocked."`
}

var stepUps = NewProcessor[StepUp]("step_up", "Takes a KCC up stairs.")

// AfterMoveStep rises by the movement that was blocked, if what blocked it is a step.
func (s *StepUp) AfterMoveStep(m *Move) {
	if !m.Step.WasGrounded || s.StepSpeed == 0 {
		return
	}
	var found [2 * MaxContacts]obstacle
	for _, b := range obstacles(m, found[:0]) {
		floor, lift := m.Step.Ground, float32(b.lost*s.StepSpeed)
		if m.Grounded() { // The first lift must be more than the floor would draw back.
			floor, lift = m.Ground(), geom.Max(lift, 2*skin)
		}
		rise, isStep := s.findTop(m, b, s.StepDepth, floor)
		// Part of the way over an edge it needs less, and more would find the step after this one.
		if left := s.StepDepth - b.past; !isStep && b.past > 0 && left > 0 {
			rise, isStep = s.findTop(m, b, left, floor)
		}
		if isStep {
			floor.Normal = geom.Up(1)
			m.Stand(floor) // The height of the step goes on being measured from there.
			m.Shift(geom.Up(geom.Min(lift, rise)))
			m.Step.Climbing = true
			return
		}
	}
}

// ceiling is the Y of a normal under which an overhang is no longer a wall.
const ceiling = -0.5

// obstacle is a surface that the capsule walks at.
type obstacle struct {
	ahead geom.Vec3 // the level way that goes one metre into it, along any wall beside it
	aside geom.Vec3 // the level way that takes a probe clear of such a wall
	lost  float32   // m of this step's movement
	past  float32   // m by which the capsule's front is over it
}

// obstacles appends each surface that held the capsule back. In a corner, either may be the step.
func obstacles(m *Move, found []obstacle) []obstacle {
	lost := m.Step.Wanted.Sub(m.Step.Made)
	if lost.Flat().Length() <= m.tolerance() {
		return found
	}
	// At speed, the push out of an edge can leave the capsule clear of it.
	for _, contacts := range [...][]Contact{m.contacts, m.struck} {
		for _, c := range contacts {
			found = appendObstacle(found, m, c, lost)
		}
	}
	return found
}

func appendObstacle(found []obstacle, m *Move, c Contact, lost geom.Vec3) []obstacle {
	const least = 0.15 // the sine of the shallowest angle that is more than brushing past
	into := c.Normal.Flat().Unit().Neg()
	brushes := into.Dot(m.Kinematic.Flat().Unit()) <= least || lost.Dot(into) <= 0
	if brushes || m.Walkable(c.Normal) || c.Normal.Y < -least || isPushable(m, c) {
		return found
	}
	b := obstacle{ahead: into, lost: lost.Dot(into), past: float32(m.radius * (1 - c.Normal.Flat().Length()))}
	for _, other := range m.contacts {
		if !m.Walkable(other.Normal) {
			b.avoid(other.Normal, into)
		}
	}
	return append(found, b)
}

// avoid turns the probes along a surface, if that is a wall beside the way into the obstacle.
func (b *obstacle) avoid(normal, into geom.Vec3) {
	const leastHeadway = 0.3
	away := normal.Flat().Unit()
	along := into.Reject(away)
	if normal.Y < ceiling || along.Dot(into) < leastHeadway {
		return
	}
	b.aside = b.aside.AddScaled(away, 3*skin)
	if into.Dot(away) < 0 {
		b.ahead = along.Scale(1 / along.Dot(into))
	}
}

// isPushable tells a prop to be pushed from something to step on, such as the next plank of a bridge.
func isPushable(m *Move, c Contact) bool {
	p := m.Frame.Physics
	return c.motion == physics.Dynamic && p.Mass(c.Body) <= p.Mass(m.body) &&
		p.Motion(m.Step.Ground.Body) != physics.Dynamic
}

// findTop checks up, forward and down, and returns how far above the capsule it would come to rest.
func (s *StepUp) findTop(m *Move, b obstacle, depth float32, floor Contact) (rise float32, found bool) {
	const spare = 0.01 // m, so that a step of just the greatest height passes
	highest := floor.Position.Y + s.StepHeight + spare
	above, roof, hit := m.Probe(m.Position(), geom.Up(geom.Max(highest-m.bottom(), 0)).Add(b.aside))
	if hit && roof.Normal.Y > ceiling { // A wall leans over it.
		rest := geom.Up(highest - m.bottom() - (above.Y - m.Position().Y)).Reject(roof.Normal)
		above, _, _ = m.Probe(above, rest.AddScaled(roof.Normal, 2*skin))
	}
	over, _, blocked := m.Probe(above, b.ahead.Scale(depth))
	if blocked {
		return 0, false
	}
	rest, top, landed := m.Probe(over, geom.Up(m.Position().Y-over.Y))
	return rest.Y - m.Position().Y, landed && m.Walkable(top.Normal) && top.Position.Y <= highest
}

// bottom returns the height of the capsule's lowest point.
func (m *Move) bottom() float32 { return m.shape.Bounds(geom.At(m.position.Add(m.offset))).Min.Y }
