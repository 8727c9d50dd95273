package world

import (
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

// Spawn makes an instance of a prefab and returns its root. The root gets the name, and every other
// node INSTANCE/NODE. The parent may be zero. A handler of [Spawned] must not call it.
func (f *Frame) Spawn(prefab Prefab, name Name, pose geom.Pose, parent ecs.Entity) ecs.Entity {
	f.scratch.spawned = f.entities.Graft(f.library.prefabs[prefab], f.scratch.spawned)
	made := f.scratch.spawned
	for _, e := range made {
		Nodes.Get(f, e).Name.Instance = name.Instance
	}
	root := Nodes.Get(f, made[0])
	root.Name, root.Parent, root.Local = name, parent, f.Pose(parent).Relative(pose.Mul(root.Local))
	f.Activate(made)
	return made[0]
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
		Spawned.Raise(f, e)
	}
}

// Destroy removes an entity and all below it, with their bodies and every joint to those.
func (f *Frame) Destroy(e ecs.Entity) {
	if !f.entities.Alive(e) {
		return
	}
	Destroying.Raise(f, e)
	for Nodes.Get(f, e).firstChild != 0 {
		f.Destroy(Nodes.Get(f, e).firstChild)
	}
	f.leaveSiblings(e)
	f.placed = append(f.placed, e)
	f.removeJoints(Joints.Of(f, e))
	if body := f.Body(e); body != 0 {
		f.Physics.RemoveBody(body)
	} else if collider := Colliders.Get(f, e); collider != nil {
		f.Physics.RemoveShape(collider.id)
	}
	f.entities.Destroy(e)
}
