package feature

import (
	"tumbledown/app/present"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/feature/mover"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
)

var moverPresenter = present.Presenter{
	Sound:  rumble,
	Gizmos: []debugdraw.Gizmo{{Kind: mover.Movers, Draw: drawTravel}},
}

// rumble has each wired mover grind as fast as it goes, unless it has a loop of its own.
func rumble(v *present.View) {
	const brisk = 1.5 // m/s
	f := v.Frame
	for e, m := range mover.Running(f) {
		pace := f.Physics.Velocity(f.Body(e)).Length() / brisk
		if own := presentation.Sounds.Get(f, e); m.When != 0 && pace > 0 && (own == nil || own.Loop == 0) {
			v.PlayLoop(present.Loop{
				Clip: "builtin:gate", Entity: e,
				Level: 0.55 * min(2*pace, 1), Speed: 0.85 + 0.2*min(pace, 2), Range: 32,
			})
		}
	}
}

// drawTravel draws a mover's way, and its outline at the far end.
func drawTravel(c debugdraw.GizmoCanvas) {
	pose := c.Frame.Pose(c.Entity)
	travel := pose.Orientation.Rotate(mover.Movers.Get(c.Frame, c.Entity).Offset)
	c.Pen.Arrow(pose.Position, pose.Position.Add(travel))
	c.Thin.Box(geom.At(c.Bounds.Center().Add(travel)), c.Bounds.Size())
}
