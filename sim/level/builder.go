package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// builder makes the entities of a level, or of one template.
type builder struct {
	*loader
	stores     *ecs.World
	isTemplate bool
	kinds      []ecs.Kind // those that can be authored
	byName     map[string]ecs.Entity
	spare      map[string]ecs.Entity // of a draft's pieces that are being built again
	made       []made
	reserved   map[ecs.Entity]func() // what releases each hull or mesh
}

// made is an entity and where it came from.
type made struct {
	entity ecs.Entity
	name   string
	in     *instance
	node   int
	axes   geom.Mat3 // the entity's, in the instance's space
	turn   geom.Quat // of those
	solid  bool      // no layer mentions a collider, so its model is one
	broken bool      // it has a problem already, so it is not checked
}

func newBuilder(l *loader, stores *ecs.World) *builder {
	b := &builder{loader: l, stores: stores, byName: map[string]ecs.Entity{}, reserved: map[ecs.Entity]func(){}}
	b.kinds, _ = l.game.Authored(world.User)
	return b
}

// build makes every entity before it gives any its components, as they may name one another.
func (b *builder) build(instances []*instance) {
	for _, in := range instances {
		if b.problems.full() || len(b.made) > maxEntities {
			break
		}
		b.place(in)
	}
	for i := range b.made {
		if m := &b.made[i]; b.problems.full() || len(b.made) > maxEntities {
			m.broken = true
		} else if err := b.fill(*m); err != nil {
			m.broken = true
			b.problems.add(inEntity(err, m.name))
		}
	}
}

func (b *builder) place(in *instance) {
	library, roles := b.frame.Library(), b.layOut(in)
	for i, r := range roles {
		// Past a limit, the first is refused and the rest are left out.
		if r.entity != i || r.depth > maxNesting || len(b.made) > maxEntities {
			continue
		}
		pose, name := in.pose.Mul(r.pose), in.name
		node := world.Node{Local: pose, Scale: r.scale, Model: library.AddModel(r.parts)}
		if i > 0 {
			parent := roles[in.prefab.nodes[i].parent].entity
			node.Parent = in.entities[parent]
			node.Apart = in.prefab.nodes[i].apart
			node.Local = roles[parent].pose.Relative(r.pose)
			name += "/" + in.prefab.nodes[i].name
		} else {
			in.root = pose
			if in.parent != nil {
				node.Parent = in.parent.entities[0]
				node.Apart = true
				node.Local = in.parent.root.Relative(pose)
			}
		}
		node.Name.Instance = library.Intern(name)
		if b.isTemplate && i > 0 {
			node.Name = world.Name{Instance: library.Intern(in.name), Node: library.Intern(in.prefab.nodes[i].name)}
		}
		err := cmp.Or(b.claim(name), r.checkNesting(), world.CheckPosition(pose.Position))
		if err != nil {
			b.problems.add(in.errorAt(nil, inEntity(err, name)))
		}
		in.entities[i] = b.spare[name]
		if in.entities[i] == 0 {
			in.entities[i] = b.stores.Create()
		}
		delete(b.spare, name)
		world.Nodes.Set(b.stores, in.entities[i], node)
		if !b.isTemplate {
			b.frame.SetName(in.entities[i], node.Name)
		}
		b.byName[name] = in.entities[i]
		ownBody := r.carrier == i && !r.compound && b.topmost(in, i, world.Colliders) == nil
		b.made = append(b.made, made{
			entity: in.entities[i], name: name, in: in, node: i, broken: err != nil,
			solid: node.Model != 0 && (ownBody || !r.covered),
			axes:  r.axes, turn: r.pose.Orientation,
		})
	}
}

func (b *builder) claim(name string) error {
	switch {
	case len(b.made) == maxEntities:
		return errTooManyEntities
	case b.byName[name] != 0:
		return errors.New("another entity has this name")
	}
	return nil
}

func (b *builder) fill(m made) error {
	shaped := false
	for _, layer := range m.in.layers(m.node) {
		from := b.sourceOf(layer)
		_, keys := b.game.Authored(from.origin)
		members, err := layer.Members("component", keys...)
		if err != nil {
			return err
		}
		names := scope{loader: b.loader, builder: b, in: m.in, inLevel: layer == m.in.overrides[m.node], source: from}
		for i, member := range members {
			if member != nil {
				if err := b.stores.Merge(m.entity, b.kinds[i], member.Open(), names); err != nil {
					return err
				}
			}
		}
		collider := b.member(layer, world.Colliders)
		shaped = shaped || cmp.Or(collider.Member("shape"), collider.Member("size")) != nil
	}
	if m.solid {
		if err := b.stores.Merge(m.entity, world.Colliders,
			&jsontree.Value{Kind: jsontree.Object}, scope{loader: b.loader}); err != nil {
			return err
		}
	}
	return cmp.Or(b.fitCollider(m, shaped), b.checkClip(m), b.fitCharacter(m))
}

// fitCollider gives an entity's collider, if it has one, what its keys do not say, and counts its cost.
func (b *builder) fitCollider(m made, shaped bool) error {
	collider := world.Colliders.Get(b.stores, m.entity)
	if collider == nil {
		return nil
	}
	if !shaped {
		collider.Shape = world.DefaultShape(b.stores, m.entity)
	}
	collider.Lean(m.axes, m.turn)
	if b.inPlay { // What else has been built by then differs from machine to machine.
		return nil
	}
	release, err := b.frame.Library().Reserve(world.Nodes.Get(b.stores, m.entity), collider)
	if err != nil {
		return m.in.errorAt(nil, err)
	}
	if release != nil {
		b.reserved[m.entity] = release
	}
	return nil
}

// checkClip refuses an animation that the entity's prefab lacks.
func (b *builder) checkClip(m made) error {
	animation := presentation.Animations.Get(b.stores, m.entity)
	if animation == nil || animation.Clip == 0 {
		return nil
	}
	if _, err := jsontree.Match("animation", b.frame.Library().String(animation.Clip), m.in.prefab.clips); err != nil {
		return m.in.errorAt(b.topmost(m.in, m.node, presentation.Animations), err)
	}
	return nil
}

// describe returns what messages call an entity of the level: its name, file and line.
func (b *builder) describe(e ecs.Entity) string {
	index, _ := slices.BinarySearchFunc(b.made, e, func(m made, e ecs.Entity) int { return cmp.Compare(m.entity, e) })
	m := &b.made[index]
	if place := m.in.entry.Place(); place.File != "" {
		return fmt.Sprintf("%s (%v)", jsontree.Quote(m.name), place)
	}
	return jsontree.Quote(m.name)
}
