package model

import (
	"fmt"
	"slices"
)

// scene walks the default scene depth first, with a stack of its own, as a file may nest without end.
func (l *loader) scene() error {
	roots, err := l.roots()
	if err != nil {
		return err
	}
	type visit struct{ index, parent int }
	var stack []visit
	push := func(children []int, parent int) {
		for _, child := range slices.Backward(children) {
			stack = append(stack, visit{child, parent})
		}
	}
	seen := make([]bool, len(l.doc.Nodes))
	drawn := 0
	for push(roots, None); len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		source, err := at(l.doc.Nodes, "nodes", next.index)
		if err != nil {
			return err
		}
		if seen[next.index] {
			return fmt.Errorf("nodes[%d] is in a cycle or has two parents", next.index)
		}
		seen[next.index] = true
		n, err := l.node(source, next.parent)
		if err != nil {
			return fmt.Errorf("nodes[%d]: %w", next.index, err)
		}
		if drawn += l.model.triangles(n.Mesh); drawn > maxTriangles {
			return errTooManyTriangles
		}
		push(source.Children, len(l.model.Nodes))
		l.model.Nodes = append(l.model.Nodes, n)
	}
	return nil
}

// roots returns the top nodes of the default scene or, in a file without scenes, all that have no parent.
func (l *loader) roots() ([]int, error) {
	if l.doc.Scene == nil && len(l.doc.Scenes) == 0 {
		return l.orphans(), nil
	}
	index := 0
	if l.doc.Scene != nil {
		index = *l.doc.Scene
	}
	scene, err := at(l.doc.Scenes, "scenes", index)
	if err != nil {
		return nil, err
	}
	return scene.Nodes, nil
}

func (l *loader) orphans() (orphans []int) {
	isChild := map[int]bool{}
	for _, n := range l.doc.Nodes {
		if n != nil {
			for _, child := range n.Children {
				isChild[child] = true
			}
		}
	}
	for i := range l.doc.Nodes {
		if !isChild[i] {
			orphans = append(orphans, i)
		}
	}
	return orphans
}

func (l *loader) node(source *node, parent int) (n Node, err error) {
	n = Node{Name: source.Name, Parent: parent, Scale: [3]float32{1, 1, 1}, Rotation: [4]float32{3: 1}, Mesh: None}
	var matrix [16]float32
	for _, field := range []struct {
		key      string
		from, to []float32
	}{
		{"translation", source.Translation, n.Translation[:]},
		{"rotation", source.Rotation, n.Rotation[:]},
		{"scale", source.Scale, n.Scale[:]},
		{"matrix", source.Matrix, matrix[:]},
	} {
		if field.from != nil && len(field.from) != len(field.to) {
			return n, fmt.Errorf("%s: want %d numbers, got %d", field.key, len(field.to), len(field.from))
		}
		copy(field.to, field.from)
	}
	if n.Rotation == [4]float32{} {
		return n, fmt.Errorf("rotation: %v is not a unit quaternion", n.Rotation)
	}
	if source.Matrix != nil {
		n.Matrix = &matrix
	}
	if string(source.Extras) != "null" {
		n.Extras = source.Extras
	}
	if source.Mesh != nil {
		n.Mesh, err = l.mesh(*source.Mesh)
	}
	return n, err
}

func (m *Model) triangles(mesh int) (count int) {
	if mesh != None {
		for _, p := range m.Meshes[mesh].Primitives {
			count += len(p.Indices) / 3
		}
	}
	return count
}
