//go:build cgo

package panels

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
)

// aimConnection takes the first of the two clicks that make a joint or a link.
func (s *Window) aimConnection() {
	from, found := s.aim()
	if !found || !pressed() {
		return
	}
	s.gesture = func() bool {
		s.sketch.Bold(linkColor).Label(from.Position, s.ed.Frame().Name(from.Entity))
		to, found := s.aim()
		if !found && s.tool == jointTool { // A point in the air, above the first, holds to the world.
			to.Position, found = s.ray().Plane(from.Position, s.camera.Pose().Orientation.Forward().Flat().Unit())
		}
		if !found {
			return true
		}
		s.sketch.Bold(linkColor).Line(from.Position, to.Position)
		if !pressed() {
			return true
		}
		if err := s.connect(from, to); !s.Warn(err) {
			s.tool = moveTool
		}
		return false
	}
}

func (s *Window) connect(from, to leveledit.Hit) error {
	if s.tool == linkTool {
		return s.ed.Link(from, to)
	}
	return s.ed.Join(s.joint, from, to)
}

// aim marks what is under the mouse.
func (s *Window) aim() (leveledit.Hit, bool) {
	hit, found := s.ed.Pick(s.ray())
	if !found || !viewport.Hovered() {
		return leveledit.Hit{}, false
	}
	pen := s.sketch.Bold(linkColor)
	pen.Label(hit.Position, s.ed.Frame().Name(hit.Entity))
	if s.tool == jointTool && !s.joint.HasTwoEnds() && s.gesture == nil {
		pen.Arrow(hit.Position,
			hit.Position.AddScaled(hit.Normal, geom.Max(0.5, 40*s.camera.Lens().Pixel(hit.Position))))
	}
	return hit, true
}
