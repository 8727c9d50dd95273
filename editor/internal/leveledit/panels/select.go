//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
)

// offerSelection waits, after a press, to see whether it is a click or a drag.
func (s *Window) offerSelection() {
	if !pressed() {
		return
	}
	io, start := imgui.CurrentIO(), mouse()
	hit, found := s.ed.Pick(s.ray())
	found = found && !s.ed.Entry(hit.ID).Locked
	adds, twice := io.KeyShift() || io.KeyCtrl(), imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
	s.gesture = func() bool {
		const slack = 4
		switch dragged := imgui.IsMouseDraggingV(imgui.MouseButtonLeft, slack); {
		case dragged && found && s.selected[hit.ID]:
			s.gesture = s.carry(hit, start)
		case dragged:
			s.gesture = s.marquee(start, adds)
		case held():
		case found && adds:
			s.ed.Toggle(hit.ID)
			return false
		case found:
			s.ed.Selection = []leveledit.ID{hit.ID}
			s.node = 0
			if twice {
				s.node = hit.Entity
			}
			return false
		default:
			if !adds {
				s.ed.Selection = nil
			}
			return false
		}
		return true
	}
}

func (s *Window) marquee(start viewport.Point, adds bool) gesture {
	var before []leveledit.ID
	if adds {
		before = s.ed.Selection
	}
	return func() bool {
		s.ed.Selection = before
		s.ed.Extend(s.ed.Within(s.camera.Lens(), start, mouse()))
		list := imgui.BackgroundDrawList()
		from := imgui.Vec2{X: min(start.X, mouse().X), Y: min(start.Y, mouse().Y)}
		to := imgui.Vec2{X: max(start.X, mouse().X), Y: max(start.Y, mouse().Y)}
		list.AddRectFilled(from, to, selectedColor.Faded(0.12).Packed())
		list.AddRect(from, to, selectedColor.Packed())
		return held()
	}
}

// origin takes hold of the selection, or with Shift of a copy of it.
func (s *Window) origin() leveledit.DragStart {
	s.ed.EndDrag()
	if imgui.CurrentIO().KeyShift() {
		s.Warn(s.ed.Duplicate())
	}
	return s.ed.DragStart()
}

// carry moves the selection with the mouse. A small thing keeps to the surface under it, and a large one to its level.
func (s *Window) carry(hit leveledit.Hit, start viewport.Point) gesture {
	const large = 3.5 // m
	size := s.ed.BoundsOf(s.ed.Selection).Size()
	slides := s.surface && max(size.X, size.Z) < large
	foot, _ := s.camera.Lens().Project(s.ed.Foot(hit.ID))
	origin, carried := s.origin(), hit.ID
	for _, id := range s.ed.Selection { // It may be a copy that is carried.
		if s.ed.Entry(id).Place == s.ed.Entry(hit.ID).Place {
			carried = id
		}
	}
	return func() bool {
		var err error
		slid := false
		atFoot := viewport.Point{X: mouse().X + foot.X - start.X, Y: mouse().Y + foot.Y - start.Y}
		if slides {
			slid, err = s.ed.Slide(origin, carried, s.camera.Lens().Ray(atFoot), s.snap())
		}
		if to, found := s.ray().Plane(hit.Position, geom.Up(1)); !slid && found && to.Distance(hit.Position) < 1000 {
			err = s.ed.Transform("Move", origin, leveledit.Shift(s.snap().Snap(to.Sub(hit.Position).Flat())))
		}
		s.drawGrid(s.ed.Foot(carried))
		s.sketch.Bold(selectedColor).Label(s.ed.Foot(carried), coordinates(s.ed.Entry(carried).Place.Position))
		return !s.Warn(err) && held()
	}
}
