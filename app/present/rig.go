package present

import (
	"slices"

	"tumbledown/app/present/figure"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// rig is a character's model, sorted onto the bones whose names its parts bear.
type rig struct {
	figure.Skeleton
	parts []riggedPart
}

type riggedPart struct {
	*world.Part
	bone   figure.Bone
	facial facial
	place  geom.Affine // from the bone's joint
}

// rigOf returns nil for a model that lacks one of a ragdoll's eleven limbs.
func (v *View) rigOf(model *world.Model) *rig {
	r, found := v.characters.rigs[model]
	if !found && model != nil {
		r = newRig(model)
		v.characters.rigs[model] = r
	}
	return r
}

func newRig(model *world.Model) *rig {
	r := &rig{}
	for b, name := range figure.Names {
		switch i := slices.IndexFunc(model.Parts, func(p world.Part) bool { return p.Node == name }); {
		case i >= 0:
			r.Skeleton[b] = model.Parts[i].Transform.Offset
		case figure.Bone(b).IsTip(): // The lower bone is taken to be as long as the upper.
			r.Skeleton[b] = r.Skeleton[b-1].Scale(2).Sub(r.Skeleton[b-2])
			r.Skeleton[b].Y = max(r.Skeleton[b].Y, 0)
		default:
			return nil
		}
	}
	// Parts whose origins are not at their joints cannot be swung about them.
	for _, limb := range slices.Concat(figure.Arms[:], figure.Legs[:]) {
		if min(r.Skeleton[limb].Distance(r.Skeleton[limb+1]), r.Skeleton[limb+1].Distance(r.Skeleton[limb+2])) < 0.001 {
			return nil
		}
	}
	for i := range model.Parts {
		part := riggedPart{
			Part: &model.Parts[i], facial: facials[model.Parts[i].Node], place: model.Parts[i].Transform,
		}
		if bone, found := figure.BoneNamed(part.Node); found {
			part.bone = bone
		} else if part.facial != plain {
			part.bone = figure.Head
		}
		part.place.Offset = part.place.Offset.Sub(r.Skeleton[part.bone])
		r.parts = append(r.parts, part)
	}
	return r
}

// on returns where a part is drawn, given its bone's place and the share by which that is stretched.
func (p *riggedPart) on(bone geom.Pose, stretch float32) geom.Affine {
	place := bone.Affine()
	place.Linear.Y = place.Linear.Y.Scale(1 + stretch)
	return place.Mul(p.place)
}
