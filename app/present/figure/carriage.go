package figure

import "tumbledown/sim/geom"

// Carriage is a way of standing and walking.
type Carriage uint8

// The carriages.
const (
	Plain  Carriage = iota
	Waddle          // it rolls from foot to foot
	Scurry          // it sneaks, fidgets, and runs with its legs in a blur
	Teeter          // it is on stilts: it sways, holds its arms out, and stamps for a blow
)

// stampFoot is like kickFoot. The stilt is levelled at its target, and then comes down.
var stampFoot = Track{
	{0, geom.V(0, -0.95, 0)}, {0.55, geom.V(0, -0.15, -0.85)}, {0.85, geom.V(0, 0.1, -0.85)},
	{1, geom.V(0, -0.92, -0.6)}, {1.5, geom.V(0, -0.92, -0.55)}, {2, geom.V(0, -0.95, 0)},
}

// striding returns the length of leg that its steps are in proportion to.
func (f *Figure) striding(m *Motion) float32 {
	if m.Carriage == Teeter {
		return 0.6 * f.Length(UpperLegR)
	}
	return f.Length(UpperLegR)
}

// sway is how far off balance a figure on stilts is, to its right and to its back, from about -1 to 1.
func (f *Figure) sway() geom.Vec3 {
	return geom.V(0.7*Sin(1.9*f.Time)+0.3*Sin(4.3*f.Time), 0, 0.6*Sin(1.4*f.Time+1))
}

// bear returns what a figure's carriage, stoop and reel add to the place of its hips, and to their turn.
func (f *Figure) bear(m *Motion, beat, sink float32) (shift, tilt geom.Vec3) {
	leg, walking := f.Length(UpperLegR), Ramp(0, 0.3, f.effort)*(1-f.Air())
	switch m.Carriage {
	case Waddle:
		shift.X = -0.1 * leg * walking * cos(beat)
		tilt.Z = 0.11 * walking * cos(beat)
	case Scurry:
		shift.Y = leg * geom.Abs(Sin(7*f.Time)) * (0.25*walking - 0.2*(1-walking))
		tilt.X = -0.2 - 0.25*walking + 0.4*f.Hold()
	case Teeter:
		sway := f.sway().Add(geom.V(-0.6*walking*cos(beat), 0, 0))
		shift = sway.Scale(0.08 * leg).Add(geom.Up(0.75 * sink * leg)) // A stilt has no knee to sink into.
		tilt = geom.V(-0.25*sway.Z, 0, 0.25*sway.X)
	}
	sin, cos := geom.SinCos(4 * f.Time)
	return shift, tilt.AddScaled(geom.V(sin, 0, cos), 0.2*f.reel).Add(geom.V(-0.7*f.stoop, 0, 0))
}

// gesture returns where a carriage puts a hand, given where it would be. Both are as for the right one.
func (f *Figure) gesture(m *Motion, side int, hand geom.Vec3) geom.Vec3 {
	sign := Sides[side]
	switch m.Carriage {
	case Scurry: // It rubs its hands, and runs with them out behind.
		rub := geom.V(-0.3, -0.2, -0.7+0.15*sign*Sin(16*f.Time))
		hand = rub.Lerp(geom.V(0.6, 0.1+0.25*sign*Sin(14*f.Time), 0.7), Ramp(0, 0.3, f.effort))
	case Teeter:
		sin, cos := geom.SinCos(5*f.Time + 2*sign)
		hand = geom.V(0.8, -0.15-0.45*sign*f.sway().X+0.12*sin, -0.35+0.12*cos)
	}
	return hand.Lerp(geom.V(0.2, 0.1+0.2*sign*Sin(18*f.Time), -0.95), f.stoop)
}

// Stir has a figure that was just posed by [Figure.Lie] come round, by a share. Whichever way up it lies, it lifts and
// shakes its head, and beats the floor with its arms and legs.
func (f *Figure) Stir(share float32) {
	// lift turns a bone toward the sky. Its far end is along its Y for a positive angle, and else against it.
	lift := func(b Bone, angle float32) {
		sky := f.Places[b].Orientation.Unrotate(geom.Up(1))
		turn := geom.Up(angle * share).Cross(sky)
		f.Pose.Turns[b] = f.Pose.Turns[b].Mul(geom.Euler(turn))
	}
	lift(Chest, 0.3+0.1*Sin(6*f.Time))
	lift(Head, 0.5)
	f.Pose.Turns[Head] = f.Pose.Turns[Head].Mul(yawed(0.5 * share * Sin(13*f.Time)))
	for side, sign := range Sides {
		beat := 0.5 + 0.5*sign*Sin(11*f.Time)
		lift(Arms[side], -1.1*beat)
		lift(Arms[side]+1, -0.5*beat)
		lift(Legs[side], (beat-1)*min(0.7/f.Length(UpperLegR), 0.9))
	}
	f.Places = f.Place(&f.Pose)
}
