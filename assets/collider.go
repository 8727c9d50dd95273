package assets

import (
	"cmp"
	"encoding/json"

	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

type impliedCollider struct {
	Shape       string      `json:"shape"`
	Size        *[3]float32 `json:"size,omitempty"`
	Radius      *float32    `json:"radius,omitempty"`
	Height      float32     `json:"height,omitzero"`
	Offset      [3]float32  `json:"offset"`
	Friction    float32     `json:"friction"`
	Restitution float32     `json:"restitution"`
	Trigger     bool        `json:"trigger"`
	Layers      uint16      `json:"layers,omitzero"`
	Ignores     uint16      `json:"ignores,omitzero"`
}

// implyColliders returns the collider component of a node, or nil. An entity has one collider, and a mesh or hull is
// made of its own model, so a second collider, or one that needs other triangles, goes on a new node below.
func implyColliders(scene *level.Scene, m *gltf.Model, index int, dynamic bool) (own json.RawMessage) {
	node := &m.Nodes[index]
	for _, source := range node.Colliders {
		c, mesh := colliderOf(scene, &source, dynamic)
		if own == nil && (mesh == gltf.None || mesh == node.Mesh) {
			own = encode(&c)
			continue
		}
		kind := "collider"
		if c.Trigger {
			kind = "trigger"
		}
		scene.Nodes = append(scene.Nodes, level.Node{
			Name: cmp.Or(node.Name, "node") + "_" + kind, Parent: index,
			Scale: [3]float32{1, 1, 1}, Rotation: [4]float32{3: 1},
			Mesh: mesh, Hidden: true, Implied: encode(&implied{Collider: encode(&c)}),
		})
	}
	return own
}

// colliderOf returns a collider, and the scene's mesh that it is made of, which it may add, or none.
func colliderOf(scene *level.Scene, source *gltf.Collider, dynamic bool) (c impliedCollider, mesh int) {
	const endless, planeDepth = 200, 0.5 // metres
	c = impliedCollider{
		Shape: "hull", Friction: source.Friction, Restitution: source.Restitution, Trigger: source.Trigger,
		Layers: source.Layers.On, Ignores: source.Layers.Ignores,
	}
	switch {
	case source.Shape == gltf.MeshShape:
		if !source.Convex && !dynamic && !source.Trigger {
			c.Shape = "mesh"
		}
		return c, source.Mesh
	case source.Shape == gltf.Box:
		c.Shape = "box"
		c.Size = &source.Size
	case source.Shape == gltf.Plane:
		c.Shape = "box"
		c.Offset[1] = -planeDepth / 2
		c.Size = &[3]float32{cmp.Or(source.Size[0], endless), planeDepth, cmp.Or(source.Size[2], endless)}
	case source.Shape == gltf.Sphere:
		c.Shape = "sphere"
		c.Radius = &source.Top
	case source.Shape == gltf.Capsule && source.Top == source.Bottom:
		c.Shape = "capsule"
		c.Radius = &source.Top
		c.Height = source.Size[1] + source.Top + source.Bottom
	default:
		scene.Meshes = append(scene.Meshes, rings(source))
		return c, len(scene.Meshes) - 1
	}
	return c, gltf.None
}

// rings returns points whose hull is a cylinder, a cone or a tapered capsule.
func rings(source *gltf.Collider) (points world.Triangles) {
	sides, steps := 16, 1
	if source.Shape == gltf.Capsule {
		sides, steps = 8, 3
	}
	for end, radius := range [...]float32{source.Bottom, source.Top} {
		sign := float32(2*end - 1)
		for step := range steps {
			rise, across := geom.SinCos(float32(step) * (geom.Pi / 4))
			for side := range sides {
				sin, cos := geom.SinCos(float32(side) * (2 * geom.Pi) / float32(sides))
				point := geom.V(across*cos, sign*rise, across*sin).Scale(radius).
					Add(geom.Up(source.Size[1]).Scale(sign / 2))
				points.Vertices = append(points.Vertices, point)
			}
		}
	}
	// A hull takes no notice of these, but a mesh needs one.
	points.Indices = []uint32{0, 1, uint32(len(points.Vertices) - 1)}
	return points
}
