package level

import (
	"fmt"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// instance is one use of a prefab. Its slices go by the prefab's nodes.
type instance struct {
	name      string
	entry     *jsontree.Value // in the level; nil for a template
	prefab    *prefab
	pose      geom.Pose // in the world, once it has been put in its parent's space
	scale     geom.Vec3
	axes      geom.Mat3 // the scale, with any shear
	changes   map[int]change
	overrides []*jsontree.Value // the level's components
	entities  []ecs.Entity      // zero for a node that is only part of a model

	parentName *jsontree.Value // or nil
	parent     *instance
	depth      int       // how many instances are above it
	root       geom.Pose // of its first entity, in the world
}

func newInstance(name string, p *prefab) *instance {
	return &instance{
		name: name, prefab: p, pose: geom.At(geom.Vec3{}), scale: geom.V(1, 1, 1), axes: identity().Linear,
		overrides: make([]*jsontree.Value, len(p.nodes)), entities: make([]ecs.Entity, len(p.nodes)),
	}
}

// layers returns a node's objects of components, in the order that they are merged.
func (in *instance) layers(node int) []*jsontree.Value {
	if in.overrides[node] == nil {
		return in.prefab.nodes[node].layers
	}
	return append(slices.Clip(in.prefab.nodes[node].layers), in.overrides[node])
}

// topmost returns what the last layer to mention a node's component says of it, or nil.
func (l *loader) topmost(in *instance, node int, kind ecs.Kind) *jsontree.Value {
	for _, layer := range slices.Backward(in.layers(node)) {
		if v := l.member(layer, kind); v != nil {
			return v
		}
	}
	return nil
}

// role is what a node becomes.
type role struct {
	entity   int       // the node at or above it that is an entity
	depth    int       // how many entities are above that one
	covered  bool      // it or a node above has a body, or a collider, even a null one
	pose     geom.Pose // of an entity, in the instance's space
	scale    geom.Vec3
	axes     geom.Mat3 // which those two stand for, and which may be sheared as well
	parts    []world.Part
	compound bool // an entity below it has a collider that joins its body
	hidden   bool // it or a node above is, so it becomes nothing
	carrier  int  // the node at or above it that has a body, or −1
}

func (r *role) checkNesting() error {
	if r.depth == maxNesting {
		return fmt.Errorf("entities are nested more than %d deep", maxNesting)
	}
	return nil
}

// layOut decides which nodes become entities, where they stand, and which meshes each takes along.
// A node with components is an entity, and so is a mesh that nothing covers, which will be static.
// But a plain model stays one entity, so that the seams between its meshes are inner edges.
func (l *loader) layOut(in *instance) []role {
	nodes := in.prefab.nodes
	roles, transforms := make([]role, len(nodes)), make([]geom.Affine, len(nodes))
	plain := in.isPlain()
	for i := range nodes {
		node := in.node(i)
		above := role{depth: in.depth - 1, carrier: -1}
		toInstance := geom.Affine{Linear: in.axes}
		if i > 0 {
			above, toInstance = roles[node.parent], transforms[node.parent]
		}
		transforms[i] = toInstance.Mul(node.transform)
		r := &roles[i]
		if node.hidden || above.hidden {
			r.hidden = true
			continue
		}
		r.entity = above.entity
		r.depth = above.depth
		r.carrier = above.carrier
		if given(l.topmost(in, i, world.Bodies)) {
			r.carrier = i
		}
		collider := l.topmost(in, i, world.Colliders)
		r.covered = above.covered || r.carrier >= 0 || collider != nil
		if given(collider) && r.carrier >= 0 && r.carrier != i {
			roles[r.carrier].compound = true
		}
		hasMesh := node.mesh.Triangles != nil
		if i == 0 || in.layers(i) != nil || hasMesh && !r.covered && !plain {
			r.entity = i
			r.depth++
			r.pose, r.scale = split(transforms[i], in.scale)
			r.axes = transforms[i].Linear
		}
		if owner := &roles[r.entity]; hasMesh {
			toOwner := owner.pose.Relative(geom.At(geom.Vec3{})).Affine()
			node.mesh.Transform = toOwner.Mul(transforms[i])
			node.mesh.Scene = toOwner.Mul(geom.Affine{Linear: in.axes}).Mul(node.mesh.Scene)
			if node.bent {
				node.mesh.Transform = node.mesh.Scene
			}
			owner.parts = appendParts(owner.parts, node.mesh, node.copies)
		}
	}
	return roles
}

// isPlain reports whether no node below the root has a component, other than a light of glTF's.
func (in *instance) isPlain() bool {
	for i := 1; i < len(in.prefab.nodes); i++ {
		if in.layers(i) != nil && (!in.prefab.nodes[i].onlyLight || in.overrides[i] != nil) {
			return false
		}
	}
	return true
}

// appendParts appends a node's mesh, or else a copy of it for each of some places.
func appendParts(parts []world.Part, mesh world.Part, places []Instance) []world.Part {
	if places == nil {
		return append(parts, mesh)
	}
	parts = slices.Grow(parts, len(places))
	for _, place := range places {
		part := mesh
		part.Index = place.Index
		part.Transform = mesh.Transform.Mul(place.Transform)
		parts = append(parts, part)
	}
	return parts
}

func given(v *jsontree.Value) bool { return v != nil && v.Kind != jsontree.Null }

// split parts a transform into a pose and a scale. The mirroring of an instance's own scale stays in that.
func split(transform geom.Affine, own geom.Vec3) (geom.Pose, geom.Vec3) {
	signs := geom.V(sign(own.X), sign(own.Y), sign(own.Z))
	turn := transform.Linear.Mul(geom.Diagonal(signs)).Rotation()
	axes := turn.Matrix()
	stretch := func(axis, column geom.Vec3) float32 {
		length := column.Length()
		if geom.Abs(length-1) < 1e-5 { // A turn alone must not change a size.
			length = 1
		}
		return length * sign(axis.Dot(column))
	}
	scale := geom.V(stretch(axes.X, transform.Linear.X), stretch(axes.Y, transform.Linear.Y),
		stretch(axes.Z, transform.Linear.Z))
	return geom.Pose{Position: transform.Offset, Orientation: turn}, scale
}

func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}
