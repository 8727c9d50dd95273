package world

import (
	"errors"
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// JointType is what a joint allows.
type JointType uint8

// The types of joint.
const (
	Hinge JointType = iota
	Character
	Distance
	Spring
)

// Words returns what files call the types.
func (JointType) Words() []string { return []string{"hinge", "character", "distance", "spring"} }

// Joint ties an entity's body to another, or to the world. Joined bodies do not collide.
type Joint struct {
	Type      ecs.Option[JointType]  `help:"What it allows."`
	To        ecs.Entity             `help:"The other entity. Left out, the world."`
	Anchor    geom.Vec3              `valid:"-10000 to 10000" unit:"m" help:"Where it is, in this entity's space."`
	Axis      geom.Vec3              `default:"[0,1,0]" help:"Hinge, character: in this entity's space."`
	ToAnchor  geom.Vec3              `valid:"-10000 to 10000" unit:"m" help:"Distance, spring: its other end, in the other's space or the world's."`
	Limits    ecs.Option[[2]float32] `help:"Hinge: least and greatest turn from the start, in degrees. Distance: least and greatest length, in metres."`
	Swing     ecs.Option[float32]    `valid:"0 to 180" range:"0 to 180" unit:"°" help:"Character: half the angle of the cone that the axis stays in."`
	Twist     ecs.Option[[2]float32] `valid:"-180 to 180" unit:"°" help:"Character: least and greatest turn about the axis."`
	Friction  float32                `valid:"0 up" range:"0 to 20" unit:"N·m" help:"Hinge, character: the torque with which it resists turning."`
	Length    ecs.Option[float32]    `valid:"0 to 20000" range:"0 to 10" unit:"m" help:"Spring: its length at rest. Left out, the starting distance."`
	Frequency float32                `default:"2" valid:"0.001 to 1000" range:"0.1 to 15" unit:"Hz" help:"Spring: for the pair's effective mass."`
	Damping   float32                `default:"0.5" valid:"0 to 1000" range:"0 to 2" help:"Spring: a ratio, where 1 is critical."`

	id physics.JointID `show:"no"`
	// How the two stood when they were joined. Limits count from that, also after an edit.
	start   ecs.Option[geom.Pose] `show:"no"`
	startTo ecs.Entity            `show:"no"`
}

// Joints is an entity's list of [Joint]s.
var Joints = ecs.NewList[Joint]("joints", "Tie its body to others, or to the world.")

// Gap returns how far, in metres, a joint is pulled past what it allows.
func (j *Joint) Gap(f *Frame) float32 { return f.Physics.JointGap(j.id) }

// State returns how a joint stands, and false if its other entity is gone.
func (j *Joint) State(f *Frame) (physics.JointState, bool) { return f.Physics.JointState(j.id) }

// Ends returns the two ends of a distance joint or a spring, each in its own entity's space. It reports
// false for other joints, whose ends are one point, and for a joint whose other entity is gone.
func (j *Joint) Ends(f *Frame, e ecs.Entity) (own, other geom.Vec3, apart bool) {
	return j.Anchor.Mul(f.scale(e)), j.ToAnchor.Mul(f.scale(j.To)),
		j.Type.Value >= Distance && (j.To == 0 || f.entities.Alive(j.To))
}

func checkJoints(f *Frame, e ecs.Entity) error {
	joints := Joints.Of(f, e)
	for i := range joints {
		if err := joints[i].check(f, e); err != nil {
			return fmt.Errorf("joint %d: %w", i, err)
		}
	}
	return nil
}

func (j *Joint) check(f *Frame, e ecs.Entity) error {
	switch {
	case !j.Type.Set:
		return errors.New(`it needs a "type": hinge, character, distance or spring`)
	case !Bodies.Has(f, f.carrier(e)):
		return errors.New(`this entity has no "body" to join`)
	case j.Axis.Unit() == geom.Vec3{}:
		return errors.New(`its "axis" has no direction`)
	case !f.entities.Alive(j.To):
	case f.carrier(j.To) == f.carrier(e):
		return errors.New("it joins a body to itself")
	case f.carrier(j.To) == 0:
		return fmt.Errorf(`%q has no body or collider to join; leave "to" out to join the world`, f.Name(j.To))
	}
	return j.checkLimits()
}

func (j *Joint) checkLimits() error {
	limits, twist := j.Limits.Or([2]float32{}), j.Twist.Or([2]float32{})
	switch {
	case limits[0] > limits[1] || twist[0] > twist[1]:
		return errors.New("a range is [least, greatest], in that order")
	case j.Type.Value == Hinge && (limits[0] < -180 || limits[1] > 180):
		return errors.New(`a hinge's "limits" lie within ±180°`)
	case j.Type.Value == Distance && limits[0] < 0:
		return errors.New(`a distance's "limits" cannot be negative`)
	}
	return nil
}

func (f *Frame) removeJoints(joints []Joint) {
	for i := range joints {
		f.Physics.RemoveJoint(joints[i].id)
	}
}

func (f *Frame) buildJoints(e ecs.Entity) {
	joints := Joints.Of(f, e)
	for i := range joints {
		j := &joints[i]
		if j.To != 0 && !f.entities.Alive(j.To) {
			continue
		}
		if !j.start.Set || j.startTo != j.To {
			j.start = ecs.Some(f.Pose(j.To).Relative(f.Pose(e)))
			j.startTo = j.To
		}
		j.id = f.Physics.AddJoint(j.definition(f, e))
	}
}

func (j *Joint) definition(f *Frame, e ecs.Entity) physics.JointDef {
	axis := j.Axis.Mul(f.scale(e)).Unit()
	across := axis.Perpendicular()
	own := geom.Pose{
		Position:    j.Anchor.Mul(f.scale(e)),
		Orientation: geom.Mat3{X: axis, Y: across, Z: axis.Cross(across)}.Rotation(),
	}
	other := j.start.Value.Mul(own)
	def := physics.JointDef{Friction: j.Friction, Frequency: j.Frequency, Damping: j.Damping}

	switch j.Type.Value {
	case Hinge:
		def.Kind = physics.Hinge
		def.Limited = j.Limits.Set
		def.Min = j.Limits.Value[0] * geom.Degree
		def.Max = j.Limits.Value[1] * geom.Degree
	case Character:
		def.Kind = physics.Character
		def.Limited = j.Twist.Set
		def.Swing = j.Swing.Or(360) * geom.Degree
		def.Min = j.Twist.Value[0] * geom.Degree
		def.Max = j.Twist.Value[1] * geom.Degree
	case Distance, Spring:
		toAnchor := j.ToAnchor.Mul(f.scale(j.To))
		distance := other.Position.Distance(toAnchor)
		limits := j.Limits.Or([2]float32{distance, distance})
		other = geom.At(toAnchor)
		def.Kind = physics.Distance
		def.Min = limits[0]
		def.Max = limits[1]
		if j.Type.Value == Spring {
			def.Kind = physics.Spring
			def.Min = 0
			def.Max = 0
			def.Length = j.Length.Or(distance)
		}
	}
	def.A, def.FrameA = f.onBody(j.To, other)
	def.B, def.FrameB = f.onBody(e, own)
	return def
}
