package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/qmuntal/gltf"
)

const gpuInstancing = "EXT_mesh_gpu_instancing"

// instances reads the places at which a node's mesh stands, in place of the node's own.
func (l *loader) instances(n *Node, place int, attributes map[string]int) error {
	if len(attributes) == 0 {
		return nil
	}
	count, err := l.countInstances(attributes)
	if err != nil {
		return err
	}
	if count > maxInstances-len(l.instanceNodes) {
		return fmt.Errorf("the model is past the limit of %d million instances", maxInstances/1_000_000)
	}
	if err := l.draw(n.Mesh, count-1); err != nil { // The node has counted as one.
		return err
	}
	v := vertices{l: l, attributes: attributes, count: count}
	translations := column(&v, l.vectors, "TRANSLATION", gltf.AccessorVec3)
	rotations := column(&v, l.quads, "ROTATION", gltf.AccessorVec4)
	scales := column(&v, l.vectors, "SCALE", gltf.AccessorVec3)
	if v.err != nil {
		return v.err
	}
	if zero := slices.Index(rotations, [4]float32{}); zero >= 0 {
		return fmt.Errorf("ROTATION: element %d is %v, which is not a unit quaternion", zero, rotations[zero])
	}
	for i := range count {
		l.instanceNodes = append(l.instanceNodes, Node{
			Parent: place, Mesh: None, IsInstance: true, Translation: elementOr(translations, i, [3]float32{}),
			Rotation: elementOr(rotations, i, [4]float32{3: 1}), Scale: elementOr(scales, i, [3]float32{1, 1, 1}),
		})
	}
	n.Skin = nil // It would put every instance in one place.
	return nil
}

// countInstances goes by all the attributes, those of other programs too.
func (l *loader) countInstances(attributes map[string]int) (count int, err error) {
	keys := slices.Sorted(maps.Keys(attributes))
	for i, key := range keys {
		a, err := at(l.doc.Accessors, "accessors", attributes[key])
		switch {
		case err != nil:
			return 0, fmt.Errorf("%q: %w", key, err)
		case a.Count < 1:
			return 0, fmt.Errorf("%q: count is %d, and must be at least 1", key, a.Count)
		case i > 0 && a.Count != count:
			return 0, fmt.Errorf("%q has %d elements and %q %d; want as many", keys[0], count, key, a.Count)
		}
		count = a.Count
	}
	return count, nil
}

func elementOr[T numbers](list []T, i int, otherwise T) T {
	if list == nil {
		return otherwise
	}
	return list[i]
}
