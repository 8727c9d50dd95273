package world

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/physics"
)

// regroup mends the physics after an entity has gained or lost its body or its collider. Either may change which
// rigid body carries it, and a body may also change that for all that is below it.
//
// A rigid body that is still wanted stays, and so do the joints, leashes and footholds that refer to it.
func (f *Frame) regroup(e ecs.Entity, kind ecs.Kind) {
	members := []ecs.Entity{e}
	if kind == Bodies && Nodes.Get(f, e).firstChild != 0 {
		members = f.carried(e)
	}
	if len(members) > 1 { // A static body has no mass to work out again for each shape that goes.
		f.Physics.SetBody(f.Body(e), physics.BodyDef{Motion: physics.Static})
	}
	for _, member := range slices.Backward(members) {
		f.removeShape(member)
	}
	for _, member := range members {
		f.refitBody(member)
	}
	f.buildShapes(members)
	switch {
	case kind != Bodies:
	case len(members) > 1 || f.bodyAtOrAbove(Nodes.Get(f, e).Parent) != 0:
		f.rebuildJointsOf(members)
	default:
		f.removeJoints(Joints.Of(f, e)) // They may have had no body to hold.
		f.buildJoints(e)
	}
}

// carried returns an entity, and those below it that have no [Body] in between. Parents come first.
func (f *Frame) carried(e ecs.Entity) (members []ecs.Entity) {
	own := f.bodyAtOrAbove(e)
	for member := range f.Family(e) {
		if f.bodyAtOrAbove(member) == own {
			members = append(members, member)
		}
	}
	return members
}

// refitBody makes, changes or removes the rigid body of an entity that has no shape in the physics.
func (f *Frame) refitBody(e ecs.Entity) {
	node := Nodes.Get(f, e)
	isAnchor := f.Physics.Joined(node.body) // What hangs from a beam stays up when the beam is no longer solid.
	switch {
	case node.body == 0:
		f.buildBody(e)
	case f.carrier(e) == e && (Bodies.Has(f, e) || Colliders.Has(f, e) || isAnchor):
		f.Physics.SetBody(node.body, Bodies.Get(f, e).definition())
	default:
		node.Local = f.Pose(node.Parent).Relative(f.Pose(e))
		f.Physics.RemoveBody(node.body)
		node.body = 0
	}
}

// unjoin takes an entity's joints from the physics, and any rigid body that was there only to anchor them.
func (f *Frame) unjoin(e ecs.Entity) {
	joints := Joints.Of(f, e)
	f.removeJoints(joints)
	for i := range joints {
		for _, end := range [...]ecs.Entity{e, joints[i].To} {
			if f.Body(end) != 0 && !Bodies.Has(f, end) && !Colliders.Has(f, end) {
				f.refitBody(end)
			}
		}
	}
}

// rebuildJointsOf makes anew each joint from or to some entities. Only the parts of a compound call for this search.
func (f *Frame) rebuildJointsOf(members []ecs.Entity) {
	sorted := slices.Sorted(slices.Values(members))
	isMember := func(e ecs.Entity) bool {
		_, found := slices.BinarySearch(sorted, e)
		return found
	}
	for owner, joint := range Joints.All(f) {
		if isMember(owner) || isMember(joint.To) {
			f.Physics.RemoveJoint(joint.id)
			joint.build(f, owner)
		}
	}
}
