//go:build cgo

package shell

import (
	"tumbledown/app/internal/menu"
	"tumbledown/app/internal/window"
	"tumbledown/assets"
	"tumbledown/netplay"
)

// watching is the screen of a replay. There is no session: the timeline shows everything.
type watching struct{ *gameView }

func (w watching) enter() {
	w.menu.Home = menu.Replay
	w.timeline.OnPlayOn(w.takeOver)
}

func (w watching) handle(happened window.Happened) {
	happened.Dropped = nil
	w.gameView.handle(happened)
}

// takeOver starts the game in which the player plays on from a tick of the replay.
func (w watching) takeOver(source *assets.Level) (*netplay.Session, error) {
	level, err := netplay.Load(source)
	if err != nil {
		return nil, err
	}
	w.show(playing(w))
	return w.session.PlayAlone(level), nil
}
