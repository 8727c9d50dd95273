//go:build cgo

package view

import (
	"tumbledown/assets/gltf"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// addEntity reports whether how the entity looks follows from its node and its pose alone.
func (v *View) addEntity(e ecs.Entity, node *world.Node) (fixed bool) {
	whole := ragdoll.Whole(v.Frame, e)
	style := gfx.Instance{
		Flash:      v.flashOf(whole),
		Tint:       v.tint(e),
		Highlight:  whole == v.target || e == v.Selected || whole == v.Selected,
		ShadowOnly: whole == v.Avatar && !v.orbit.outside(),
	}
	switch model, a, down := v.Frame.Library().Model(node.Model), v.actors[whole], ragdoll.Owners.Has(v.Frame, e); {
	case a != nil && e == whole && (a.lies || !down):
		v.addActor(e, a, style)
	case down: // Its limbs are drawn in its place.
	case a != nil && a.lies: // It is a limb of one that is drawn whole.
	case model != nil && v.addAnimated(e, model, style):
	case model != nil:
		return v.addModel(e, model, style) && whole == e
	case whole != e:
		v.addLimb(e, node, style)
	case !v.modelAbove(node):
		v.addCollider(e, node, style)
		v.addSprings(e)
	default:
		return true
	}
	return false
}

// addModel reports the same.
func (v *View) addModel(e ecs.Entity, model *world.Model, style gfx.Instance) (fixed bool) {
	place := v.pose(e).Affine()
	for i := range model.Parts {
		v.addPart(&model.Parts[i], place.Mul(v.placeOf(e, &model.Parts[i])), style)
	}
	v.addRopes(e, model)
	// Ropes end on other bodies, which keep still only while this one sleeps.
	settled := len(world.Joints.Of(v.Frame, e)) == 0 || v.Frame.Physics.Asleep(v.Frame.Body(e))
	return settled && !door.Locks.Has(v.Frame, e) && !ragdoll.Ragdollables.Has(v.Frame, e) && e != v.Avatar
}

func (v *View) addPart(part *world.Part, place geom.Affine, style gfx.Instance) {
	for _, piece := range v.meshes.Model(gltf.Of(v.Level, part.File), part.Mesh) {
		v.addPiece(piece, place, style)
	}
}

func (v *View) addPiece(piece gfx.Piece, place geom.Affine, style gfx.Instance) {
	style.Mesh = piece.Mesh
	style.Material = piece.Material
	style.Transform = matrix(place)
	v.scene.Instances = append(v.scene.Instances, style)
}

// modelAbove reports whether a node is only a collider for the model of one above it.
func (v *View) modelAbove(node *world.Node) bool {
	for ; node != nil; node = world.Nodes.Get(v.Frame, node.Parent) {
		if node.Model != 0 {
			return true
		}
	}
	return false
}

// addCollider draws a solid collider that has no model as its shape.
func (v *View) addCollider(e ecs.Entity, node *world.Node, style gfx.Instance) {
	found := world.Colliders.Get(v.Frame, e)
	if found == nil || found.Trigger {
		return
	}
	c := found.Scaled(node.Scale)
	var piece gfx.Piece
	switch c.Shape {
	case world.Sphere:
		piece = v.meshes.Sphere(c.Radius, c.Material.String())
	case world.Ramp:
		piece = v.meshes.Ramp(c.Size, c.Material.String())
	case world.Capsule:
		piece = v.meshes.Capsule(c.Radius, c.Height, c.Material.String())
	default:
		piece = v.meshes.Box(vec(c.Size), c.Material.String())
	}
	v.addPiece(piece, v.pose(e).Mul(c.Pose()).Affine().Mul(geom.Affine{Linear: c.Distortion()}), style)
}

// modelOf returns an entity's model, or nil.
func (v *View) modelOf(e ecs.Entity) *world.Model {
	return v.Frame.Library().Model(world.Nodes.Get(v.Frame, e).Model)
}
