package overlay

import "tumbledown/sim/ecs"

func wires(c *Canvas, on bool) {
	const near = 80 // m
	f := c.Frame
	f.EachWire(func(wire ecs.Wire) {
		chosen := c.Selected != 0 && (c.chosen(wire.Source) || c.chosen(wire.Receiver))
		from, to := f.Center(wire.Source), f.Center(wire.Receiver)
		if f.Stores().Alive(wire.Source) && (chosen || on && min(from.Distance(c.Eye), to.Distance(c.Eye)) < near) {
			c.Wire(from, to, f.On(wire.Source), chosen)
		}
	})
}
