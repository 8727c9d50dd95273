//go:build cgo

package view

import (
	"cmp"

	"tumbledown/app/view/internal/meshes"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func (v *View) addEntity(e ecs.Entity, node *world.Node) {
	whole := ragdoll.Whole(v.Frame, e)
	style := gfx.Instance{
		Tint:       v.tint(e),
		Highlight:  whole == v.target || e == v.Selected || whole == v.Selected,
		ShadowOnly: whole == v.Avatar && !v.orbit.outside(),
	}
	switch model, a, down := v.Frame.Library().Model(node.Model), v.actors[whole], ragdoll.Owners.Has(v.Frame, e); {
	case a != nil && e == whole && (a.lies || !down):
		v.addActor(a, style)
	case down: // Its limbs are drawn in its place.
	case a != nil && a.lies: // It is a limb of one that is drawn whole.
	case model != nil && v.addAnimated(e, model, style):
	case model != nil:
		place := v.pose(e).Affine()
		for i := range model.Parts {
			v.addPart(&model.Parts[i], place.Mul(model.Parts[i].Transform), style)
		}
	case whole != e:
		v.addLimb(e, node, style)
	case !v.modelAbove(node):
		v.addCollider(e, node, style)
		v.addRopes(e)
	}
}

func (v *View) addPart(part *world.Part, place geom.Affine, style gfx.Instance) {
	pieces, err := v.meshes.Model(v.Level.Model(part.File), part.Mesh)
	v.err = cmp.Or(v.err, err)
	for _, piece := range pieces {
		v.addPiece(piece, place, style)
	}
}

func (v *View) addPiece(piece meshes.Piece, place geom.Affine, style gfx.Instance) {
	style.Mesh, style.Material, style.Transform = piece.Mesh, piece.Material, matrix(place)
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
	var piece meshes.Piece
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
	v.addPiece(piece, v.pose(e).Mul(c.Pose()).Affine(), style)
}

// addRopes draws the springs and distance joints of an entity that has no model to explain them.
func (v *View) addRopes(e ecs.Entity) {
	joints := world.Joints.Of(v.Frame, e)
	for i := range joints {
		own, other, apart := joints[i].Ends(v.Frame, e)
		if apart {
			v.addRod(v.pose(e).Apply(own), v.pose(joints[i].To).Apply(other), 0.02, nil)
		}
	}
}

// addRod draws a straight line, of wood unless it is given a material.
func (v *View) addRod(from, to geom.Vec3, radius float32, material *gfx.Material) {
	if along := to.Sub(from); along.Length() > radius {
		piece, across := v.meshes.Capsule(radius, 1, "wood"), along.Unit().Perpendicular()
		piece.Material = cmp.Or(material, piece.Material)
		stretch := geom.Mat3{X: across, Y: along, Z: across.Cross(along.Unit())}
		v.addPiece(piece, geom.Affine{Linear: stretch, Offset: from.Lerp(to, 0.5)}, gfx.Instance{})
	}
}

// modelOf returns an entity's model, or nil.
func (v *View) modelOf(e ecs.Entity) *world.Model {
	return v.Frame.Library().Model(world.Nodes.Get(v.Frame, e).Model)
}
