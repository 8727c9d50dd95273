//go:build cgo

package view

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/present/skin"
	"tumbledown/assets/gltf"
	"tumbledown/gfx"
)

// addSkin draws a character's rigged model.
func (v *View) addSkin(p *skin.Posed, style gfx.Instance) {
	for index := range p.Model.Nodes {
		if node := &p.Model.Nodes[index]; node.Mesh != gltf.None && !node.IsInstance && !p.Hidden[index] {
			v.addNode(p, index, node.Mesh, mgl32.Ident4(), style)
		}
	}
}

// addNode draws a mesh as one node of a posed model has it, with the model's scene at a place.
func (v *View) addNode(p *skin.Posed, node, mesh int, place mgl32.Mat4, style gfx.Instance) {
	joints := p.Joints(p.Model.Nodes[node].Skin)
	style.Morphs = p.Weights[node]
	for i, piece := range v.meshes.Model(p.Model, mesh) {
		style.Mesh = piece.Mesh
		style.Material = piece.Material
		style.Transform = place
		style.Joints = joints
		if joints == nil || p.Model.Meshes[mesh].Primitives[i].Influences == nil {
			style.Transform = place.Mul4(p.World[node])
			style.Joints = nil
		}
		v.scene.Instances = append(v.scene.Instances, style)
	}
}
