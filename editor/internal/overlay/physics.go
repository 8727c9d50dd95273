package overlay

import (
	"fmt"
	"math"

	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Carrier returns the nearest entity at or above e that has a rigid body, or zero.
func Carrier(f *world.Frame, e ecs.Entity) ecs.Entity {
	for node := world.Nodes.Get(f, e); node != nil; node = world.Nodes.Get(f, e) {
		if f.Body(e) != 0 {
			return e
		}
		e = node.Parent
	}
	return 0
}

// eachCollider visits those that are in the simulation and near enough to make out, with their bodies.
func (c *Canvas) eachCollider(visit func(e ecs.Entity, collider *world.Collider, body physics.BodyID)) {
	const reach = 60 // m
	f := c.Frame
	for e, collider := range world.Colliders.All(f) {
		body := f.Body(Carrier(f, e))
		if e != c.Inside && f.Physics.Enabled(body) &&
			c.Shapes.OwnBounds(f, e).Pad(reach).Contains(geom.Box{Min: c.Eye, Max: c.Eye}) {
			visit(e, collider, body)
		}
	}
}

func colliders(c *Canvas, on bool) {
	c.eachCollider(func(e ecs.Entity, collider *world.Collider, body physics.BodyID) {
		color := [...]viewport.Color{physics.Static: viewport.Green.Faded(0.7), physics.Kinematic: viewport.Blue,
			physics.Dynamic: viewport.Gold}[c.Frame.Physics.Motion(body)]
		if collider.Trigger {
			color = viewport.Violet
		}
		if on || c.chosen(e) {
			c.Shapes.Collider(c.Pen(color), c.Frame, e, c.Frame.Pose(e))
		}
	})
}

func contacts(c *Canvas, on bool) {
	const reach, touching = 25, 0.005 // m
	f := c.Frame
	for e := range world.Bodies.All(f) {
		if !on || f.Center(e).Distance(c.Eye) > reach {
			continue
		}
		for _, touch := range f.Touches(f.Body(e)) {
			if touch.Other < f.Body(e) && f.Physics.Motion(touch.Other) != physics.Static {
				continue // It is drawn from the other side.
			}
			pen := c.Bold(viewport.Red)
			force := touch.Impulse / world.Dt
			text := ""
			if touch.Separation > touching && force == 0 {
				pen = c.Bold(viewport.Grey.Faded(0.6))
			} else if c.chosen(e) || c.chosen(f.Owner(touch.Other)) {
				text = fmt.Sprintf("%.0f N", force)
			}
			pen.Label(touch.Position, text)
			pen.Arrow(touch.Position,
				touch.Position.AddScaled(touch.Normal, 0.1+0.12*float32(math.Log1p(float64(force)/20))))
		}
	}
}

// Islands returns, for each dynamic body, the least of the bodies that it touches or is joined to,
// directly or through others.
func Islands(f *world.Frame) map[physics.BodyID]physics.BodyID {
	first := map[physics.BodyID]physics.BodyID{}
	for e := range world.Bodies.All(f) {
		if body := f.Body(e); f.Physics.Motion(body) == physics.Dynamic && f.Physics.Enabled(body) {
			first[body] = body
		}
	}
	find := func(body physics.BodyID) physics.BodyID {
		for first[body] != body {
			first[body], body = first[first[body]], first[body]
		}
		return body
	}
	unite := func(a, b physics.BodyID) {
		if first[a] != 0 && first[b] != 0 {
			a, b = find(a), find(b)
			first[max(a, b)] = min(a, b)
		}
	}
	for body := range first {
		for _, touch := range f.Touches(body) {
			unite(body, touch.Other)
		}
	}
	for _, joint := range Joints(f) {
		unite(joint.A, joint.B)
	}
	for body := range first {
		first[body] = find(body)
	}
	return first
}

func islands(c *Canvas, on bool) {
	if !on {
		return
	}
	first := Islands(c.Frame)
	c.eachCollider(func(e ecs.Entity, _ *world.Collider, body physics.BodyID) {
		switch {
		case first[body] == 0:
		case c.Frame.Physics.Asleep(body):
			c.Shapes.Collider(c.Pen(viewport.Grey), c.Frame, e, c.Frame.Pose(e))
		default:
			c.Shapes.Collider(c.Bold(viewport.Hue(int(uint32(first[body]))).Faded(0.8)), c.Frame, e, c.Frame.Pose(e))
		}
	})
}
