//go:build cgo

package view

import (
	"maps"

	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// The bones of a figure. A model's parts follow the bones whose names they bear.
const (
	hips = iota
	chest
	head
	upperArmL
	lowerArmL
	upperArmR
	lowerArmR
	upperLegL
	lowerLegL
	upperLegR
	lowerLegR
	boneCount
)

var bones = [boneCount]struct {
	name   string
	parent int
}{
	{"hips", hips}, {"chest", hips}, {"head", chest},
	{"upper_arm_l", chest}, {"lower_arm_l", upperArmL}, {"upper_arm_r", chest}, {"lower_arm_r", upperArmR},
	{"upper_leg_l", hips}, {"lower_leg_l", upperLegL}, {"upper_leg_r", hips}, {"lower_leg_r", upperLegR},
}

// posture is each bone's turn about X, Y and Z, in radians. About X, a hanging limb swings forward.
type posture [boneCount]geom.Vec3

// stride is how far a figure is through its step, and how hard it is running.
type stride struct{ phase, effort, airborne float32 }

func (v *View) updateStrides() {
	maps.DeleteFunc(v.strides, func(e ecs.Entity, _ *stride) bool { return !ground.Trackers.Has(v.Frame, e) })
	for e, tracker := range ground.Trackers.All(v.Frame) {
		if v.strides[e] == nil {
			v.strides[e] = &stride{}
		}
		s := v.strides[e]
		_, floor := tracker.Surface()
		speed := v.Frame.Physics.Velocity(v.Frame.Body(e)).Sub(floor).Flat().Length()
		var airborne float32
		if !tracker.Grounded() && v.Frame.Tick > 1 {
			speed, airborne = 0, 1
		}
		const radiansPerMetre, fullEffort = 2.6, 5
		s.phase = geom.WrapAngle(s.phase + radiansPerMetre*speed*v.Elapsed)
		s.effort += (geom.Min(speed/fullEffort, 1) - s.effort) * v.ease(10)
		s.airborne += (airborne - s.airborne) * v.ease(10)
	}
}

func (v *View) walkPosture(e ecs.Entity) (p posture) {
	s := v.strides[e]
	breath := sin(2*v.time + float32(uint32(e)))
	p[chest].X, p[head].X = 0.025*breath-0.15*s.effort, -0.02*breath
	for side, sign := range [...]float32{-1, 1} {
		swing, lift := sign*sin(s.phase)*s.effort, geom.Max(0, sign*sin(s.phase+geom.Pi/2))*s.effort
		arm, leg := upperArmL+2*side, upperLegL+2*side
		p[arm] = geom.V(-0.7*swing, 0, sign*(0.08+0.02*breath+0.7*s.airborne))
		p[arm+1].X = 0.15 + 0.7*s.effort
		p[leg].X = 0.8*swing + (0.4+0.2*sign)*s.airborne
		p[leg+1].X = -1.1*lift - 0.7*s.airborne
	}
	return p
}

// addFigure draws a standing character, with each part swung about its own origin.
func (v *View) addFigure(e ecs.Entity, model *world.Model, style gfx.Instance) {
	p := v.walkPosture(e)
	v.carryPosture(e, &p)
	v.kickPosture(e, &p)
	v.enemyPosture(e, &p)

	body := v.pose(e)
	var moves [boneCount]geom.Pose
	moves[hips] = body
	for i, bone := range bones {
		var joint geom.Vec3
		if part := v.partNamed(e, bone.name); part != nil {
			joint = part.Transform.Offset
		}
		turn := geom.Euler(p[i])
		moves[i] = moves[bone.parent].Mul(geom.Pose{Position: joint.Sub(turn.Rotate(joint)), Orientation: turn})
	}
	for i := range model.Parts {
		part, move := &model.Parts[i], body
		for j, bone := range bones {
			if bone.name == part.Node {
				move = moves[j]
			}
		}
		if part.Node != mouth {
			v.addPart(part, move.Affine().Mul(part.Transform), style)
		}
	}
	v.addMouth(e, moves[head].Affine(), style)
}

// addOwnLimb draws one of the local avatar's bones before the camera, swung about a joint in the camera's space.
func (v *View) addOwnLimb(bone int, joint geom.Vec3, turn geom.Quat) {
	if part := v.partNamed(v.Avatar, bones[bone].name); part != nil {
		place := v.camera.Mul(geom.Pose{Position: joint, Orientation: turn}).Affine()
		v.addPart(part, place.Mul(geom.Affine{Linear: part.Transform.Linear}), gfx.Instance{Tint: v.tint(v.Avatar)})
	}
}
