package gltf

import (
	"cmp"
	"fmt"
	"slices"
)

// scene reads the default scene, and returns the indices of its nodes in the file.
func (l *loader) scene() (shown []int, err error) {
	parents, err := l.parents()
	if err != nil {
		return nil, err
	}
	roots, err := l.roots(parents)
	if err != nil {
		return nil, err
	}
	l.model.Nodes = slices.Grow(l.model.Nodes, len(l.doc.Nodes))
	shown, err = l.walk(roots)
	if err != nil {
		return nil, err
	}
	for _, index := range shown {
		if err := l.dress(index, parents); err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", index, err)
		}
	}
	return shown, nil
}

// parents returns the parent of each of the file's nodes, once they are known to form trees.
func (l *loader) parents() ([]int, error) {
	parents := slices.Repeat([]int{None}, len(l.doc.Nodes))
	for i, n := range l.doc.Nodes {
		for _, child := range cmp.Or(n, &node{}).Children {
			if _, err := at(l.doc.Nodes, "nodes", child); err != nil {
				return nil, fmt.Errorf("nodes[%d]: children: %w", i, err)
			}
			if parents[child] != None {
				return nil, fmt.Errorf("nodes[%d] is in a cycle or has two parents", child)
			}
			parents[child] = i
		}
	}
	climbedFrom := make([]int, len(parents)) // from 1
	for start := range parents {
		i := start
		for ; i != None && climbedFrom[i] == 0; i = parents[i] {
			climbedFrom[i] = start + 1
		}
		if i != None && climbedFrom[i] == start+1 {
			return nil, fmt.Errorf("nodes[%d] is in a cycle: it is its own ancestor", i)
		}
	}
	return parents, nil
}

// roots returns the top nodes of the default scene or, in a file without scenes, all that have no parent.
func (l *loader) roots(parents []int) (roots []int, err error) {
	if l.doc.Scene == nil && len(l.doc.Scenes) == 0 {
		for i, parent := range parents {
			if parent == None {
				roots = append(roots, i)
			}
		}
		return roots, nil
	}
	scene, err := at(l.doc.Scenes, "scenes", *cmp.Or(l.doc.Scene, new(0)))
	if err != nil {
		return nil, err
	}
	return scene.Nodes, nil
}

// walk adds trees of bare nodes to the model, and returns their indices in the file. It goes depth first,
// with a stack of its own, as a file may nest without end.
func (l *loader) walk(roots []int) (added []int, err error) {
	type visit struct{ index, parent int }
	var stack []visit
	push := func(children []int, parent int) {
		for _, child := range slices.Backward(children) {
			stack = append(stack, visit{child, parent})
		}
	}
	for push(roots, None); len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		source, err := at(l.doc.Nodes, "nodes", next.index)
		if err != nil {
			return nil, err
		}
		if _, seen := l.placeOf[next.index]; seen {
			return nil, fmt.Errorf("nodes[%d] is in the scene twice", next.index)
		}
		n, err := source.bare(next.parent)
		if err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", next.index, err)
		}
		push(source.Children, len(l.model.Nodes))
		l.placeOf[next.index] = len(l.model.Nodes)
		l.model.Nodes = append(l.model.Nodes, n)
		added = append(added, next.index)
	}
	return added, nil
}

// bare returns a node's name and place.
func (source *node) bare(parent int) (Node, error) {
	n := Node{Name: source.Name, Parent: parent, Scale: [3]float32{1, 1, 1}, Rotation: [4]float32{3: 1}, Mesh: None}
	var matrix [16]float32
	if err := cmp.Or(
		vector("translation", source.Translation, n.Translation[:]), vector("rotation", source.Rotation, n.Rotation[:]),
		vector("scale", source.Scale, n.Scale[:]), vector("matrix", source.Matrix, matrix[:]),
	); err != nil {
		return n, err
	}
	if n.Rotation == [4]float32{} {
		return n, fmt.Errorf("rotation: %v is not a unit quaternion", n.Rotation)
	}
	if source.Matrix != nil {
		n.Matrix = &matrix
	}
	return n, nil
}

// dress gives a node of the scene all that it carries.
func (l *loader) dress(index int, parents []int) (err error) {
	source, n := l.doc.Nodes[index], l.model.Nodes[l.placeOf[index]]
	if string(source.Extras) != "null" {
		n.Extras = source.Extras
	}
	if !l.binary {
		n.Line = source.line
	}
	if source.Mesh != nil {
		if n.Mesh, err = l.instance(*source.Mesh); err != nil {
			return err
		}
		if err := l.rig(&n, source, parents); err != nil {
			return err
		}
		if err := l.instances(&n, l.placeOf[index], source.Extensions.Instancing.Attributes); err != nil {
			return fmt.Errorf("%s: %w", gpuInstancing, err)
		}
	}
	if n.Light, err = l.light(source.Extensions.Light.Light); err != nil {
		return fmt.Errorf("KHR_lights_punctual: %w", err)
	}
	if err := l.physics(&n, index, &source.Extensions.Physics); err != nil {
		return fmt.Errorf("KHR_physics_rigid_bodies: %w", err)
	}
	l.model.Nodes[l.placeOf[index]] = n
	return nil
}

// instance returns a mesh's place in the model, and counts one more use of its triangles.
func (l *loader) instance(index int) (int, error) {
	mesh, err := l.mesh(index)
	if err != nil {
		return None, err
	}
	return mesh, l.draw(mesh, 1)
}

// draw counts so many more uses of a mesh's triangles.
func (l *loader) draw(mesh, uses int) error {
	for _, p := range l.model.Meshes[mesh].Primitives {
		l.drawn += uses * (len(p.Indices) / 3)
		if l.drawn > maxTriangles {
			return errTooManyTriangles
		}
	}
	return nil
}
