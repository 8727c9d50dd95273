package figure

import "tumbledown/sim/geom"

// Upright returns how far it has got up, from 0 while it is down to 1.
func (f *Figure) Upright() float32 {
	if f.down {
		return 0
	}
	return Ramp(0.55*getUpSeconds, getUpSeconds, f.since)
}

// Air returns how far it is into a jump or a fall, from 0 to 1.
func (f *Figure) Air() float32 { return Ramp(0, 1, f.air) }

// Rise returns its eased speed upward.
func (f *Figure) Rise() float32 { return f.rise }

// Way returns its eased velocity over the floor, in the space of its stance.
func (f *Figure) Way() geom.Vec3 { return yawed(f.yaw).Unrotate(f.velocity) }

// Twist returns how far its hips are turned toward its way.
func (f *Figure) Twist() float32 { return f.twist }

// Pitch returns the eased pitch of its look.
func (f *Figure) Pitch() float32 { return f.pitch }

// Squat returns how deep, in legs, a landing has it sunk.
func (f *Figure) Squat() float32 { return f.squat * (f.jolt / 0.09) * geom.Exp(1-f.jolt/0.09) }

// BlowWeight returns how much of the pose a blow has taken over.
func (f *Figure) BlowWeight() float32 { return Ramp(0, 0.45, f.blow) * (1 - Ramp(1.45, 2, f.blow)) }
