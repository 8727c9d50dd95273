// Package figure animates a two-legged character from how it moves: there are no clips. Feet are planted, hands are
// given places to be, and limbs bend to reach them. It imports only geom. Angles are radians.
package figure

import (
	"slices"

	"tumbledown/sim/geom"
)

// Bone is a rigid part of a figure.
type Bone uint8

// The bones. Each comes after its parent, and a limb's three are in a row.
const (
	Hips Bone = iota
	Chest
	Head
	UpperArmL
	LowerArmL
	HandL
	UpperArmR
	LowerArmR
	HandR
	UpperLegL
	LowerLegL
	FootL
	UpperLegR
	LowerLegR
	FootR
	Bones // how many there are
)

// Names are what models call the bones.
var Names = [Bones]string{
	"hips", "chest", "head", "upper_arm_l", "lower_arm_l", "hand_l", "upper_arm_r", "lower_arm_r", "hand_r",
	"upper_leg_l", "lower_leg_l", "foot_l", "upper_leg_r", "lower_leg_r", "foot_r",
}

// BoneNamed returns the bone that a model or a ragdoll calls so.
func BoneNamed(name string) (Bone, bool) {
	i := slices.Index(Names[:], name)
	return Bone(max(i, 0)), i >= 0
}

var parents = [Bones]Bone{
	Hips, Hips, Chest, Chest, UpperArmL, LowerArmL, Chest, UpperArmR, LowerArmR,
	Hips, UpperLegL, LowerLegL, Hips, UpperLegR, LowerLegR,
}

// Left and then right.
var (
	Arms  = [2]Bone{UpperArmL, UpperArmR}
	Legs  = [2]Bone{UpperLegL, UpperLegR}
	Sides = [2]float32{-1, 1}
)

// IsTip reports whether a bone is a hand or a foot, which a model may leave out and a ragdoll has not.
func (b Bone) IsTip() bool { return b == HandL || b == HandR || b == FootL || b == FootR }

// Skeleton is where each bone's joint is in a figure that stands on the origin and faces -Z.
type Skeleton [Bones]geom.Vec3

// offset returns a joint in the space of its parent, when that is longer by a share.
func (s *Skeleton) offset(b Bone, stretch float32) geom.Vec3 {
	return s[b].Sub(s[parents[b]]).Mul(geom.V(1, 1+stretch, 1))
}

// Length returns the reach of the limb that starts at a bone.
func (s *Skeleton) Length(limb Bone) float32 {
	return s.offset(limb+1, 0).Length() + s.offset(limb+2, 0).Length()
}

// Pose is a figure at one moment.
type Pose struct {
	Hips    geom.Vec3
	Turns   [Bones]geom.Quat // each in its parent's space, and the hips' in the world
	Stretch [Bones]float32   // the share by which each is longer than at rest
}

// Place returns where each bone's joint is in the world, and how it is turned.
func (s *Skeleton) Place(p *Pose) (places [Bones]geom.Pose) {
	places[Hips] = geom.Pose{Position: p.Hips, Orientation: p.Turns[Hips]}
	for b := Chest; b < Bones; b++ {
		places[b] = places[parents[b]].Mul(geom.Pose{
			Position: s.offset(b, p.Stretch[parents[b]]), Orientation: p.Turns[b],
		})
	}
	return places
}

// mix turns and stretches the bones from first to last a share of the way to another pose.
func (p *Pose) mix(other *Pose, first, last Bone, share float32) {
	for b := first; b <= last; b++ {
		p.Turns[b] = p.Turns[b].Lerp(other.Turns[b], share)
		p.Stretch[b] = geom.Lerp(p.Stretch[b], other.Stretch[b], share)
	}
}
