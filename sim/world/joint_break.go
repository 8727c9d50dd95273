package world

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// JointBroken is the event for a joint that its load has broken. Its Entity owns the joint, and its Other is the To.
var JointBroken = NewPredictedEvent("joint_broken")

// breakingLoad returns a limit as the physics takes it, for which 0 is none.
func breakingLoad(limit ecs.Option[float32]) float32 {
	const least = 1e-6
	if !limit.Set {
		return 0
	}
	return geom.Max(limit.Value, least)
}

func (f *Frame) breakJoints() {
	overloaded := f.Physics.Overloaded(nil)
	if len(overloaded) == 0 {
		return
	}
	slices.Sort(overloaded)
	for e, j := range Joints.All(f) {
		if _, found := slices.BinarySearch(overloaded, j.id); found {
			state, _ := j.State(f)
			f.Emit(Event{Kind: JointBroken, Entity: e, Other: j.To, Position: state.FrameB.Position})
			f.Physics.RemoveJoint(j.id)
			j.broken = true
		}
	}
}

// BreakJointsTo breaks the joints that others have to some entities, for good.
func (f *Frame) BreakJointsTo(entities []ecs.Entity) {
	for _, j := range Joints.All(f) {
		if slices.Contains(entities, j.To) {
			f.Physics.RemoveJoint(j.id)
			j.broken = true
		}
	}
}
