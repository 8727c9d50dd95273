package level

import (
	"cmp"
	"errors"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/geom"
)

// Part is a node of a prefab, as an instance has it.
type Part struct {
	Name                      string
	Depth                     int       // below the root
	Position, Rotation, Scale geom.Vec3 // in the space of the node above it; the rotation is in degrees
	Hidden                    bool
}

// change is what an instance's "nodes" say of a node, other than its components.
type change struct {
	transform geom.Affine
	hidden    bool
}

// node returns one of the prefab's as the instance has it.
func (in *instance) node(index int) prefabNode {
	node := in.prefab.nodes[index]
	if c, changed := in.changes[index]; changed {
		node.transform = c.transform
		node.hidden = c.hidden
	}
	return node
}

func (in *instance) readNodes(nodes *jsontree.Value) error {
	if nodes == nil {
		return nil
	}
	if nodes.Kind != jsontree.Object {
		return nodes.Want("an object, in { }")
	}
	nodes = nodes.Open()
	for i := range nodes.Items {
		if err := in.readNode(&nodes.Items[i]); err != nil {
			return err
		}
	}
	return nil
}

func (in *instance) readNode(member *jsontree.Value) error {
	index, err := in.prefab.find(member.Key)
	if err != nil {
		return member.Wrap(err)
	}
	keys, err := member.Members("node key", "components", "position", "rotation", "scale", "hidden")
	if err != nil {
		return err
	}
	if keys[0] != nil {
		if in.overrides[index] != nil {
			return member.Errorf("the components of %s are given twice", jsontree.Quote(member.Key))
		}
		in.overrides[index] = keys[0].Detach()
	}
	if cmp.Or(keys[1:]...) == nil {
		return nil
	}
	if index == 0 {
		return member.Wrap(errors.New("the root of a prefab is moved by its entity's own keys, and cannot be hidden"))
	}
	return in.readChange(index, keys[1], keys[2], keys[3], keys[4])
}

func (in *instance) readChange(index int, position, rotation, scale, hidden *jsontree.Value) (err error) {
	node := in.node(index)
	c := change{node.transform, node.hidden}
	if hidden != nil {
		if c.hidden, err = hidden.Bool(); err != nil {
			return err
		}
	}
	given, stretch, err := readPlace(position, rotation, scale)
	if err != nil {
		return err
	}
	if position != nil {
		c.transform.Offset = given.Position
	}
	if rotation != nil || scale != nil {
		own, ownStretch := split(node.transform, geom.V(1, 1, 1))
		if rotation == nil {
			given.Orientation = own.Orientation
		}
		if scale == nil {
			stretch = ownStretch
		}
		c.transform.Linear = given.Orientation.Matrix().Mul(geom.Diagonal(stretch))
	}
	if in.changes == nil {
		in.changes = map[int]change{}
	}
	in.changes[index] = c
	return nil
}

// Parts returns the nodes of a piece's prefab, but for its root. Each is followed by those below it.
func (p *Piece) Parts() (parts []Part) {
	in := p.made[0].in
	children := make([][]int, len(in.prefab.nodes))
	for i, node := range in.prefab.nodes[1:] {
		children[node.parent] = append(children[node.parent], i+1)
	}
	var list func(parent, depth int)
	list = func(parent, depth int) {
		for _, i := range children[parent] {
			node := in.node(i)
			pose, scale := split(node.transform, geom.V(1, 1, 1))
			rotation := pose.Orientation.Euler().Scale(1 / geom.Degree)
			parts = append(parts, Part{node.name, depth, pose.Position, rotation, scale, node.hidden})
			list(i, depth+1)
		}
	}
	list(0, 0)
	return parts
}
