package kcc

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// StepUp takes a character up the stairs that block it.
type StepUp struct {
	Priority   int32   `default:"300" help:"Higher runs first. It must come before the environment."`
	StepHeight float32 `default:"0.5" valid:"0 to 100" range:"0 to 1" unit:"m" help:"The highest step."`
	StepDepth  float32 `default:"0.2" valid:"0 to 100" range:"0 to 1" unit:"m" help:"The room that it needs on top."`
	StepSpeed  float32 `default:"1" valid:"0 to 100" range:"0 to 3" help:"How far it rises for each metre that is blocked."`
}

var stepUps = NewProcessor[StepUp]("step_up", "Takes a KCC up stairs.")

// AfterMoveStep rises by the movement that was blocked, if what blocked it is a step.
func (s *StepUp) AfterMoveStep(m *Move) {
	if !m.Step.WasGrounded || s.StepSpeed == 0 {
		return
	}
	ahead, blocked := blockage(m)
	if blocked == 0 {
		return
	}
	floor, lift := m.Step.Ground, float32(blocked*s.StepSpeed)
	if m.Grounded() { // The first lift must be more than the floor would draw back.
		floor, lift = m.Ground(), geom.Max(lift, 2*skin)
	}
	if rise, found := s.findTop(m, ahead, floor); found {
		floor.Normal = geom.Up(1)
		m.Stand(floor) // The height of the step goes on being measured from there.
		m.Shift(geom.Up(geom.Min(lift, rise)))
		m.Step.Climbing = true
	}
}

// blockage returns the level way into the surface that the capsule walks at most squarely, and how many metres it lost to it.
func blockage(m *Move) (ahead geom.Vec3, blocked float32) {
	const least = 0.15 // the sine of the shallowest angle that is more than brushing past
	heading, lost := m.Kinematic.Flat().Unit(), m.Step.Wanted.Sub(m.Step.Made)
	squarest := float32(least)
	for _, c := range m.Contacts() {
		if m.Walkable(c.Normal) || c.Normal.Y < -least || isPushable(m, c) {
			continue
		}
		if into := c.Normal.Flat().Unit().Neg(); into.Dot(heading) > squarest {
			ahead, squarest = into, into.Dot(heading)
		}
	}
	return ahead, geom.Max(lost.Dot(ahead), 0)
}

// isPushable tells a prop to be pushed from something to step on, such as the next plank of a bridge.
func isPushable(m *Move, c Contact) bool {
	p := m.Frame.Physics
	return c.motion == physics.Dynamic && p.Mass(c.Body) <= p.Mass(m.body) && p.Motion(m.Step.Ground.Body) != physics.Dynamic
}

// findTop checks up, forward and down, and returns how far above the capsule it would come to rest.
func (s *StepUp) findTop(m *Move, ahead geom.Vec3, floor Contact) (rise float32, found bool) {
	const spare = 0.01 // m, so that a step of just the greatest height passes
	highest := floor.Position.Y + s.StepHeight + spare
	above, _, _ := m.Probe(m.Position(), geom.Up(geom.Max(highest-m.bottom(), 0)))
	over, _, blocked := m.Probe(above, ahead.Scale(s.StepDepth))
	if blocked {
		return 0, false
	}
	rest, top, landed := m.Probe(over, geom.Up(m.Position().Y-over.Y))
	return rest.Y - m.Position().Y, landed && m.Walkable(top.Normal) && top.Position.Y <= highest
}

// bottom returns the height of the capsule's lowest point.
func (m *Move) bottom() float32 { return m.shape.Bounds(geom.At(m.position.Add(m.offset))).Min.Y }
