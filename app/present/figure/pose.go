package figure

import "tumbledown/sim/geom"

// The tracks of a blow, whose hit is at 1. Places are for the right side, in lengths of the limb, from its first joint.
var (
	kickFoot = Track{
		{0, geom.V(0, -0.95, 0.15)}, {0.6, geom.V(0.05, -0.3, -0.15)}, {1, geom.V(0, 0.3, -1.28)},
		{1.15, geom.V(0, 0.25, -1.15)}, {1.55, geom.V(0, -0.5, -0.4)}, {2, geom.V(0, -0.95, 0)},
	}
	kickChest = Track{
		{0, geom.V(0, 0, 0)}, {0.55, geom.V(-0.2, -0.15, 0)}, {1, geom.V(0.5, 0.3, 0)},
		{1.3, geom.V(0.4, 0.2, 0)}, {2, geom.V(0, 0, 0)},
	}
	kickHands = [2]Track{
		{{0, geom.V(0.3, -0.6, 0.1)}, {1, geom.V(0.5, 0.2, -0.6)}, {2, geom.V(0.3, -0.7, -0.2)}},
		{{0, geom.V(0.2, -0.5, -0.5)}, {1, geom.V(0.7, -0.35, 0.5)}, {2, geom.V(0.3, -0.8, 0.1)}},
	}
	smashChest = Track{
		{0, geom.V(0, 0, 0)}, {0.5, geom.V(0.35, 0, 0)}, {0.72, geom.V(0.45, 0, 0)},
		{1, geom.V(-0.7, 0, 0)}, {1.35, geom.V(-0.62, 0, 0)}, {2, geom.V(0, 0, 0)},
	}
	smashHand = Track{
		{0, geom.V(0.3, -0.6, -0.4)}, {0.25, geom.V(0.55, 0.2, -0.7)},
		{0.5, geom.V(0.2, 0.98, -0.3)}, {0.72, geom.V(0.05, 1.08, -0.2)},
		{1, geom.V(-0.35, 0.1, -1.1)}, {1.35, geom.V(-0.35, -0.05, -1)}, {2, geom.V(0.2, -0.8, -0.3)},
	}
)

// pose builds the standing pose. A crouch of 1 has its hands on the floor.
func (f *Figure) pose(m *Motion, crouch float32) {
	f.Pose = Pose{}
	hips, chest := f.poseTrunk(m, crouch)
	for side := range Sides {
		f.poseLeg(m, side, hips, yawed(f.yaw))
		f.poseArm(m, side, chest, crouch)
	}
}

// swing is 1 when the right foot is ahead, and -1 when the left is.
func (f *Figure) swing() float32 {
	return (f.gait.feet[1].offset.Sub(f.gait.feet[0].offset)).Dot(f.Pose.Turns[Hips].Forward().Flat().
		Unit()) / f.Length(UpperLegR)
}

func (f *Figure) poseTrunk(m *Motion, crouch float32) (hips, chest geom.Pose) {
	p := &f.Pose
	leg := f.Length(UpperLegR)
	air := Ramp(0, 1, f.air)
	run, breath := f.effort*(1-air), Sin(2.2*f.Time)
	beat := 2 * geom.Pi * (f.gait.phase - f.gait.duty/2) // 0 over the left foot
	squat := f.Squat()
	hop := f.cheer * geom.Abs(Sin(6*f.Time))
	sink := 0.025 + 0.008*breath + (0.1*Ramp(0, 0.4, run)+0.055*run*cos(2*beat))*(1-air) +
		squat + 0.5*crouch + 0.02*f.hunt + 0.1*hop + 0.2*f.strain*(1-air)

	bend := kickChest.At(f.blow)
	if m.Smash {
		bend = smashChest.At(f.blow)
		sink += 0.3 * max(-bend.X, 0)
	}
	shift, tilt := f.bear(m, beat, sink)
	shift = shift.Add(geom.V(0, -sink*leg, 0.25*leg*crouch+0.5*leg*f.Brace()))
	tilt = tilt.Add(geom.V(f.Brace()+0.03*f.lean.Z-0.4*crouch+0.4*bend.X, 0, -0.018*f.lean.X))
	p.Hips = m.Body.Position.Add(yawed(f.yaw).Rotate(f.Skeleton[Hips].Add(shift)))
	p.Turns[Hips] = yawed(f.yaw).Mul(geom.Euler(tilt)).Mul(geom.Euler(geom.V(0, f.twist+bend.Y, 0.05*run*cos(beat))))

	hunch := 0.02*breath - 0.9*squat - 0.7*crouch - 0.08*f.hunt - 0.08*f.Hold() +
		0.025*f.lean.Z + 0.2*f.pitch + 0.6*bend.X + 0.15*f.cheer - 0.2*f.strain
	sway := -0.3 * f.swing() * (1 - air) * (1 - f.Hold())
	p.Turns[Chest] = geom.Euler(geom.V(hunch, sway-0.75*f.twist-0.6*bend.Y, -0.07*run*cos(beat)))
	hips = geom.Pose{Position: p.Hips, Orientation: p.Turns[Hips]}
	chest = hips.Mul(geom.Pose{Position: f.offset(Chest, 0), Orientation: p.Turns[Chest]})

	// The head keeps mostly to the look, whatever the body does under it.
	look := geom.Euler(geom.V(0.65*f.pitch+0.04*run*Sin(2*beat), f.yaw, 0.03*Sin(0.7*f.Time)))
	p.Turns[Head] = geom.NoTurn().Lerp(chest.Orientation.Inverse().Mul(look), 0.8)
	return hips, chest
}

