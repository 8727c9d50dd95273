package feature

import (
	"tumbledown/app/present"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
)

var groundPresenter = present.Presenter{
	Overlays: []debugdraw.Overlay{
		{Name: "Safe spots", Help: "Where each thing comes back after a fall.", Draw: drawSafeSpots},
	},
}

func drawSafeSpots(c *debugdraw.Canvas) {
	f, pen := c.Frame, c.Pen(debugdraw.Green)
	for e, tracker := range ground.Trackers.All(f) {
		if !c.Shows(e) {
			continue
		}
		spot, text := tracker.SafeSpot(), ""
		if c.On {
			text = f.Name(e)
		}
		pen.Circle(spot, geom.Up(1), ground.Configs.Of(f, tracker.Config).SafeRadius)
		pen.Line(spot, f.Pose(e).Position)
		pen.Label(spot, text)
	}
}
