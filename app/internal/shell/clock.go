//go:build cgo

package shell

import "tumbledown/app/internal/controls"

// clock is what stops and steps the time that is on show.
type clock interface {
	Pause(on bool) error
	Step() error
}

// clock returns nil if there is nothing on show.
func (g *gameView) clock() clock {
	switch {
	case g.timeline.Active() || g.session.Status.Online: // Others play on, so only the picture can stop.
		return g.timeline
	case g.session.Current != nil:
		return g.session.Current
	}
	return nil
}

// handleClock takes the keys that freeze and step time, and stops it behind a menu, unless others are playing.
func (g *gameView) handleClock(pressed controls.Commands) {
	open, status := g.menu.IsOpen(), &g.player.Status
	switch {
	case g.clock() == nil:
	case open && !status.Online && !status.Paused:
		g.menuPaused = true
		g.pause(true)
	case !open && g.menuPaused:
		g.menuPaused = false
		g.pause(false)
	case pressed.Has(controls.Pause):
		g.pause(!status.Paused)
	case pressed.Has(controls.Step):
		if err := g.clock().Step(); err != nil {
			g.hud.Post(err.Error())
		}
	}
}

func (g *gameView) pause(on bool) {
	if on == g.player.Status.Paused {
		return
	}
	if err := g.clock().Pause(on); err != nil {
		g.hud.Post(err.Error())
		return
	}
	g.player.Status.Paused = on
}
