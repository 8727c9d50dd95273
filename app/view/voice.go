//go:build cgo

package view

import (
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// mouth names the part of a character's model that goes with its head, and opens as its player talks.
const mouth = "mouth"

// addMouth draws a character's mouth. The move takes the standing model's head to where that is now.
func (v *View) addMouth(character ecs.Entity, move geom.Affine, style gfx.Instance) {
	if part := v.partNamed(character, mouth); part != nil {
		v.addPart(part, move.Mul(part.Transform).Mul(geom.Affine{Linear: geom.Diagonal(v.mouthScale(character))}), style)
	}
}

// mouthScale draws a mouth from a grin at rest to a round shout.
func (v *View) mouthScale(character ecs.Entity) geom.Vec3 {
	var open float32
	if player.IsPlayer(v.Frame, character) {
		open = v.Mouths[player.Players.Get(v.Frame, character).Number()]
	}
	return geom.V(1, 1, 1).Lerp(geom.V(0.8, 2.3, 0.7), open)
}

// addLimbsMouth draws the mouth on a ragdoll's limb, if that is its head.
func (v *View) addLimbsMouth(character ecs.Entity, part *world.Part, place geom.Affine, style gfx.Instance) {
	if part.Node == bones[head].name {
		back := part.Transform.Linear.Inverse()
		v.addMouth(character, place.Mul(geom.Affine{Linear: back, Offset: back.Apply(part.Transform.Offset).Neg()}), style)
	}
}

// Overhead returns where a character's nameplate hangs, between the ticks.
func (v *View) Overhead(character ecs.Entity) geom.Vec3 {
	const overHips, overEyes = 0.8, 0.5 // m
	if ragdoll.Owners.Has(v.Frame, character) {
		return v.pose(character).Position.Add(geom.Up(overHips))
	}
	return v.pose(character).Position.Add(player.Gaze(v.Frame, character).Position.Sub(v.Frame.Pose(character).Position)).Add(geom.Up(overEyes))
}

// Camera returns its pose, and its vertical field of view in degrees.
func (v *View) Camera() (geom.Pose, float32) { return v.camera, v.fieldOfView() }
