// Package figure animates a two-legged character from how it moves: there are no clips. Feet are planted, hands are
// given places to be, and limbs bend to reach them. It imports geom and humanoid. Angles are radians.
package figure

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
)

// Bone is a rigid part of a figure.
type Bone = humanoid.Bone

// The bones. Each comes after its parent, and a limb's three are in a row.
const (
	Hips      = humanoid.Hips
	Chest     = humanoid.Chest
	Head      = humanoid.Head
	UpperArmL = humanoid.UpperArmL
	LowerArmL = humanoid.LowerArmL
	HandL     = humanoid.HandL
	UpperArmR = humanoid.UpperArmR
	LowerArmR = humanoid.LowerArmR
	HandR     = humanoid.HandR
	UpperLegL = humanoid.UpperLegL
	LowerLegL = humanoid.LowerLegL
	FootL     = humanoid.FootL
	UpperLegR = humanoid.UpperLegR
	LowerLegR = humanoid.LowerLegR
	FootR     = humanoid.FootR
	Bones     = humanoid.Bones // how many there are
)

// Names are what models call the bones.
var Names = humanoid.BoneNames

// BoneNamed returns the bone that a model or a ragdoll calls so.
func BoneNamed(name string) (Bone, bool) {
	i := slices.Index(Names[:], name)
	return Bone(max(i, 0)), i >= 0
}

var parents = humanoid.Parents

// Left and then right.
var (
	Arms  = [2]Bone{UpperArmL, UpperArmR}
	Legs  = [2]Bone{UpperLegL, UpperLegR}
	Sides = [2]float32{-1, 1}
)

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
