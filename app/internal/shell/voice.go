//go:build cgo

package shell

import (
	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/sound"
)

// obeyMute answers the mute key on every screen. The editor has a use of its own for M, which it keeps while
// there is no voice to mute.
func (s *shell) obeyMute() {
	state, _ := s.sound.Microphone()
	switch {
	case !s.input.Pressed.Has(controls.Mute) || s.menu.Binding():
		return
	case (s.editing || s.menu.IsOpen()) && s.input.First.WorksMenus():
		return
	case s.editing && (state == sound.Closed || state == sound.Unchosen):
		return
	case state == sound.Unchosen:
		s.menu.AskHowToTalk()
	default:
		s.sound.ToggleMute()
		s.saveSettings()
	}
	s.window.Consume()
}
