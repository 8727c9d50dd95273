package world

import (
	"errors"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// maxDistance is how far from the origin anything may be put, in metres. There, a float32's steps are 1 mm.
const maxDistance = 10_000

// CheckPosition refuses a place that is too far from the origin.
func CheckPosition(position geom.Vec3) error {
	if !(position.Length() <= maxDistance) {
		return errors.New("its position is past the limit of 10 km from the origin")
	}
	return nil
}

// Node is what every entity has: a name, a place in its prefab's tree, and perhaps a model.
type Node struct {
	Name   Name
	Parent ecs.Entity // moves it when moved by [Frame.Move], and takes it along when destroyed
	Local  geom.Pose  // in the parent's space; once the entity has a body, that has its pose
	Scale  geom.Vec3  // stretches its collider, anchors and light; its model is scaled already
	Model  ModelID
	Prefab Prefab // that it was spawned from in play, if it is the root of that
	Apart  bool   // it was put in its parent as a thing of its own, so it is no part of a model above it

	body  physics.BodyID
	shape physics.ShapeID
	// An entity's children are a ring, in the order that they came.
	firstChild, next, previous ecs.Entity
}

// Nodes is the component for a [Node].
var Nodes = ecs.NewState[Node]("node", "Its name, place and model.")

// Body returns the rigid body of an entity, static ones included, or zero.
func (f *Frame) Body(e ecs.Entity) physics.BodyID {
	if node := Nodes.Get(f, e); node != nil {
		return node.body
	}
	return 0
}

// Owner returns the entity whose rigid body this is, or zero.
func (f *Frame) Owner(body physics.BodyID) ecs.Entity { return ecs.Entity(f.Physics.Owner(body)) }

// Pose returns where an entity's origin is, and how it is turned.
func (f *Frame) Pose(e ecs.Entity) geom.Pose {
	switch node := Nodes.Get(f, e); {
	case node == nil:
		return geom.At(geom.Vec3{})
	case node.body != 0:
		return f.Physics.Pose(node.body)
	case node.Parent == 0:
		return node.Local
	default:
		return f.Pose(node.Parent).Mul(node.Local)
	}
}

// Center returns an entity's centre of mass, or its origin if it has no body.
func (f *Frame) Center(e ecs.Entity) geom.Vec3 {
	if body := f.Body(e); body != 0 {
		return f.Physics.Center(body)
	}
	return f.Pose(e).Position
}

// Mass returns what an entity's body weighs, in kg. A character weighs the same when it is down.
func (f *Frame) Mass(e ecs.Entity) float32 { return f.Physics.Mass(f.Body(e)) }

func (f *Frame) scale(e ecs.Entity) geom.Vec3 {
	if node := Nodes.Get(f, e); node != nil {
		return node.Scale
	}
	return geom.V(1, 1, 1)
}

// Move puts an entity somewhere else at once, and all below it as one piece. They keep their velocities.
func (f *Frame) Move(e ecs.Entity, pose geom.Pose) {
	from := f.Pose(e)
	f.placed = append(f.placed, e)
	for member := range f.Family(e) {
		switch node := Nodes.Get(f, member); {
		case member == e && node.body == 0:
			node.Local = f.Pose(node.Parent).Relative(pose)
		case member == e:
			f.Physics.SetPose(node.body, pose)
		case node.body != 0:
			moved := pose.Mul(from.Relative(f.Physics.Pose(node.body)))
			f.Physics.SetPose(node.body, geom.Pose{Position: moved.Position, Orientation: moved.Orientation.Unit()})
		}
	}
	if f.Body(e) == 0 { // Its colliders may be part of a body above it, and have moved within that.
		for member := range f.Family(e) {
			if f.Body(member) == 0 {
				f.buildShape(member)
			}
		}
	}
}

// Placed returns the entities that the last step made, destroyed or moved by [Frame.Move], and those whose static or
// disabled body was given a pose, some perhaps twice. Like events, the list is no part of the state.
func (f *Frame) Placed() []ecs.Entity { return f.placed }

// noteDisplaced adds to [Frame.Placed] what was moved through the physics alone, and is not awake to show it.
func (f *Frame) noteDisplaced() {
	f.scratch.displaced = f.Physics.TakeDisplaced(f.scratch.displaced[:0])
	for _, body := range f.scratch.displaced {
		f.placed = append(f.placed, f.Owner(body))
		if f.Physics.Motion(body) == physics.Static {
			f.touchScenery(f.Owner(body))
		}
	}
}
