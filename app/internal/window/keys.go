//go:build cgo

package window

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/app/internal/controls"
)

// imguiKeys has what ImGui calls each key of a US keyboard.
var imguiKeys = func() map[glfw.Key]imgui.Key {
	all := map[glfw.Key]imgui.Key{
		glfw.KeySpace: imgui.KeySpace, glfw.KeyEscape: imgui.KeyEscape, glfw.KeyEnter: imgui.KeyEnter,
		glfw.KeyTab: imgui.KeyTab, glfw.KeyBackspace: imgui.KeyBackspace, glfw.KeyMenu: imgui.KeyMenu,
		glfw.KeyInsert: imgui.KeyInsert, glfw.KeyDelete: imgui.KeyDelete,
		glfw.KeyLeft: imgui.KeyLeftArrow, glfw.KeyRight: imgui.KeyRightArrow,
		glfw.KeyUp: imgui.KeyUpArrow, glfw.KeyDown: imgui.KeyDownArrow,
		glfw.KeyApostrophe: imgui.KeyApostrophe, glfw.KeySemicolon: imgui.KeySemicolon,
		glfw.KeyEqual: imgui.KeyEqual, glfw.KeyGraveAccent: imgui.KeyGraveAccent,
	}
	for _, run := range []struct {
		first, last glfw.Key
		key         imgui.Key
	}{
		{glfw.KeyComma, glfw.KeySlash, imgui.KeyComma},
		{glfw.Key0, glfw.Key9, imgui.Key0},
		{glfw.KeyA, glfw.KeyZ, imgui.KeyA},
		{glfw.KeyLeftBracket, glfw.KeyRightBracket, imgui.KeyLeftBracket},
		{glfw.KeyPageUp, glfw.KeyEnd, imgui.KeyPageUp},
		{glfw.KeyF1, glfw.KeyF24, imgui.KeyF1},
		{glfw.KeyKP0, glfw.KeyKPEqual, imgui.KeyKeypad0},
	} {
		for key := run.first; key <= run.last; key++ {
			all[key] = run.key + imgui.Key(key-run.first)
		}
	}
	return all
}()

// imguiKey returns the key in a place by what the player's layout writes on it, as shortcuts go by that.
// One that a US keyboard does not have, such as a Cyrillic letter, goes by its place.
func imguiKey(place glfw.Key) imgui.Key {
	if name := keyName(place); len(name) == 1 {
		return cmp.Or(imguiKeys[glfw.Key(name[0])], imguiKeys[place]) // GLFW numbers such keys by ASCII.
	}
	return imguiKeys[place]
}

// letterKeyAt returns the key that is where a US keyboard has a letter.
func letterKeyAt(letter imgui.Key) imgui.Key {
	return imguiKey(glfw.KeyA + glfw.Key(letter-imgui.KeyA))
}

// keyName returns the capital or the sign that the player's layout has on a key, or "".
func keyName(place glfw.Key) string {
	if place <= glfw.KeySpace || place >= glfw.KeyEscape {
		return ""
	}
	return strings.ToUpper(glfw.GetKeyName(place, 0))
}

// Label returns what to call an input. A key has the letter that is on it in the player's layout.
func Label(input controls.Input) string { return cmp.Or(keyName(glfw.Key(input)), input.Label()) }

var modifiers = [...]struct {
	left, right glfw.Key
	bit         glfw.ModifierKey
	key         imgui.Key
}{
	{glfw.KeyLeftControl, glfw.KeyRightControl, glfw.ModControl, imgui.ModCtrl},
	{glfw.KeyLeftShift, glfw.KeyRightShift, glfw.ModShift, imgui.ModShift},
	{glfw.KeyLeftAlt, glfw.KeyRightAlt, glfw.ModAlt, imgui.ModAlt},
	{glfw.KeyLeftSuper, glfw.KeyRightSuper, glfw.ModSuper, imgui.ModSuper},
}

// modifiersAfter returns those that are down once a key has moved. X11 reports those that were down before.
func modifiersAfter(window *glfw.Window, key glfw.Key, mods glfw.ModifierKey) glfw.ModifierKey {
	for _, m := range modifiers {
		switch {
		case key != m.left && key != m.right:
		case window.GetKey(m.left) == glfw.Press || window.GetKey(m.right) == glfw.Press:
			mods |= m.bit
		default:
			mods &^= m.bit
		}
	}
	return mods
}

func tellModifiers(mods glfw.ModifierKey) {
	for _, m := range modifiers {
		imgui.CurrentIO().AddKeyEvent(m.key, mods&m.bit != 0)
	}
}

// InputOf returns the key that ImGui takes for a letter, in the player's layout.
func InputOf(letter imgui.Key) controls.Input {
	for place := glfw.KeySpace; place <= glfw.KeyGraveAccent; place++ {
		if input := controls.Input(place); input.Known() && imguiKey(place) == letter {
			return input
		}
	}
	return 0
}
