package feature

import (
	"fmt"

	"tumbledown/app/present"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/geom"
)

var jumpPadPresenter = present.Presenter{
	Overlays: []debugdraw.Overlay{{Name: "Pad arcs", Help: "The flight from each jump pad.", Draw: drawPadArcs}},
}

func drawPadArcs(c *debugdraw.Canvas) {
	pen := c.Bold(debugdraw.Blue)
	for e, pad := range jumppad.Pads.All(c.Frame) {
		if arc := jumppad.Arc(c.Frame, e); len(arc) > 0 && c.Shows(e) {
			pen.Path(arc...)
			pen.Circle(arc[len(arc)-1], geom.Up(1), 0.5)
			pen.Label(arc[len(arc)/2], fmt.Sprintf("%g m up, %g m on", pad.Apex, pad.Distance))
		}
	}
}
