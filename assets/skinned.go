package assets

import (
	"slices"

	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
	"tumbledown/sim/level"
)

// skinnedOf returns what it takes to find a figure in a model whose meshes have been bent, or nil if it has no skin.
func skinnedOf(scene *level.Scene, m *gltf.Model, places []geom.Affine) *humanoid.Model {
	if !slices.ContainsFunc(m.Nodes, func(n gltf.Node) bool { return n.Skin != nil }) {
		return nil
	}
	model := &humanoid.Model{Clips: scene.Clips}
	for i, name := range scene.NodeNames() {
		model.Nodes = append(model.Nodes, humanoid.Node{
			Name: name, Parent: m.Nodes[i].Parent, Place: places[i], HasMesh: m.Nodes[i].Mesh != gltf.None,
		})
	}
	for i, node := range m.Nodes {
		if node.Skin == nil {
			continue
		}
		for _, joint := range node.Skin.Joints {
			model.Nodes[joint].IsJoint = true
		}
		bent := scene.Nodes[i].Bent.Vertices // in the order that they are visited here
		trianglesOf(m.Meshes[node.Mesh], func(p *gltf.Primitive, vertex uint32) geom.Vec3 {
			position := bent[0]
			bent = bent[1:]
			if p.Influences != nil {
				joint := node.Skin.Joints[heaviest(&p.Influences[vertex])]
				model.Skin = append(model.Skin, humanoid.Vertex{Position: position, Joint: int32(joint)})
			}
			return position
		})
	}
	for i, node := range m.Nodes { // gltfpack moves each mesh to a node with no name, below the one that had it.
		if node.Name == "" && node.Mesh != gltf.None && node.Parent != gltf.None && !model.Nodes[node.Parent].IsJoint {
			model.Nodes[i].HasMesh = false
			model.Nodes[node.Parent].HasMesh = true
		}
	}
	return model
}

func heaviest(influence *gltf.Influence) uint16 {
	most := 0
	for slot, weight := range influence.Weights {
		if weight > influence.Weights[most] {
			most = slot
		}
	}
	return influence.Joints[most]
}
