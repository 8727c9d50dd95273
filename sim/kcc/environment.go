package kcc

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Environment is how a character walks, jumps and falls. One that comes from a collision
// or as a modifier takes the place of the one in the settings, and of those the first to run wins.
type Environment struct {
	Priority        int32   `default:"100" help:"Higher runs first."`
	Speed           float32 `default:"6" valid:"0 to 400" range:"0 to 15" unit:"m/s" help:"The walking speed."`
	Acceleration    float32 `default:"50" valid:"0 up" range:"0 to 100" unit:"m/s²" help:"How fast it starts and turns on the ground."`
	Friction        float32 `default:"50" valid:"0 up" range:"0 to 100" unit:"m/s²" help:"How fast it stops on the ground."`
	AirAcceleration float32 `default:"12" valid:"0 up" range:"0 to 40" unit:"m/s²" help:"How fast it steers off the ground."`
	AirDrag         float32 `valid:"0 up" range:"0 to 5" unit:"1/s" help:"While it floats, its speed decays as e^(-drag·t)."`
	GravityScale    float32 `default:"1" valid:"-1000 to 1000" range:"-1 to 2" help:"How much of the level's gravity there is."`
	JumpMultiplier  float32 `default:"1" valid:"0 to 1000" range:"0 to 4" help:"Multiplies the height of a jump."`
}

var environments = NewProcessor[Environment]("environment", "How a KCC walks, jumps and falls.",
	world.Preset{Name: "ice", JSON: `{"priority": 110, "acceleration": 6, "friction": 4}`},
	world.Preset{Name: "mud", JSON: `{"priority": 110, "speed": 2.5, "jump_multiplier": 0.4}`},
	world.Preset{Name: "water", JSON: `{"priority": 130, "speed": 3, "acceleration": 12, "friction": 12,
		"air_drag": 1.5, "gravity_scale": 0.3, "jump_multiplier": 2}`},
	world.Preset{Name: "low_gravity", JSON: `{"priority": 120, "gravity_scale": 0.3, "jump_multiplier": 3}`},
)

// BeforeMove works out both velocities.
func (e *Environment) BeforeMove(m *Move) {
	if isReplaced(m) {
		m.Suppress(m.Self())
		return
	}
	SuppressType[*Environment](m)
	m.Speed = e.Speed
	m.Gravity = m.Gravity.Scale(e.GravityScale)
	m.JumpMultiplier = e.JumpMultiplier
	m.Prepare()

	if m.Grounded() && m.Gravity.Y > 0 {
		m.takeOff()
	}
	desired := m.Input.Wish.Flat().Scale(m.Speed)
	m.leaveIfRising()
	if m.Grounded() {
		e.walk(m, desired)
	} else {
		m.followGroundInAir()
		e.steer(m, desired)
	}
	if height := float32(m.Input.Jump * m.JumpMultiplier); height > 0 {
		m.Jump(height)
	}
	if !m.Grounded() {
		m.Dynamic = m.Dynamic.AddScaled(m.Gravity, world.Dt)
	}
}

// AfterMoveStep projects the velocities on what the step met.
func (e *Environment) AfterMoveStep(m *Move) {
	SuppressType[*Environment](m)
	m.Slide()
}

func isReplaced(m *Move) bool {
	if m.Self().Source != Settings {
		return false
	}
	for r, config := range m.Registrations() {
		if _, is := config.(*Environment); is && r.Source != Settings {
			return true
		}
	}
	return false
}

func (e *Environment) walk(m *Move, desired geom.Vec3) {
	rate, normal := e.Acceleration, m.Ground().Normal
	if desired == (geom.Vec3{}) {
		rate = e.Friction
	}
	m.Kinematic = alongSlope(approach(flatten(m.Kinematic), desired, rate), normal)
	m.Dynamic = alongSlope(approach(flatten(m.Dynamic.Reject(normal)), geom.Vec3{}, e.Friction), normal)
}

// steer is air control. It does nothing without input, and never brakes a flight that is faster than a walk.
func (e *Environment) steer(m *Move, desired geom.Vec3) {
	if e.AirDrag > 0 {
		left := geom.Exp(-e.AirDrag * world.Dt)
		m.Kinematic = m.Kinematic.Scale(left)
		m.Dynamic = m.Dynamic.Scale(left)
	}
	if way := desired.Unit(); desired != (geom.Vec3{}) {
		speed := geom.Max(desired.Length(), m.Kinematic.Dot(way))
		m.Kinematic = approach(m.Kinematic, way.Scale(speed), e.AirAcceleration)
	}
}

// approach returns a velocity after one tick of acceleration toward another.
func approach(velocity, target geom.Vec3, acceleration float32) geom.Vec3 {
	return velocity.Add(target.Sub(velocity).Limit(float32(acceleration * world.Dt)))
}
