package assets

import (
	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// sceneOf returns what the simulation needs of a model.
func sceneOf(name string, m *gltf.Model) *level.Scene {
	scene := &level.Scene{Name: name}
	for i, node := range m.Nodes {
		made := level.Node{
			Name: node.Name, Parent: node.Parent, Mesh: node.Mesh, Extras: node.Extras, Line: node.Line,
			Translation: node.Translation, Rotation: node.Rotation, Scale: node.Scale, Matrix: node.Matrix,
		}
		if node.IsInstance {
			owner := &scene.Nodes[node.Parent]
			owner.Instances = append(owner.Instances, level.Instance{Index: i, Transform: made.Transform()})
		} else {
			scene.Nodes = append(scene.Nodes, made)
		}
	}
	m = new(*m)
	m.Nodes = m.Nodes[:len(scene.Nodes)] // The instances are done with.
	for _, mesh := range m.Meshes {
		scene.Meshes = append(scene.Meshes, trianglesOf(mesh, storedPosition))
	}
	for _, clip := range m.Clips {
		scene.Clips = append(scene.Clips, clip.Name)
	}
	places := make([]geom.Affine, len(m.Nodes)) // in the scene
	for i, node := range m.Nodes {
		places[i] = scene.Nodes[i].Transform()
		if node.Parent != gltf.None {
			places[i] = places[node.Parent].Mul(places[i])
		}
	}
	bendMeshes(scene, m, places)
	scene.Skinned = skinnedOf(scene, m, places)
	implyComponents(scene, m, places)
	return scene
}

func vec(v [3]float32) geom.Vec3 { return geom.V(v[0], v[1], v[2]) }

func storedPosition(p *gltf.Primitive, vertex uint32) geom.Vec3 { return vec(p.Positions[vertex]) }

// bendMeshes gives each node that has a skin or morph targets its mesh as those leave it at rest.
func bendMeshes(scene *level.Scene, m *gltf.Model, places []geom.Affine) {
	skins := map[*gltf.Skin][]geom.Affine{}
	for i, node := range m.Nodes {
		if node.Skin == nil && node.Weights == nil {
			continue
		}
		if skin := node.Skin; skin != nil && skins[skin] == nil {
			for j, joint := range skin.Joints {
				skins[skin] = append(skins[skin],
					places[joint].Mul((&level.Node{Matrix: &skin.InverseBinds[j]}).Transform()))
			}
		}
		joints, place := skins[node.Skin], places[i]
		if scene.Nodes[i].Instances != nil {
			place = geom.At(geom.Vec3{}).Affine()
		}
		scene.Nodes[i].Bent = new(trianglesOf(m.Meshes[node.Mesh],
			func(p *gltf.Primitive, vertex uint32) (bent geom.Vec3) {
				position := storedPosition(p, vertex)
				for j, morph := range p.Morphs {
					if morph.Positions != nil {
						position = position.Add(vec(morph.Positions[vertex]).Scale(node.Weights[j]))
					}
				}
				if joints == nil || p.Influences == nil {
					return place.Apply(position)
				}
				for slot, joint := range p.Influences[vertex].Joints {
					bent = bent.Add(joints[joint].Apply(position).Scale(p.Influences[vertex].Weights[slot]))
				}
				return bent
			}))
	}
}

// trianglesOf keeps only the vertices that triangles use: primitives may share a buffer, and a hull takes every vertex.
func trianglesOf(mesh gltf.Mesh, position func(p *gltf.Primitive, vertex uint32) geom.Vec3) (all world.Triangles) {
	for i := range mesh.Primitives {
		primitive := &mesh.Primitives[i]
		places := make([]uint32, len(primitive.Positions)) // from 1
		for _, index := range primitive.Indices {
			if places[index] == 0 {
				all.Vertices = append(all.Vertices, position(primitive, index))
				places[index] = uint32(len(all.Vertices))
			}
			all.Indices = append(all.Indices, places[index]-1)
		}
	}
	return all
}
