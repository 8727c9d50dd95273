//go:build cgo

package shell

import "tumbledown/sim/geom"

// title is the screen of the title menu. The game behind it is scenery until the player enters it.
type title struct {
	*gameView
	seconds float32 // for which it has been on show
}

func (t *title) enter() { t.menu.OpenTitle() }

// update has the camera look about slowly, and keeps the way on clear of the menu.
func (t *title) update(seconds float32) {
	t.seconds += seconds
	sin, _ := geom.SinCos(0.2 * t.seconds)
	t.advance(seconds)
	t.present(seconds, 14+7*sin)
}
