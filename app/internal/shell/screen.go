//go:build cgo

package shell

import (
	"context"

	"tumbledown/app/internal/window"
	"tumbledown/assets"
)

// screen is what has the window: [title], [playing], [editing] or [watching]. It is all that the loop knows of them.
type screen interface {
	// enter takes the window from another screen.
	enter()
	// handle takes one step of input. The keys and buttons of that step are in the shell.
	handle(happened window.Happened)
	// update lets time pass, once in each drawn frame.
	update(seconds float32)
	// draw is called after every step, in an ImGui frame. Its error is a fault that the program can live with.
	draw(seconds float32) error
	// level returns the level on show, or nil.
	level() *assets.Level
	// prepareScreenshot goes to the moment that the options ask for, with no clock and no input.
	prepareScreenshot(ctx context.Context) error
}

func (s *shell) show(next screen) {
	s.screen = next
	next.enter()
}

// leaveGame goes back to the editor if the game was started there, and otherwise to the title.
func (s *shell) leaveGame() {
	if s.editor != nil {
		s.session.Stop()
		s.show(s.editor)
		return
	}
	s.session.Leave()
	s.show(&title{gameView: s.game})
}

// askToQuit ends the program, once a host has agreed to leave their guests, and the editor's work is saved or given
// up. If a host says no, it calls stay, which may be nil.
func (s *shell) askToQuit(stay func()) {
	s.menu.AskToEnd("Quit", func() {
		if s.editor == nil {
			s.quitting = true
			return
		}
		s.show(s.editor)
		s.editor.Quit()
	}, stay)
}
