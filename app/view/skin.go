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
		node := &p.Model.Nodes[index]
		if node.Mesh == gltf.None || node.IsInstance || p.Hidden[index] {
			continue
		}
		style.Morphs = p.Weights[index]
		for i, piece := range v.meshes.Model(p.Model, node.Mesh) {
			style.Mesh = piece.Mesh
			style.Material = piece.Material
			style.Transform = mgl32.Ident4()
			style.Joints = p.Joints(node.Skin)
			if node.Skin == nil || p.Model.Meshes[node.Mesh].Primitives[i].Influences == nil {
				style.Transform = p.World[index]
				style.Joints = nil
			}
			v.scene.Instances = append(v.scene.Instances, style)
		}
	}
}
