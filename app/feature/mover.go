package feature

import (
	"tumbledown/app/present"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/feature/mover"
	"tumbledown/sim/geom"
)

var moverPresenter = present.Presenter{
	Gizmos: []debugdraw.Gizmo{{Kind: mover.Movers, Draw: drawTravel}},
}

// drawTravel draws a mover's way, and its outline at the far end.
func drawTravel(c debugdraw.GizmoCanvas) {
	pose := c.Frame.Pose(c.Entity)
	travel := pose.Orientation.Rotate(mover.Movers.Get(c.Frame, c.Entity).Offset)
	c.Pen.Arrow(pose.Position, pose.Position.Add(travel))
	c.Thin.Box(geom.At(c.Bounds.Center().Add(travel)), c.Bounds.Size())
}
