package world

import (
	"errors"
	"fmt"
	"strings"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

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

// Ends returns the two ends of a joint, each in its own entity's space. It reports false
// if they are one point, as a hinge's are, or if its other entity is gone.
func (j *Joint) Ends(f *Frame, e ecs.Entity) (own, other geom.Vec3, apart bool) {
	return j.Anchor.Mul(f.scale(e)), j.ToAnchor.Mul(f.scale(j.To)),
		j.Type.Value.HasTwoEnds() && (j.To == 0 || f.entities.Alive(j.To))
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
		words := j.Type.Value.Words()
		last := len(words) - 1
		return fmt.Errorf(`it needs a "type": %s or %s`, strings.Join(words[:last], ", "), words[last])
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
	if limits[0] > limits[1] || twist[0] > twist[1] {
		return errors.New("a range is [least, greatest], in that order")
	}
	if check := jointTypes[j.Type.Value].check; check != nil {
		return check(j)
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
		joints[i].build(f, e)
	}
}

// build gives the physics a joint of an entity, unless its other end is gone.
func (j *Joint) build(f *Frame, e ecs.Entity) {
	j.id = 0
	if j.To != 0 && !f.entities.Alive(j.To) {
		return
	}
	if !j.start.Set || j.startTo != j.To {
		j.start = ecs.Some(f.Pose(j.To).Relative(f.Pose(e)))
		j.startTo = j.To
	}
	j.id = f.Physics.AddJoint(j.definition(f, e))
}

func (j *Joint) definition(f *Frame, e ecs.Entity) physics.JointDef {
	axis := j.Axis.Mul(f.scale(e)).Unit()
	across := axis.Perpendicular()
	own := geom.Pose{
		Position:    j.Anchor.Mul(f.scale(e)),
		Orientation: geom.Mat3{X: axis, Y: across, Z: axis.Cross(across)}.Rotation(),
	}
	other := j.start.Value.Mul(own)
	var span float32
	if j.Type.Value.HasTwoEnds() {
		toAnchor := j.ToAnchor.Mul(f.scale(j.To))
		span = other.Position.Distance(toAnchor)
		other = geom.At(toAnchor)
	}
	def := jointTypes[j.Type.Value].define(j, span)
	def.A, def.FrameA = f.onBody(j.To, other)
	def.B, def.FrameB = f.onBody(e, own)
	return def
}
