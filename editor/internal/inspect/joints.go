package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/search"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// JointList is the filter and the order of the list of joints.
type JointList struct {
	Query      string
	WorstFirst bool
}

// JointRows returns the joints that match the query by a body or by their type.
func (in *Inspector) JointRows() []overlay.Joint {
	f := in.Frame
	query := in.Joints.Query
	joints := slices.DeleteFunc(overlay.Joints(f), func(j overlay.Joint) bool {
		return query != "" && !search.Matches(f.Name(j.Entity)+" "+f.Name(j.To)+" "+j.Type.Words()[j.Type], query)
	})
	if in.Joints.WorstFirst {
		slices.SortStableFunc(joints, func(a, b overlay.Joint) int { return cmp.Compare(b.Gap, a.Gap) })
	}
	return joints
}

// JointCells returns a joint's type, bodies, reading, force and error.
func (in *Inspector) JointCells(j overlay.Joint) []string {
	return []string{
		j.Type.Words()[j.Type], in.Frame.Name(j.Entity), cmp.Or(in.Frame.Name(j.To), "the world"), j.Reading(),
		fmt.Sprintf("%.0f N", j.Force), fmt.Sprintf("%.1f mm", 1000*j.Gap),
	}
}

// InspectJoint shows a joint's keys, in its entity's panel.
func (in *Inspector) InspectJoint(j overlay.Joint) {
	name := in.Frame.Name(j.Entity)
	in.Inspect(name)
	in.ui.Reveal(fmt.Sprintf("%s.joints.%d.type", name, j.Index))
}

// JointPlots returns what can be plotted of a joint.
func (in *Inspector) JointPlots(j overlay.Joint) []Plot {
	name := in.Frame.Name(j.Entity)
	plot := func(what, unit string, read func(overlay.Joint) float32) Plot {
		probe := func(f *world.Frame) (float32, bool) {
			then, holds := findJoint(f, f.Find(name), j.Index)
			if !holds {
				return 0, false
			}
			return read(then), true
		}
		return Plot{"Plot its " + what, fmt.Sprintf("%s joint %d %s", name, j.Index, what), unit, probe}
	}
	place := func(j overlay.Joint) float32 { return j.Place }
	plots := []Plot{plot("length", "m", place)}
	if !j.Type.HasTwoEnds() {
		plots = []Plot{plot("travel", "m", place)}
	}
	if j.Pivots() {
		plots = []Plot{plot("turn", "°", place), plot("swing", "°", swingOf)}
	}
	return append(plots,
		plot("force", "N", func(j overlay.Joint) float32 { return j.Force }),
		plot("torque", "N·m", func(j overlay.Joint) float32 { return j.Torque }),
		plot("error", "mm", func(j overlay.Joint) float32 { return 1000 * j.Gap }))
}

func swingOf(j overlay.Joint) float32 {
	swing, _ := j.Angles()
	return swing
}

// findJoint returns an entity's joint by its place in the list, unless that holds nothing.
func findJoint(f *world.Frame, e ecs.Entity, index int) (j overlay.Joint, holds bool) {
	for _, j := range overlay.JointsOf(f, e) {
		if j.Index == index {
			return j, true
		}
	}
	return j, false
}
