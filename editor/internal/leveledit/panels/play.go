//go:build cgo

package panels

import (
	"errors"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/sim/world"
)

func (s *Window) play(fromCamera, host bool) {
	level, err := s.ed.Loaded()
	if err == nil && fromCamera {
		level, err = s.ed.From(s.camera.Pose())
	}
	if err != nil {
		s.bare = false
		s.Warn(errors.Join(errors.New("the level cannot be played until this is mended"), err))
		return
	}
	s.ed.HideGhost()
	s.request = Request{Play: level, Host: host}
}

// Return offers to keep what was tuned in a frame that was played, given the paths of the edits made in play.
func (s *Window) Return(played *world.Frame, edited []string) {
	tunings := s.ed.Tuned(played, edited)
	if len(tunings) == 0 {
		return
	}
	s.ask("Keep what you tuned in play?", func() {
		imgui.BeginChildStrV("tuned",
			imgui.Vec2{Y: float32(min(len(tunings), 10)) * imgui.FrameHeightWithSpacing()}, 0, 0)
		for i := range tunings {
			t := &tunings[i]
			imgui.PushIDInt(int32(i))
			imgui.Checkbox("##keep", &t.Keep)
			imgui.PopID()
			imgui.SameLine()
			imgui.TextUnformatted(t.String() + ": " + t.Was + " → " + t.JSON)
		}
		imgui.EndChild()
	}, answer{"Keep", func() { s.ed.Keep(tunings) }}, answer{label: "Forget"})
}
