package kcc

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Move is one tick of one KCC, as its processors see and change it. It is good only during their calls.
type Move struct {
	Frame  *world.Frame
	Entity ecs.Entity
	Input  Input

	// The capsule moves by the sum of these. On the ground they are measured from the ground, which carries it besides.
	Kinematic geom.Vec3 // m/s, from input
	Dynamic   geom.Vec3 // m/s, from gravity, jumps and impulses

	// The environment sets these, and PrepareData may change them.
	Speed          float32   // m/s, of a walk
	Gravity        geom.Vec3 // m/s²
	JumpMultiplier float32   // of a jump's height

	// Step is the step that was just made.
	Step Step

	state Controller // a copy, as a processor may add components and so move the store
	capsule
	groundState
	registry

	jumped, turned bool
	limit          string // the one that it has reached
}

// Step is a part of a move, short enough to pass through nothing.
type Step struct {
	Time         float32   // s
	Wanted, Made geom.Vec3 // m
	WasGrounded  bool      // it began on the ground, and not with a jump
	Ground       Contact   // what it stood on then
	// Climbing is set by a processor that is taking the capsule over what blocks it,
	// so that [Move.Slide] keeps its speed.
	Climbing bool
}

// registry is what a move knows of its registrations, by slot.
type registry struct {
	count     int
	configs   [MaxRegistrations]any
	order     ranking
	reordered bool
	self      int

	skipped, silenced slots // for this stage, and for the rest of the move
	asked, asking     slots // by OnEnter or OnExit in this move, and at this very moment
}

// moves holds those that are under way. There are several when a processor gives another KCC a modifier.
type moves struct {
	stack []*Move
	depth int
}

func (s *moves) open(f *world.Frame, e ecs.Entity, c *Controller) *Move {
	if s.depth == len(s.stack) {
		m := &Move{}
		m.passes = m.passesThrough
		s.stack = append(s.stack, m)
	}
	m := s.stack[s.depth]
	s.depth++
	m.Frame = f
	m.Entity = e
	m.state = *c
	m.Input = c.input
	m.Speed = 0
	m.Gravity = f.GravityOn(e)
	m.JumpMultiplier = 1
	m.Step = Step{}
	m.jumped = false
	m.turned = false
	m.limit = ""
	m.registry = registry{count: len(c.Registrations())}
	m.loadConfigs()
	m.loadCapsule()
	m.takeBody()
	return m
}

func (s *moves) close(m *Move) {
	s.depth--
	c := Controllers.Get(m.Frame, m.Entity)
	if c == nil { // A processor has destroyed it.
		return
	}
	if m.limit != "" && !c.limited {
		m.Frame.Emit(world.Event{Kind: LimitReached, Entity: m.Entity, Position: m.position, Text: m.limit})
	}
	m.storeRegistrations()
	m.storeGround()
	m.state.limited = m.limit != ""
	*c = m.state
}

// withMove lets a function act on an entity's KCC: within its move if that is under way, or else between moves.
func withMove(f *world.Frame, e ecs.Entity, act func(*Move)) {
	s := world.Scratch[moves](f)
	for _, m := range s.stack[:s.depth] {
		if m.Entity == e {
			act(m)
			return
		}
	}
	if c := Controllers.Get(f, e); c != nil {
		m := s.open(f, e, c)
		from, velocity := m.position, m.Velocity()
		act(m)
		if !c.lent && f.Physics.Enabled(m.body) {
			m.giveBody(m.state.velocity.Add(m.Velocity().Sub(velocity)))
		} else if m.position != from {
			m.state.position = m.position
		}
		s.close(m)
	}
}

func (m *Move) reachLimit(which string) { m.limit = which }

func (m *Move) run() {
	c := &m.state
	c.input.Jump = 0
	c.probes = [maxProbes]Probe{}
	for slot := range m.count {
		c.running[slot].Suppressed = false
	}
	m.drop(func(r Registration) bool { return r.Source == Modifier && r.Status == Entering })
	m.takeImpulses()
	m.syncLists()
	m.followGround()
	stage(m, BeforeMover.BeforeMove)
	for left := float32(world.Dt); left > 0; left -= m.Step.Time {
		m.step(left)
		stage(m, AfterMoveStepper.AfterMoveStep)
		m.matchGround()
		m.updateCollisions()
	}
	stage(m, AfterMover.AfterMove)
	m.keepMomentum()
	c.lent = false
	c.speed = m.Speed
	m.giveBody(m.position.Sub(m.start).Scale(physics.TickRate))
}

// maxSteps bounds the work of a move, and so the speed of a tiny capsule. It never slows one of 0.2 m or more.
const maxSteps = 64

// step moves the capsule through an equal share of the time that is left.
func (m *Move) step(left float32) {
	m.leaveIfRising()
	fastest := geom.Min(physics.MaxSpeed, m.maxStep*(maxSteps*physics.TickRate))
	m.Kinematic = clampVelocity(m.Kinematic)
	m.Dynamic = clampVelocity(m.Dynamic)
	velocity := m.Kinematic.Add(m.Dynamic).Limit(fastest)
	time := left / (1 + geom.Floor(velocity.Length()*left/m.maxStep))
	from := m.position
	m.Step = Step{Time: time, Wanted: velocity.Scale(time), WasGrounded: m.grounded, Ground: m.ground}
	m.advance(m.Step.Wanted)
	m.Step.Made = m.position.Sub(from)
	m.findGround()
}

// clampVelocity keeps a processor's mistake out of the frame.
func clampVelocity(velocity geom.Vec3) geom.Vec3 {
	if !geom.Finite(velocity.LengthSq()) {
		return geom.Vec3{}
	}
	return velocity.Limit(physics.MaxSpeed)
}

// Velocity returns the sum of the kinematic and dynamic velocities, and that of the ground which carries them.
func (m *Move) Velocity() geom.Vec3 { return m.Kinematic.Add(m.Dynamic).Add(m.base) }

// SetVelocity shares a velocity in the world between the two: what goes on of the walk stays kinematic.
func (m *Move) SetVelocity(velocity geom.Vec3) {
	m.Kinematic, m.Dynamic = splitVelocity(velocity.Sub(m.base), m.Kinematic)
	m.leaveIfRising()
}

func splitVelocity(velocity, walk geom.Vec3) (kinematic, dynamic geom.Vec3) {
	way := walk.Unit()
	kinematic = way.Scale(geom.Clamp(velocity.Dot(way), 0, walk.Length()))
	return kinematic, velocity.Sub(kinematic)
}

// Jump leaves the ground at the speed that rises to a height under the move's gravity.
// That gravity is yet to be applied for this tick.
func (m *Move) Jump(height float32) {
	m.takeOff()
	// Each tick is flown at the velocity of its middle, which makes the arc exact.
	pull := geom.Abs(m.Gravity.Y)
	m.Dynamic.Y = geom.Sqrt(2*pull*height) + float32(pull*(world.Dt/2)) - geom.Min(m.base.Y, 0)
	m.jumped = true
}
