package world

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// The signals of an entity's life.
var (
	// Spawned is raised for each entity of a level or prefab, once all of them have their bodies.
	Spawned = newVitalSignal[ecs.Entity]()
	// Destroying is raised while the entity is still whole.
	Destroying = newVitalSignal[ecs.Entity]()
)

// Spawn makes an instance of a prefab and returns its root, or for a prefab that is unset, nothing and zero.
// The root gets the name, and every other node INSTANCE/NODE. A name that is taken gets a number on its end,
// and one that is zero is the prefab's. The parent may be zero.
func (f *Frame) Spawn(prefab Prefab, name Name, pose geom.Pose, parent ecs.Entity) ecs.Entity {
	return f.SpawnAltered(prefab, name, pose, parent, nil)
}

// SpawnAltered is [Frame.Spawn] that lets a function change the new entities, the root first, before they have bodies.
func (f *Frame) SpawnAltered(
	prefab Prefab, name Name, pose geom.Pose, parent ecs.Entity, alter func([]ecs.Entity),
) ecs.Entity {
	template, err := f.library.template(prefab)
	if err != nil {
		return 0
	}
	return f.spawn(template, Node{Name: name, Parent: parent, Local: pose, Prefab: prefab}, alter)
}

// Create is [Frame.Spawn] for an entity with no prefab, and no components yet.
func (f *Frame) Create(name Name, pose geom.Pose, parent ecs.Entity) ecs.Entity {
	return f.spawn(f.library.bare, Node{Name: name, Parent: parent, Local: pose}, nil)
}

func (f *Frame) spawn(template *ecs.World, root Node, alter func([]ecs.Entity)) ecs.Entity {
	made := f.graft(template, root, f.scratch.spawned)
	f.scratch.spawned = nil // A handler may spawn more.
	if alter != nil {
		alter(made)
	}
	f.Activate(made)
	f.scratch.spawned = made
	return made[0]
}

// graft copies a template's entities, and names and places them as root says, whose Local is in the world's space.
func (f *Frame) graft(template *ecs.World, root Node, buffer []ecs.Entity) []ecs.Entity {
	if !f.entities.Alive(root.Parent) {
		root.Parent = 0
	}
	if root.Name.Instance == 0 {
		root.Name.Instance = Text(root.Prefab)
	}
	if root.Name.Instance == 0 {
		root.Name.Instance = f.library.Intern("entity")
	}
	made := f.entities.Graft(template, buffer)
	for _, e := range made {
		Nodes.Get(f, e).Name = Name{} // The template's may be another entity's.
	}
	instance := f.claimName(made[0], root.Name).Instance
	for i, e := range made[1:] {
		f.claimName(e, Name{instance, Nodes.Get(template, template.At(uint32(i+1))).Name.Node})
	}
	node := Nodes.Get(f, made[0])
	node.Prefab = root.Prefab
	node.Parent = root.Parent
	node.Local = f.Pose(root.Parent).Relative(root.Local.Mul(node.Local))
	return made
}

// Activate brings new entities to life: it makes their bodies, shapes and joints, and raises [Spawned].
// Parents come before their children, and all have passed [Frame.Check].
func (f *Frame) Activate(entities []ecs.Entity) {
	f.placed = append(f.placed, entities...)
	for i, e := range entities {
		f.joinSiblings(e)
		f.buildBody(e)
		f.buildShapeBefore(e, entities[i+1:])
	}
	for _, e := range entities {
		f.applyVelocity(e)
		f.buildJoints(e)
	}
	for _, e := range entities {
		added.Raise(f, Alteration{Entity: e})
		if f.entities.Alive(e) {
			Spawned.Raise(f, e)
		}
	}
	for _, e := range entities {
		if Bodies.Has(f, e) {
			f.updateBlocker(e, f.Body(e), new(f.passable()))
		}
	}
}

// Destroy removes an entity and all below it, with their bodies and every joint to those.
func (f *Frame) Destroy(e ecs.Entity) {
	family := slices.AppendSeq(f.scratch.family[:0], f.Family(e))
	f.scratch.family = nil // A handler may destroy more.
	for _, member := range family {
		if f.entities.Alive(member) {
			Destroying.Raise(f, member)
		}
	}
	f.scratch.family = slices.AppendSeq(family[:0], f.Family(e)) // as the handlers have left it
	if len(f.scratch.family) > 0 {
		f.destroyFamily(f.scratch.family)
	}
}

// destroyFamily takes parents first, so that a compound goes at once and not shape by shape.
func (f *Frame) destroyFamily(family []ecs.Entity) {
	var parts []ecs.Entity // of a compound that stays, which would keep the joints to them
	if carrier := f.carrier(family[0]); carrier != family[0] && f.Physics.Joined(f.Body(carrier)) {
		parts = f.carried(family[0])
	}
	for _, e := range family {
		f.unjoin(e)
	}
	f.leaveSiblings(family[0])
	for _, e := range family {
		f.Physics.RemoveBody(f.Body(e))
		f.removeShape(e)
	}
	for _, e := range slices.Backward(family) { // The next of its kind then gets the same indexes, in order.
		f.entities.Destroy(e)
	}
	f.placed = append(f.placed, family...)
	if parts != nil {
		f.rebuildJointsOf(parts)
	}
}
