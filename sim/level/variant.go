package level

import (
	"cmp"
	"maps"
	"slices"

	"tumbledown/internal/jsontree"
)

// variant lays a prefab over its base: root on root, and the other nodes by name.
func (l *loader) variant(over *prefab, baseName *jsontree.Value) (*prefab, error) {
	name, err := baseName.Str()
	if err != nil {
		return nil, err
	}
	base, err := l.prefab(name, over.folder)
	if err != nil {
		return nil, baseName.Errorf("base: %w", err)
	}
	merged := &prefab{file: over.file, entities: 1, nodes: slices.Clone(base.nodes), byName: maps.Clone(base.byName)}
	merged.clips = slices.Concat(over.clips, base.clips)
	merged.holds = append(slices.Clip(over.holds), base)
	merged.sun = cmp.Or(over.sun, base.sun)
	places := make([]int, len(over.nodes))
	for i, node := range over.nodes {
		place, known := merged.byName[node.name]
		switch {
		case i == 0:
			place = 0
			merged.nodes[0].override(node)
		case known:
			merged.nodes[place].override(node)
		default:
			place = len(merged.nodes)
			node.parent = places[node.parent]
			merged.nodes = append(merged.nodes, node)
		}
		places[i] = place
		if !known {
			merged.byName[node.name] = place
		}
	}
	return merged, nil
}

func (n *prefabNode) override(over prefabNode) {
	n.layers = slices.Concat(n.layers, over.layers)
	n.onlyLight = n.onlyLight && over.layers == nil
	if over.mesh.Triangles != nil {
		n.mesh = over.mesh
		n.bent = over.bent
		n.copies = over.copies
	}
	if over.transform != identity() {
		n.transform = over.transform
	}
}
