package overlay

import (
	"fmt"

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
			own = append(own, Joint{state, e, list[i].To, i, list[i].Type.Value, list[i].Gap(f)})
		}
	}
	return own
}

var axisX = geom.V(1, 0, 0)

// Pivots reports whether it turns about one point, rather than spans two.
func (j *Joint) Pivots() bool { return j.Kind == physics.Hinge || j.Kind == physics.Character }

// Span returns the metres between its anchors.
func (j *Joint) Span() float32 { return j.FrameA.Position.Distance(j.FrameB.Position) }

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
		return fmt.Sprintf("%.1f°", twist)
	case physics.Character:
		return fmt.Sprintf("%.0f° swing, %.0f° twist", swing, twist)
	}
	return fmt.Sprintf("%.3f m", j.Span())
}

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
		pen(color).Label(j.FrameB.Position, "")
		if text != "" && j.Pivots() { // at the tip of the axis, where it hides nothing
			pen(color).Label(j.FrameB.Apply(axisX.Scale(1.2*size)), text)
		} else if text != "" {
			pen(color).Label(j.FrameA.Position.Lerp(j.FrameB.Position, 0.5), text)
		}
		pen(color).Line(j.FrameA.Position, j.FrameB.Position)
		if j.Pivots() {
			j.drawTurn(pen, size)
		} else {
			j.drawSpan(pen, size)
		}
	}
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
	for _, length := range lengths {
		if length > 0 && along != (geom.Vec3{}) {
			pen(viewport.Green).Circle(j.FrameA.Position.AddScaled(along, length), along, size/3)
		}
	}
}
