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
	Type        ecs.Option[JointType]    `help:"The type of joint."`
	To          ecs.Entity               `help:"The other entity. Left out, the world."`
	Anchor      geom.Vec3                `valid:"-10000 to 10000" unit:"m" help:"Where it is, in this entity's space."`
	Axis        geom.Vec3                `default:"[0,1,0]" help:"Hinge, character, slider: in this entity's space."`
	ToAnchor    geom.Vec3                `valid:"-10000 to 10000" unit:"m" help:"Distance, spring, pulley: its other end, in the other's space or the world's."`
	Limits      ecs.Option[[2]float32]   `help:"Least and greatest. Hinge: degrees from the start. Slider: metres from the start. Distance: metres of length."`
	Swing       ecs.Option[float32]      `valid:"0 to 180" range:"0 to 180" unit:"°" help:"Character: half the angle of the cone that the axis stays in."`
	Twist       ecs.Option[[2]float32]   `valid:"-180 to 180" unit:"°" help:"Character: least and greatest turn about the axis."`
	Friction    float32                  `valid:"0 up" range:"0 to 20" unit:"N·m" help:"Hinge, character: the torque with which it resists turning. Slider: the force, in N."`
	Length      ecs.Option[float32]      `valid:"0 to 20000" range:"0 to 10" unit:"m" help:"Spring: its length at rest. Left out, the starting distance."`
	Frequency   float32                  `default:"2" valid:"0.001 to 1000" range:"0.1 to 15" unit:"Hz" help:"Spring: its stiffness, as the frequency at which the two bodies oscillate."`
	Damping     float32                  `default:"0.5" valid:"0 to 1000" range:"0 to 2" help:"Spring: a ratio, where 1 is critical."`
	Over        [2]ecs.Option[geom.Vec3] `unit:"m" help:"Pulley: the two points of the world that its ropes run to, this entity's first."`
	Ratio       float32                  `default:"1" valid:"0.001 to 1000" range:"0.25 to 4" help:"Pulley: this entity falls so many metres for each that the other rises."`
	Motor       ecs.Option[Motor]        `help:"Hinge, slider: drives it."`
	BreakForce  ecs.Option[float32]      `valid:"0 up" range:"0 to 10000" unit:"N" help:"A greater load breaks the joint for good."`
	BreakTorque ecs.Option[float32]      `valid:"0 up" range:"0 to 10000" unit:"N·m" help:"A greater load breaks the joint for good."`

	// These three are the physics'. They are here for the schema, and package inspect fills them in as it reads.
	position float32 `help:"Hinge, character: degrees of turn. Slider: metres of travel. Others: metres of length."`
	force    float32 `unit:"N" help:"The load on the joint."`
	torque   float32 `unit:"N·m" help:"The load on the joint."`
	broken   bool    `help:"It has been overloaded, or its other end has broken, and it holds nothing."`

	id physics.JointID `show:"no"`
	// How the two stood when they were joined. Limits count from that, also after an edit.
	start     ecs.Option[geom.Pose] `show:"no"`
	startTo   ecs.Entity            `show:"no"`
	startOfTo geom.Pose             `show:"no"` // in the world
}

// Joints is an entity's list of [Joint]s.
var Joints = ecs.NewList[Joint]("joints", "Tie its body to others, or to the world.")

// Gap returns how far, in metres, a joint is pulled past what it allows.
func (j *Joint) Gap(f *Frame) float32 { return f.Physics.JointGap(j.id) }

// State returns how a joint stands, and false if its other entity is gone.
func (j *Joint) State(f *Frame) (physics.JointState, bool) { return f.Physics.JointState(j.id) }

// Plan is [Joint.State] for a frame that has no physics, such as the editor's: how an entity's joint will start.
func (j *Joint) Plan(f *Frame, e ecs.Entity) physics.JointState {
	planned := *j
	planned.noteStart(f, e)
	def := planned.definition(f, e)
	def.FrameA = f.Pose(j.To).Mul(def.FrameA)
	def.FrameB = f.Pose(e).Mul(def.FrameB)
	return physics.JointState{JointDef: def}
}

// Reading is a joint's state, as people read it.
type Reading struct{ Position, Force, Torque float32 }

// Reading is all zero for a joint that holds nothing.
func (j *Joint) Reading(f *Frame) Reading {
	state, holds := j.State(f)
	if !holds {
		return Reading{}
	}
	return Reading{jointTypes[j.Type.Value].position(&state), state.Force, state.Torque}
}

// Ends returns the two ends of a joint, each in its own entity's space. It reports false
// if they are one point, as a hinge's are, if it is broken, or if its other entity is gone.
func (j *Joint) Ends(f *Frame, e ecs.Entity) (own, other geom.Vec3, apart bool) {
	return j.Anchor.Mul(f.scale(e)), j.ToAnchor.Mul(f.scale(j.To)),
		j.Type.Value.HasTwoEnds() && !j.broken && (j.To == 0 || f.entities.Alive(j.To))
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
	case j.Motor.Set && !j.Type.Value.TakesMotor():
		return errors.New(`only a hinge or a slider can have a "motor"`)
	case j.broken || !f.entities.Alive(j.To):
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

// build gives the physics a joint of an entity, unless it is broken or its other end is gone.
func (j *Joint) build(f *Frame, e ecs.Entity) {
	before, _ := j.State(f)
	j.id = 0
	if j.broken || j.To != 0 && !f.entities.Alive(j.To) {
		return
	}
	if !j.start.Set || j.startTo != j.To {
		j.noteStart(f, e)
	}
	def := j.definition(f, e)
	def.A, def.FrameA = f.onBody(j.To, def.FrameA)
	def.B, def.FrameB = f.onBody(e, def.FrameB)
	def.Position = before.Position
	def.Force = before.Force
	def.Torque = before.Torque
	j.id = f.Physics.AddJoint(def)
}

func (j *Joint) noteStart(f *Frame, e ecs.Entity) {
	j.start = ecs.Some(f.Pose(j.To).Relative(f.Pose(e)))
	j.startTo = j.To
	j.startOfTo = f.Pose(j.To)
}

// definition has no bodies, and its frames are in the two entities' spaces.
func (j *Joint) definition(f *Frame, e ecs.Entity) physics.JointDef {
	axis := j.Axis.Mul(f.scale(e)).Unit()
	across := axis.Perpendicular()
	own := geom.Pose{
		Position:    j.Anchor.Mul(f.scale(e)),
		Orientation: geom.Mat3{X: axis, Y: across, Z: axis.Cross(across)}.Rotation(),
	}
	other := j.start.Value.Mul(own)
	ends := [2]geom.Vec3{other.Position, j.ToAnchor.Mul(f.scale(j.To))}
	if j.Type.Value.HasTwoEnds() {
		other = geom.At(ends[1])
	}
	def := jointTypes[j.Type.Value].define(j, ends)
	def.Motor = j.motor(f)
	def.BreakForce = breakingLoad(j.BreakForce)
	def.BreakTorque = breakingLoad(j.BreakTorque)
	def.FrameA = other
	def.FrameB = own
	return def
}
