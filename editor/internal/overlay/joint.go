package overlay

import (
	"cmp"
	"fmt"
	"math"

	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Joint is a joint as it stands.
type Joint struct {
	physics.JointState
	Entity, To ecs.Entity
	Index      int // in its entity's list
	Type       world.JointType
	Gap        float32 // m by which it is pulled past what it allows
	Place      float32 // as [world.Reading]'s Position
}

// Joints returns those that hold something.
func Joints(f *world.Frame) (all []Joint) {
	for e := range f.Stores().All() {
		all = append(all, JointsOf(f, e)...)
	}
	return all
}

// JointsOf returns an entity's own.
func JointsOf(f *world.Frame, e ecs.Entity) (own []Joint) {
	list := world.Joints.Of(f, e)
	for i := range list {
		if state, holds := list[i].State(f); holds {
			own = append(own,
				Joint{state, e, list[i].To, i, list[i].Type.Value, list[i].Gap(f), list[i].Reading(f).Position})
		}
	}
	return own
}

var axisX = geom.V(1, 0, 0)

// Pivots reports whether it turns about one point, rather than spans two.
func (j *Joint) Pivots() bool { return j.Kind == physics.Hinge || j.Kind == physics.Character }

// Angles returns how far its axis has swung, and how far it has turned about that, in degrees.
func (j *Joint) Angles() (swing, twist float32) {
	turn := j.FrameA.Orientation.Inverse().Mul(j.FrameB.Orientation)
	axis := turn.Rotate(axisX)
	return geom.Atan2(axisX.Cross(axis).Length(), axis.X) / geom.Degree,
		geom.WrapAngle(2*geom.Atan2(turn.X, turn.W)) / geom.Degree
}

// Reading returns its angle or its length, as text.
func (j *Joint) Reading() string {
	switch swing, twist := j.Angles(); j.Kind {
	case physics.Hinge:
		return fmt.Sprintf("%.1f°", rounded(j.Place, 0.1))
	case physics.Character:
		return fmt.Sprintf("%.0f° swing, %.0f° twist", swing, rounded(twist, 1))
	}
	return fmt.Sprintf("%.3f m", rounded(j.Place, 0.001))
}

// rounded adds zero, so that a joint at rest does not flicker between 0 and -0.
func rounded(value float32, step float64) float64 { return math.Round(float64(value)/step)*step + 0 }

func joints(c *Canvas, on bool) {
	const strained, reach = 0.02, 40 // m
	for _, j := range Joints(c.Frame) {
		own := j.Entity == c.Selected
		size := geom.Clamp(0.04*j.FrameB.Position.Distance(c.Eye), 0.12, 0.3)
		if !c.chosen(j.Entity) && (!on || j.FrameB.Position.Distance(c.Eye) > reach) {
			continue
		}
		pen, color, text := c.Pen, viewport.Gold, ""
		if own {
			pen = c.Bold
			size = 0.16 * max(j.FrameB.Position.Distance(c.Eye), 2)
			text = j.Reading()
		} else if j.Pivots() { // An anchor is mostly inside its bodies.
			pen = func(color viewport.Color) viewport.Pen { return c.Bold(color.Faded(0.7)) }
		}
		if j.Gap > strained {
			color = viewport.Red
		}
		if text != "" && j.Pivots() { // at the tip of the axis, where it hides nothing
			pen(color).Label(j.FrameB.Apply(axisX.Scale(1.2*size)), text)
		} else if text != "" {
			pen(color).Label(j.FrameA.Position.Lerp(j.FrameB.Position, 0.5), text)
		}
		if j.Kind != physics.Pulley {
			pen(color).Line(j.FrameA.Position, j.FrameB.Position)
		}
		j.Draw(pen, size)
	}
}

// Draw shows what the joint allows, and where its motor drives it, at a size in metres.
func (j *Joint) Draw(pen func(viewport.Color) viewport.Pen, size float32) {
	pen(viewport.Gold).Label(j.FrameB.Position, "")
	switch j.Kind {
	case physics.Hinge, physics.Character:
		j.drawTurn(pen, size)
	case physics.Slider:
		j.drawTravel(pen, size)
	case physics.Fixed:
		pen(viewport.Green).Box(j.FrameB, geom.V(size, size, size).Scale(0.3))
	case physics.Pulley:
		pen(viewport.Gold).Path(j.FrameB.Position, j.OverB, j.OverA, j.FrameA.Position)
		for _, wheel := range [...]geom.Vec3{j.OverA, j.OverB} {
			axle := cmp.Or(j.OverA.Sub(j.OverB).Cross(geom.Up(1)).Unit(), axisX)
			pen(viewport.Green).Circle(wheel, axle, size/3)
		}
	default:
		j.drawSpan(pen, size)
	}
}

// drawTravel draws a slider's axis, a ring at each limit, and an arrow for its motor.
func (j *Joint) drawTravel(pen func(viewport.Color) viewport.Pen, size float32) {
	at := func(travel float32) geom.Vec3 { return j.FrameA.Apply(axisX.Scale(travel)) }
	now, axis := j.FrameA.Unapply(j.FrameB.Position).X, j.FrameA.Orientation.Rotate(axisX)
	pen(viewport.Blue).Arrow(at(now), at(now+size))
	if j.Limited {
		pen(viewport.Green).Line(at(j.Min), at(j.Max))
		pen(viewport.Green).Circle(at(j.Min), axis, size/3)
		pen(viewport.Green).Circle(at(j.Max), axis, size/3)
	} else {
		pen(viewport.Grey).Line(at(now-3*size), at(now+3*size))
	}
	if j.Motor.Force > 0 {
		aside := j.FrameA.Orientation.Rotate(geom.Up(size / 3))
		pen(motorColor).Arrow(at(now).Add(aside), at(j.motorGoal(now)).Add(aside))
	}
}

var motorColor = viewport.Violet

// motorGoal returns the motor's target, or with none, where it will be in a second.
func (j *Joint) motorGoal(now float32) float32 {
	if j.Motor.Servo {
		return j.Motor.Target
	}
	return now + j.Motor.Speed
}

// drawTurn draws the axis, the cone that it stays in, and a needle in the arc that its turn stays in.
func (j *Joint) drawTurn(pen func(viewport.Color) viewport.Pen, size float32) {
	at, fixed := j.FrameA.Position, j.FrameA.Orientation.Matrix()
	pen(viewport.Blue).Arrow(at, j.FrameB.Apply(axisX.Scale(1.2*size)))
	if j.Kind == physics.Character && j.Swing < geom.Pi-0.001 {
		sin, cos := geom.SinCos(j.Swing)
		rim := at.AddScaled(fixed.X, cos*size)
		pen(viewport.Violet).Circle(rim, fixed.X, sin*size)
		for _, side := range [...]geom.Vec3{fixed.Y, fixed.Z} {
			pen(viewport.Violet).Path(rim.AddScaled(side, sin*size), at, rim.AddScaled(side, -sin*size))
		}
	}
	if j.Kind == physics.Character {
		size *= 0.6
	}
	_, twist := j.Angles()
	spoke := func(angle float32) geom.Vec3 {
		return at.Add(geom.AxisAngle(fixed.X, angle).Rotate(fixed.Y.Scale(size)))
	}
	pen(viewport.Gold).Line(at, spoke(twist*geom.Degree))
	if j.Motor.Force > 0 {
		now := twist * geom.Degree
		goal := now + geom.Clamp(j.motorGoal(j.Position)-j.Position, -5, 5)
		tip := func(angle float32) geom.Vec3 { return at.Lerp(spoke(angle), 1.25) }
		pen(motorColor).Arc(at, fixed.X, fixed.Y.Scale(1.25*size), min(now, goal), max(now, goal))
		pen(motorColor).Arrow(tip(goal-geom.Clamp(goal-now, -0.3, 0.3)), tip(goal))
	}
	if j.Limited {
		pen(viewport.Green).Arc(at, fixed.X, fixed.Y.Scale(size), j.Min, j.Max)
		pen(viewport.Green).Path(spoke(j.Min), at, spoke(j.Max))
	} else {
		pen(viewport.Grey).Circle(at, fixed.X, size)
	}
}

// drawSpan draws a ring at each length that the joint keeps to, from its other end.
func (j *Joint) drawSpan(pen func(viewport.Color) viewport.Pen, size float32) {
	lengths, along := []float32{j.Min, j.Max}, j.FrameB.Position.Sub(j.FrameA.Position).Unit()
	if j.Kind == physics.Spring {
		lengths = []float32{j.Length}
	}
	pen(viewport.Gold).Label(j.FrameA.Position, "")
	pen(viewport.Gold.Faded(0.5)).Line(j.FrameA.Position, j.FrameB.Position)
	for _, length := range lengths {
		if length > 0 && along != (geom.Vec3{}) {
			pen(viewport.Green).Circle(j.FrameA.Position.AddScaled(along, length), along, size/3)
		}
	}
}
