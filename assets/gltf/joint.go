package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// JointType is the sort of joint that a file's limits come to.
type JointType string

// The types are named as levels name them.
const (
	Fixed     JointType = "fixed"
	Hinge     JointType = "hinge"
	Slider    JointType = "slider"
	Character JointType = "character"
	Distance  JointType = "distance"
)

// Joint ties a node to another, by KHR_physics_rigid_bodies. Its values say where the other node's frame may be in
// this one's, in metres and radians.
type Joint struct {
	Type      JointType
	Connected int      // a node
	Axis      int      // 0, 1 or 2
	Range     Range    // along the axis or about it, or for a Distance of its length
	Swing     *float32 // of a Character's axis
	Drive     *Drive   // of a Hinge or a Slider
}

// Range is open where an end is nil.
type Range struct{ Min, Max *float32 }

func (r Range) free() bool   { return r.Min == nil && r.Max == nil }
func (r Range) locked() bool { return r.Min != nil && r.Max != nil && *r.Max-*r.Min < 1e-5 }

// reach returns the furthest from 0 that it allows, or a great deal.
func (r Range) reach() float32 { return max(-or(r.Min, -1e9), or(r.Max, 1e9)) }

// Drive pulls with Stiffness × its distance from PositionTarget + Damping × its lag behind VelocityTarget.
type Drive struct {
	Type, Mode                     string
	Axis                           int
	MaxForce                       *float32
	PositionTarget, VelocityTarget float32
	Stiffness, Damping             float32
}

type nodeJoint struct {
	ConnectedNode, Joint int
	EnableCollision      bool
}

type jointDescription struct {
	Limits []struct {
		Range
		LinearAxes, AngularAxes []int
		Stiffness               *float32
	}
	Drives []Drive
}

// freedoms is what a joint's limits leave of moving, or of turning.
type freedoms struct {
	axes   [3]Range
	radial Range // of a limit on several axes together, unless that locks them
	about  int   // the axis that such a limit leaves out, or 3
}

func (f *freedoms) limit(axes []int, r Range) error {
	if slices.ContainsFunc(axes, func(axis int) bool { return axis < 0 || axis > 2 }) {
		return fmt.Errorf("an axis is 0, 1 or 2, and it has %v", axes)
	}
	switch {
	case len(axes) == 1:
		f.axes[axes[0]] = r
	case or(r.Max, 1) <= 0:
		for _, axis := range axes {
			f.axes[axis] = Range{new(float32), new(float32)}
		}
	case len(axes) > 1 && !r.free():
		f.radial = r
		f.about = 0
		for slices.Contains(axes, f.about) {
			f.about++
		}
	}
	return nil
}

// open returns the axes that are not locked.
func (f *freedoms) open() []int {
	return slices.DeleteFunc([]int{0, 1, 2}, func(axis int) bool { return f.axes[axis].locked() })
}

func (f *freedoms) unlimited() bool { return f.axes == [3]Range{} && f.radial.free() }

func (l *loader) physicsJoint(source *nodeJoint) (*Joint, error) {
	connected, shown := l.placeOf[source.ConnectedNode]
	if !shown {
		return nil, fmt.Errorf("connectedNode: nodes[%d] is not in the scene", source.ConnectedNode)
	}
	described, err := at(l.doc.Extensions.Physics.PhysicsJoints, "physicsJoints", source.Joint)
	if err != nil {
		return nil, err
	}
	var linear, angular freedoms
	for _, limit := range described.Limits {
		err := cmp.Or(linear.limit(limit.LinearAxes, limit.Range), angular.limit(limit.AngularAxes, limit.Range))
		if limit.Min != nil && limit.Max != nil && *limit.Min > *limit.Max {
			err = errors.New("a limit's min is more than its max")
		}
		if err != nil {
			return nil, fmt.Errorf("physicsJoints[%d]: %w", source.Joint, err)
		}
	}
	j := classify(&linear, &angular)
	if j == nil {
		return nil, nil
	}
	j.Connected = connected
	driven := map[JointType]string{Hinge: "angular", Slider: "linear"}[j.Type]
	for i, drive := range described.Drives {
		if driven != "" && drive.Type == driven && drive.Axis == j.Axis && (drive.Stiffness > 0 || drive.Damping > 0) {
			j.Drive = &described.Drives[i]
		}
	}
	return j, nil
}

// classify returns the joint that has some freedoms, or nil if there is none.
func classify(linear, angular *freedoms) *Joint {
	moves, turns := linear.open(), angular.open()
	switch {
	case len(moves) == 0 && len(turns) == 0:
		return &Joint{Type: Fixed}
	case len(moves) == 0 && len(turns) == 1:
		return &Joint{Type: Hinge, Axis: turns[0], Range: angular.axes[turns[0]]}
	case len(moves) == 0:
		return ballAndSocket(angular)
	case len(moves) == 1 && len(turns) == 0:
		return &Joint{Type: Slider, Axis: moves[0], Range: linear.axes[moves[0]]}
	case linear.about == 3 && linear.axes == [3]Range{} && angular.unlimited():
		return &Joint{Type: Distance, Range: linear.radial}
	}
	return nil
}

// ballAndSocket twists about its cone's axis, or else about the one that allows least.
func ballAndSocket(angular *freedoms) *Joint {
	if !angular.radial.free() {
		axis := angular.about % 3
		return &Joint{Type: Character, Axis: axis, Range: angular.axes[axis], Swing: angular.radial.Max}
	}
	order := []int{0, 1, 2}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(angular.axes[a].reach(), angular.axes[b].reach())
	})
	return &Joint{
		Type: Character, Axis: order[0], Range: angular.axes[order[0]], Swing: new(angular.axes[order[2]].reach()),
	}
}