func (f *Figure) poseLeg(m *Motion, side int, hips geom.Pose, heading geom.Quat) {
	limb := Legs[side]
	foot := &f.gait.feet[side]
	sign := Sides[side]
	leg, socket := f.Length(limb), hips.Apply(f.offset(limb, 0))

	// On a slope, the capsule rests beside its lowest point, which so hangs over the floor.
	const girth = 0.35
	up := f.normal.Unit()
	upright := max(up.Y, 0.5)
	floor := -up.Dot(foot.offset)/upright - girth*(1/upright-1)
	arc := Sin(geom.Pi * foot.swing)
	lift := f.striding(m) * (0.12 + 0.42*f.effort) * arc * (1.2 - 0.5*foot.swing)
	ankle := m.Body.Position.Add(foot.offset).Add(geom.Up(floor + f.Skeleton[limb+2].Y + lift))
	toward := yawed(foot.yaw).Forward()
	slope := geom.Atan2(-up.Dot(toward), upright)
	turn := geom.Euler(geom.V(slope-f.effort*arc*(1.5-2.1*foot.swing), foot.yaw-0.12*sign, 0))

	if m.Carriage == Scurry { // Legs so short cannot keep up with the floor, so they go round like wheels.
		sin, cos := geom.SinCos(32*f.Time + geom.Pi*float32(side))
		wheel := socket.Add(heading.Rotate(geom.V(0.1*sign, 0.3*sin-0.75, 0.75*cos).Scale(leg)))
		ankle = ankle.Lerp(wheel, Ramp(0.1, 0.3, f.effort))
	}

	// In the air it leaps with one knee up, and in a long fall it pedals.
	pedal, fright := 13*f.Time+geom.Pi*float32(side), f.Fright()
	leap := geom.V(0.1*sign, -0.78-0.12*sign+0.03*geom.Clamp(f.rise, -4, 4), 0.38*sign-0.05)
	leap = leap.Lerp(geom.V(0.2*sign, -0.7+0.2*Sin(pedal), 0.4*cos(pedal)), fright)
	air := Ramp(0, 1, f.air)
	ankle = ankle.Lerp(socket.Add(heading.Rotate(leap.Scale(leg))), air)
	turn = turn.Lerp(heading.Mul(geom.Euler(geom.V(-0.45-0.4*sign, 0, 0))), air)

	elastic := float32(0.18)
	if kick := f.BlowWeight(); side == 1 && !m.Smash {
		path := kickFoot
		if m.Carriage == Teeter {
			path = stampFoot
		}
		ankle = ankle.Lerp(socket.Add(heading.Rotate(path.At(f.blow).Scale(leg))), kick)
		turn = turn.Lerp(heading.Mul(geom.Euler(geom.V(1.55*Ramp(0.3, 0.95, f.blow), 0, 0))), kick)
		elastic += 0.2 * kick
	}
	f.Bend(&f.Pose, limb, Reach{
		Way: hips.Orientation.Unrotate(ankle.Sub(socket)), Flare: 0.15 * sign, Slack: 0.01, Elastic: elastic,
	})
	f.Pose.Turns[limb+2] = hips.Orientation.Mul(f.Pose.Turns[limb]).Mul(f.Pose.Turns[limb+1]).Inverse().Mul(turn)
	if m.Carriage == Teeter { // A stilt has no ankle.
		f.Pose.Turns[limb+2] = geom.NoTurn()
	}
}

func (f *Figure) poseArm(m *Motion, side int, chest geom.Pose, crouch float32) {
	limb, sign := Arms[side], Sides[side]
	// Until it grips, the hand is placed as the right one would be.
	angle := 0.1 + 0.15*f.effort - 1.15*sign*geom.Clamp(f.swing(), -1.1, 1.1)
	hand := geom.V(0.2+0.015*Sin(2.2*f.Time), -cos(angle), -Sin(angle)).Scale(0.95 - 0.26*f.effort)
	hand = hand.Lerp(geom.V(0.42, -0.3, -0.62).AddScaled(hand, 0.25), 0.75*Ramp(0, 1, f.hunt))
	hand = f.gesture(m, side, hand)
	flail := 15*f.Time + 2*float32(side)
	hand = hand.Lerp(geom.V(0.75, -0.1-0.07*geom.Clamp(f.rise, -5, 5), -0.3*sign-0.15).
		Lerp(geom.V(0.6, 0.6+0.2*Sin(flail), -0.2+0.3*cos(flail)), f.Fright()), Ramp(0, 1, f.air))
	hand = hand.Lerp(geom.V(0.5, 0.7+0.15*Sin(12*f.Time), -0.35), Ramp(0, 1, f.cheer))
	hand = hand.Lerp(geom.V(0.3, -0.35, -0.9), crouch)
	if m.Smash {
		hand = hand.Lerp(smashHand.At(f.blow), Ramp(0, 0.2, f.blow)*(1-Ramp(1.45, 2, f.blow)))
	} else {
		hand = hand.Lerp(kickHands[side].At(f.blow), f.BlowWeight())
	}

	hold := f.Hold()
	grip := chest.Unapply(f.Grip(side)).Sub(f.offset(limb, 0))
	way := hand.Mul(geom.V(sign, 1, 1)).Scale(f.Length(limb)).Lerp(grip, hold)
	if point, target := f.Point(); side == 1 {
		way = way.Lerp(chest.Unapply(target).Sub(f.offset(limb, 0)).Unit().Scale(1.1*f.Length(limb)), point)
	}
	f.Bend(&f.Pose, limb, Reach{
		Way: way, Flare: sign * (0.3 + 0.5*hold), Slack: 0.02 + 0.07*hold, Elastic: 0.15 + MostStretch*hold,
	})
	f.Pose.Turns[limb+2] = geom.Euler(geom.V(0.15, 0, 0))
}

// MostStretch is the share by which arms grow, at the most, to reach what they hold.
const MostStretch = 1.3
