//go:build cgo

package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
)

var keyNames = map[string]imgui.Key{
	"Ctrl": imgui.ModCtrl, "Shift": imgui.ModShift, "F2": imgui.KeyF2, "F5": imgui.KeyF5, "F6": imgui.KeyF6,
	"Delete": imgui.KeyDelete, "Backspace": imgui.KeyBackspace, "Home": imgui.KeyHome,
	"End": imgui.KeyEnd, "Space": imgui.KeySpace, "Tab": imgui.KeyTab,
	"Left": imgui.KeyLeftArrow, "Right": imgui.KeyRightArrow, "Up": imgui.KeyUpArrow, "Down": imgui.KeyDownArrow,
	"PageUp": imgui.KeyPageUp, "PageDown": imgui.KeyPageDown, "[": imgui.KeyLeftBracket, "]": imgui.KeyRightBracket,
}

// struck reports whether a shortcut, as the menus spell it, has just been pressed.
func struck(keys string, repeats bool) bool {
	for chord := range strings.SplitSeq(keys, " / ") {
		var key, held imgui.Key
		for name := range strings.SplitSeq(chord, "+") {
			held, key = held|key, keyNames[name]
			if key == 0 && name != "" {
				key = imgui.KeyA + imgui.Key(name[0]-'A')
			}
		}
		if key != 0 && imgui.CurrentIO().KeyMods() == imgui.KeyChord(held) && imgui.IsKeyPressedBoolV(key, repeats) {
			return true
		}
	}
	return false
}

// typing reports whether the keys belong to a text box, or to one that is on its way.
func (s *Window) typing() bool {
	return s.palette.box.Waiting() || s.properties.name.box.Waiting() ||
		s.dialog.opens || imgui.CurrentIO().WantTextInput()
}

func (s *Window) handleKeys() {
	if s.typing() || imgui.IsAnyItemActive() && s.gesture == nil || s.hadPopup {
		return
	}
	if panel.Escaped() {
		s.escape()
	}
	// It comes first, as a letter that falls in the same frame is meant for it.
	if s.gesture == nil && struck(paletteKeys, false) {
		s.palette.open()
	}
	for i := range s.commands {
		if c := &s.commands[i]; s.gesture == nil && struck(c.keys, c.repeats) && c.allowed() && !s.typing() {
			c.run()
		}
	}
}
