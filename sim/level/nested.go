package level

import (
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/sim/geom"
)

// nest makes each node whose extras name a "prefab" an instance of it, with further nodes named NODE/INNER.
// The node's own components, and those under its "nodes", are merged over the inner prefab's, as in a level.
func (l *loader) nest(p *prefab) error {
	for host := range len(p.nodes) {
		extras := p.nodes[host].extras
		if extras.Member("prefab") == nil {
			continue
		}
		if err := l.graft(p, host, extras); err != nil {
			return problem.Append(err, " (node %s)", jsontree.Quote(p.nodes[host].name))
		}
	}
	return nil
}

func (l *loader) graft(p *prefab, host int, extras *jsontree.Value) error {
	name, err := extras.Member("prefab").Str()
	if err != nil {
		return err
	}
	inner, err := l.prefab(name, p.folder)
	if err != nil {
		return extras.Member("prefab").Errorf("prefab: %w", err)
	}
	if len(p.nodes)+len(inner.nodes) > maxEntities {
		return extras.Errorf("a prefab has at most %d nodes, counting those of the prefabs in it", maxEntities)
	}
	p.holds = append(p.holds, inner)
	in := newInstance("", inner)
	if err := in.readNodes(extras.Member("nodes")); err != nil {
		return err
	}
	prefix, places := p.nodes[host].name+"/", make([]int, len(inner.nodes))
	place := p.place(host)
	p.clips = append(slices.Clip(p.clips), inner.clips...)
	for i := range inner.nodes {
		node := in.node(i)
		node.mesh.Scene = place.Mul(node.mesh.Scene)
		node.layers = l.borrow(node.layers, prefix)
		node.extras = nil
		if in.overrides[i] != nil {
			node.layers = append(node.layers, in.overrides[i])
			l.sources[in.overrides[i]] = l.sourceIn(p)
		}
		node.name = prefix + node.name
		if i == 0 {
			places[0] = host
			p.nodes[host] = p.nodes[host].over(node)
		} else {
			places[i] = len(p.nodes)
			node.parent = places[node.parent]
			p.nodes = append(p.nodes, node)
		}
		p.byName[node.name] = places[i]
	}
	return nil
}

// place returns where a node is in the prefab's space.
func (p *prefab) place(node int) geom.Affine {
	place := identity()
	for ; node >= 0; node = p.nodes[node].parent {
		place = p.nodes[node].transform.Mul(place)
	}
	return place
}

// over returns a node as an instance of a prefab's root. It is an entity, as it would be in a level.
func (n prefabNode) over(root prefabNode) prefabNode {
	n.layers = slices.Concat([]*jsontree.Value{{Kind: jsontree.Object}}, root.layers, n.layers)
	n.transform = n.transform.Mul(root.transform)
	if n.mesh.Triangles == nil {
		n.mesh = root.mesh
		n.bent = root.bent
		n.copies = root.copies
	}
	return n
}

// borrow returns copies of layers, in which the name of a node means the one with a prefix.
func (l *loader) borrow(layers []*jsontree.Value, prefix string) (copies []*jsontree.Value) {
	for _, layer := range layers {
		borrowed := new(*layer)
		from := l.sourceOf(layer)
		from.prefix = prefix + from.prefix
		l.sources[borrowed] = from
		copies = append(copies, borrowed)
	}
	return copies
}
