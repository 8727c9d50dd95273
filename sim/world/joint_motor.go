package world

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/physics"
)

// Motor drives a hinge, in degrees, or a slider, in metres.
type Motor struct {
	Speed  float32             `range:"-360 to 360" help:"In °/s or m/s. At 0 it is a brake."`
	Force  float32             `default:"1000" valid:"0 up" range:"0 to 10000" help:"The motor's greatest torque in N·m, or force in N."`
	Target ecs.Option[float32] `valid:"-36000 to 36000" help:"The angle or travel that the motor goes to and holds, at up to its speed."`
	When   ecs.Entity          `help:"A source. While that is off, it goes back to 0 if it has a target, and else brakes."`
}

func (j *Joint) motor(f *Frame) physics.Motor {
	if !j.Motor.Set {
		return physics.Motor{}
	}
	m, unit := j.Motor.Value, jointTypes[j.Type.Value].motorUnit
	motor := physics.Motor{Force: m.Force, Speed: m.Speed * unit, Servo: m.Target.Set, Target: m.Target.Value * unit}
	if !f.Powered(m.When) {
		motor.Target = 0
		if !motor.Servo {
			motor.Speed = 0
		}
	}
	return motor
}

func switchMotors(f *Frame, _ struct{}) {
	for _, j := range Joints.All(f) {
		if j.Motor.Value.When != 0 {
			f.Physics.SetMotor(j.id, j.motor(f))
		}
	}
}
