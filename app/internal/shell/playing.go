//go:build cgo

package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/menu"
)

// playing is the screen of a game, alone or with others. The level editor may be waiting behind it.
type playing struct{ *gameView }

func (p playing) enter() {
	p.menu.Home = menu.Pause
	if p.editor != nil {
		p.menu.Home = menu.Playtest
	}
}

func (p playing) draw(seconds float32) error {
	p.openResults()
	err := p.gameView.draw(seconds)
	if p.editor != nil && !p.menu.Asking() && imgui.IsKeyPressedBoolV(imgui.KeyF5, false) {
		p.show(p.editor)
	}
	return err
}
