package figure

import "tumbledown/sim/geom"

// Sprawl is how a character's ragdoll lies.
type Sprawl struct {
	Hips   geom.Vec3
	Limbs  [Bones]geom.Quat // their turns in the world, but for hands and feet
	Flails bool
	Held   Bone // the limb that this is part of keeps still
}

// Lie poses a character as its ragdoll.
func (f *Figure) Lie(s *Sprawl, seconds float32) {
	afresh := f.change(true, s.Hips, seconds)
	if afresh {
		f.gait = gait{}
		f.manner = manner{}
		f.flail = [4]float32{}
	}
	last := f.Pose
	f.Pose = Pose{Hips: s.Hips}
	for b := range Bones {
		f.Pose.Turns[b] = geom.NoTurn()
		if !b.IsTip() {
			f.Pose.Turns[b] = s.Limbs[parents[b]].Inverse().Mul(s.Limbs[b])
		}
	}
	f.Pose.Turns[Hips] = s.Limbs[Hips]

	// All of a ragdoll sets off at one speed, so it would fly as stiff as it stood.
	var wild Pose
	for i, limb := range [...]Bone{UpperArmL, UpperArmR, UpperLegL, UpperLegR} {
		flailed := f.flail[i] > 0
		fade(&f.flail[i], s.Flails && (s.Held < limb || s.Held > limb+2), 0.2, seconds)
		beat, sign := 14*f.Time+2.4*float32(i), Sides[i%2]
		way := geom.V(0.6*sign, 0.25+0.35*Sin(beat), -0.5+0.25*cos(beat))
		if limb >= UpperLegL {
			way = geom.V(0.3*sign, -0.6+0.15*Sin(beat), -0.4+0.3*cos(beat))
		}
		f.Bend(&wild, limb, Reach{Way: way.Scale(f.Length(limb)), Flare: 0.4 * sign})
		f.Pose.mix(&wild, limb, limb+1, Ramp(0, 1, f.flail[i]))
		// A mix of two turns flips when they are opposite.
		const fastest = 25 // rad/s
		angle := f.Pose.Turns[limb].Mul(last.Turns[limb].Inverse()).Turn().Length()
		if flailed && angle > fastest*seconds {
			f.Pose.mix(&last, limb, limb, 1-fastest*seconds/angle)
			f.flail[i] = max(f.flail[i], 0.001) // It is not over until the limb has caught up.
		}
	}
	f.blend(fallSeconds, fallSeconds)
}
