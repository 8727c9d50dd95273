package workspace

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
)

// offerSelection waits, after a press, to see whether it is a click or a drag.
func (w *Workspace) offerSelection() {
	if !w.pressed() {
		return
	}
	start := w.input.Mouse
	hit, found := w.Level.Pick(w.ray())
	found = found && !w.Level.Entry(hit.ID).Locked
	adds := w.input.Shift || w.input.Ctrl
	twice := w.input.Left.DoubleClicked
	w.gesture = func() bool {
		switch dragged := w.input.Left.Down && w.input.Left.Dragged(); {
		case dragged && found && w.selectedAround(w.Level.Entry(hit.ID)) != nil:
			hit.ID = w.selectedAround(w.Level.Entry(hit.ID)).ID
			w.gesture = w.carry(hit, start)
		case dragged:
			w.gesture = w.marquee(start, adds)
		case w.input.Left.Down:
		case found && adds:
			w.Level.Toggle(hit.ID)
			return false
		case found:
			w.Level.Selection = []leveledit.ID{hit.ID}
			w.Node = 0
			if twice {
				w.Node = hit.Entity
			}
			return false
		default:
			if !adds {
				w.Level.Selection = nil
			}
			return false
		}
		return true
	}
}

func (w *Workspace) marquee(start viewport.Point, adds bool) gesture {
	var before []leveledit.ID
	if adds {
		before = w.Level.Selection
	}
	return func() bool {
		w.Level.Selection = before
		end := w.input.Mouse
		w.Level.Extend(w.Level.Within(w.lens(), start, end))
		w.Sketch.Rects = append(w.Sketch.Rects, viewport.Rect{
			Min:  viewport.Point{X: min(start.X, end.X), Y: min(start.Y, end.Y)},
			Max:  viewport.Point{X: max(start.X, end.X), Y: max(start.Y, end.Y)},
			Fill: SelectedColor.Faded(0.12), Edge: SelectedColor,
		})
		return w.input.Left.Down
	}
}

// startDrag takes hold of the selection, or with Shift of a copy of it.
func (w *Workspace) startDrag() leveledit.DragStart {
	w.Level.EndDrag()
	if w.input.Shift {
		w.Toasts.Warn(w.Level.Duplicate())
	}
	return w.Level.DragStart()
}

// carry moves the selection with the mouse. A small thing keeps to the surface under it, and a large one to its level.
func (w *Workspace) carry(hit leveledit.Hit, start viewport.Point) gesture {
	const large = 3.5 // m
	size := w.Level.BoundsOf(w.Level.Selection).Size()
	slides := w.OnSurface && max(size.X, size.Z) < large
	foot, _ := w.lens().Project(w.Level.Foot(hit.ID))
	origin := w.startDrag()
	carried := hit.ID
	for _, id := range w.Level.Selection { // It may be a copy that is carried.
		if w.Level.Entry(id).Place == w.Level.Entry(hit.ID).Place {
			carried = id
		}
	}
	return func() bool {
		var err error
		slid := false
		mouse := w.input.Mouse
		atFoot := viewport.Point{X: mouse.X + foot.X - start.X, Y: mouse.Y + foot.Y - start.Y}
		if slides {
			slid, err = w.Level.Slide(origin, carried, w.lens().Ray(atFoot), w.snap())
		}
		if to, found := w.ray().Plane(hit.Position, geom.Up(1)); !slid && found && to.Distance(hit.Position) < 1000 {
			err = w.Level.Transform("Move", origin, leveledit.Shift(w.snap().Snap(to.Sub(hit.Position).Flat())))
		}
		if err == nil {
			err = w.Level.SnapToEdges(w.edgeReach(), geom.V(1, 1, 1))
		}
		w.drawGrid(w.Level.Foot(carried))
		w.Sketch.Bold(SelectedColor).Label(w.Level.Foot(carried), coordinates(w.Level.Entry(carried).Place.Position))
		return !w.Toasts.Warn(err) && w.input.Left.Down
	}
}
