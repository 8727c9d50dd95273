package solver

import "tumbledown/sim/geom"

// Motor drives a hinge or a slider, in radians or metres. One with no force is none.
type Motor struct {
	Force  float32 // the most that it gives, in N or N·m
	Speed  float32 // at 0 it is a brake
	Servo  bool    // it goes to Target, at no more than Speed
	Target float32
}

func (m Motor) clamped(fastest float32) Motor {
	return Motor{
		Force: geom.Within(m.Force, 0, MaxMass), Speed: geom.Within(m.Speed, -fastest, fastest),
		Servo: m.Servo, Target: geom.Within(m.Target, -MaxSize, MaxSize),
	}
}

// MotorCache is what a motor carries from tick to tick.
//
// A motor is a soft joint to a setpoint that moves, so it keeps its place under a load that changes.
// While it gives all its force, the setpoint slips.
type MotorCache struct {
	Impulse float32
	Lead    float32 // of the setpoint over the joint's position
	Speed   float32 // of the setpoint, in the last tick
	Mass    float32 // that it moves, of its own two bodies
	Load    float32 // the force on it from outside, when it last went steadily
	Stalled bool    // it gave all its force as the tick ended
}

// Running reports whether a motor is under way, however slowly, so that its bodies must not sleep.
func (c *MotorCache) Running() bool { return geom.Abs(c.Speed) > 1e-4 && !c.Stalled }

// Payload is what a motor may have to stop beside its own bodies.
type Payload struct {
	Mass float32 // or for a hinge, inertia
	Fall float32 // the acceleration along the axis past which a lift would leave it in the air; 0 for none
}

// PlanMotor sets the speed of a joint's motor for this tick.
func (j *Joint) PlanMotor(payload Payload) {
	m, c := &j.Motor, &j.Cache.Motor
	setpoint, speed := j.Cache.Position+c.Lead, m.Speed
	if m.Servo {
		speed = m.approach(m.Target-setpoint, c, payload)
	}
	if fall := float32(payload.Fall * dt); fall != 0 && (speed-c.Speed)/fall > 1 {
		speed = c.Speed + fall
	}
	if j.Limited { // It stops at a limit, or a strong one would force its way through.
		low, high := float32((j.Min-setpoint)*(1/dt)), float32((j.Max-setpoint)*(1/dt))
		speed = geom.Clamp(speed, geom.Min(low, 0), geom.Max(high, 0))
	}
	if speed == c.Speed && !c.Stalled {
		c.Load = float32(-c.Impulse * (1 / dt))
	}
	c.Speed = speed
}

// approach returns the fastest that a servo may go, and still stop within a way.
func (m *Motor) approach(way float32, c *MotorCache, payload Payload) float32 {
	const (
		easing = 0.2 // s in which it stops from its full speed, if it has the force
		margin = 0.5 // of its spare force, that it counts on
	)
	direction := float32(1)
	if way < 0 {
		direction = -1
	}
	spare := geom.Max(m.Force-float32(c.Load*direction), float32(m.Force*0.02))
	braking := geom.Min(geom.Abs(m.Speed)/easing, float32(spare*margin)/geom.Max(c.Mass+payload.Mass, 1e-9))
	if fall := float32(-payload.Fall * direction); fall > 0 {
		braking = geom.Min(braking, float32(fall*0.9))
	}
	// v² = 2·a·s, for a speed that falls in steps of a tick.
	step := float32(braking * dt)
	speed := geom.Sqrt(float32(2*braking*geom.Abs(way))+float32(step*step)) - step
	return float32(direction * geom.Min(speed, geom.Abs(m.Speed)))
}

// freedom is the one way in which a hinge or a slider moves, with its limits, its friction and its motor.
type freedom struct {
	row
	setpoint float32
}

func (f *freedom) prepare(j *jointBase) { f.setpoint = j.Cache.Position + j.Cache.Motor.Lead }

func (c *JointCache) alongFreedom() float32 { return c.Axial + c.Friction.X + c.Motor.Impulse }

func (s *Solver) solveFreedom(f *freedom, j *jointBase, p *pair, soft softness) {
	if limit := float32(j.Friction * s.h); limit != 0 {
		f.solveFriction(p, &j.Cache.Friction.X, limit)
	}
	if limit := float32(j.Motor.Force * s.h); limit != 0 {
		motor := &j.Cache.Motor
		slip := (f.speed(p) - motor.Speed) + float32(soft.bias*(f.value-f.setpoint))
		impulse := float32(soft.massScale * (motor.Impulse - float32(f.mass*slip)))
		f.set(p, &motor.Impulse, geom.Clamp(impulse, -limit, limit))
	}
	if j.Limited && f.active() {
		f.solveLimits(p, &j.Cache.Axial, j.Min, j.Max, soft, s.rate)
	}
}

// advanceSetpoint ends a motor's substep.
func (s *Solver) advanceSetpoint(f *freedom, j *jointBase) {
	if limit := float32(j.Motor.Force * s.h); limit != 0 {
		motor := &j.Cache.Motor
		motor.Stalled = geom.Abs(motor.Impulse) >= limit
		f.setpoint += float32(motor.Speed * s.h)
		if motor.Stalled {
			f.setpoint = j.Cache.Position
		}
		motor.Lead = f.setpoint - j.Cache.Position
		motor.Mass = f.mass
	}
}
