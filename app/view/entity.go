//go:build cgo

package view

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/present"
	"tumbledown/assets/gltf"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// plain is the style of an entity that no presenter has restyled.
var plain present.Style

// addEntity reports whether how the entity looks follows from its node, its pose and its style alone.
func (v *View) addEntity(e ecs.Entity, node *world.Node) (fixed bool) {
	own := cmp.Or(v.Style(e), &plain)
	if own.Hidden {
		return false
	}
	whole := cmp.Or(own.LimbOf, e)
	shared := cmp.Or(v.Style(whole), &plain)
	defer v.alter(len(v.scene.Instances), e, whole)
	style := gfx.Instance{
		Flash:      shared.Flash,
		Tint:       linear(shared.Tint),
		Highlight:  shared.Highlighted || e == v.Selected || whole == v.Selected,
		ShadowOnly: whole == v.Avatar && !v.Camera.Outside,
	}
	switch model := v.Frame.Library().Model(node.Model); {
	case len(own.Parts) > 0:
		for _, part := range own.Parts {
			v.addPart(part.Part, part.Place, style)
		}
	case v.Character(e) != nil && v.Character(e).Skin != nil:
		v.addSkin(&v.Character(e).Skin.Posed, style)
	case v.Character(e) != nil:
		for part, place := range v.Character(e).Parts {
			v.addPart(part, place, style)
		}
	case model != nil && model.Fragment != nil:
		v.addShard(e, model.Fragment, own.Shrink, v.painted(e, style))
	case model != nil && v.addAnimated(e, model, style):
	case model != nil:
		return v.addModel(e, model, own.Moved, style)
	case whole != e:
		v.addLimb(e, whole, node, style)
	case !v.modelAbove(node):
		v.addCollider(e, node, style)
		v.addSprings(e)
	default:
		return true
	}
	return false
}

// alter changes an entity's instances, which are those since one, as its style and the weather say.
func (v *View) alter(first int, e, whole ecs.Entity) {
	if cmp.Or(v.Style(e), &plain).Dark {
		v.putOut(first)
	}
	if share := cmp.Or(v.Style(whole), &plain).Shrink; share > 0 && !world.Shards.Has(v.Frame, e) {
		v.shrink(first, v.Center(whole), share)
	}
	if v.Frost && v.isFloor(e) {
		v.freeze(first)
	}
}

// shrink draws the instances since one some of the way in to a point.
func (v *View) shrink(first int, middle geom.Vec3, share float32) {
	size := max(1-share, 0.001)
	toward := matrix(geom.Affine{Linear: geom.Diagonal(geom.V(size, size, size)), Offset: middle.Scale(1 - size)})
	for i := first; i < len(v.scene.Instances); i++ {
		v.scene.Instances[i].Transform = toward.Mul4(v.scene.Instances[i].Transform)
	}
}

// isFloor reports whether an entity is static, or is a piece of stone that has been set moving.
func (v *View) isFloor(e ecs.Entity) bool {
	body := world.Bodies.Get(v.Frame, e)
	return body == nil || body.Kinematic && present.MaterialOf(v.Frame, e) == "stone"
}

// freeze glazes the instances since one, but for what glows.
func (v *View) freeze(first int) {
	for i := first; i < len(v.scene.Instances); i++ {
		if instance := &v.scene.Instances[i]; instance.Material.Emissive == (mgl32.Vec3{}) {
			instance.Material = v.meshes.Frozen(instance.Material)
		}
	}
}

// addModel reports the same.
func (v *View) addModel(e ecs.Entity, model *world.Model, moved []present.MovedPart, style gfx.Instance) (fixed bool) {
	place := v.Pose(e).Affine()
	for i := range model.Parts {
		part := &model.Parts[i]
		local := part.Transform
		for _, m := range moved {
			if m.Node == part.Node {
				local = local.Mul(m.Pose.Affine())
			}
		}
		v.addPart(part, place.Mul(local), style)
	}
	v.addRopes(e, model)
	// Ropes end on other bodies, which keep still only while this one sleeps.
	return len(world.Joints.Of(v.Frame, e)) == 0 || v.Frame.Physics.Asleep(v.Frame.Body(e))
}

// addLimb draws a limb that has no model as its whole's part of the same name, or failing that as its collider.
func (v *View) addLimb(limb, whole ecs.Entity, node *world.Node, style gfx.Instance) {
	if model := v.Model(whole); model != nil {
		name := v.Frame.Library().String(v.Frame.NameOf(limb).Node)
		if i := slices.IndexFunc(model.Parts, func(p world.Part) bool { return p.Node == name }); i >= 0 {
			v.addPart(&model.Parts[i], v.Pose(limb).Affine().Mul(geom.Affine{Linear: geom.Diagonal(node.Scale)}), style)
			return
		}
	}
	v.addCollider(limb, node, style)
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
		if node.Model != 0 || node.Apart {
			return node.Model != 0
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
	pose := v.Pose(e).Mul(c.Pose())
	var piece gfx.Piece
	switch {
	case c.Shape == world.Sphere:
		piece = v.meshes.Sphere(c.Radius, c.Material.String())
	case c.Shape == world.Ramp:
		piece = v.meshes.Ramp(c.Size, c.Material.String())
	case c.Shape == world.Capsule:
		piece = v.meshes.Capsule(c.Radius, c.Height, c.Material.String())
	case v.Frame.Above(e, world.Bodies) == 0:
		piece = v.meshes.Block(vec(c.Size), vec(pose.Orientation.Unrotate(pose.Position)), c.Material.String())
	default:
		piece = v.meshes.Box(vec(c.Size), c.Material.String())
	}
	v.addPiece(piece, pose.Affine().Mul(geom.Affine{Linear: c.Distortion()}), v.painted(e, style))
}

// painted returns a style with the tint of an entity's paint, unless it has a presenter's.
func (v *View) painted(e ecs.Entity, style gfx.Instance) gfx.Instance {
	if paint := presentation.Paints.Get(v.Frame, e); paint != nil && style.Tint == (mgl32.Vec3{}) {
		const black = 1e-4 // A tint of zero is none.
		style.Tint = linear(paint.Color).Add(mgl32.Vec3{black, black, black})
	}
	return style
}
