//go:build cgo

package panel

import (
	"fmt"
	"image"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/geom"
)

// keyNames has every key that a shortcut may use.
var keyNames = func() map[imgui.Key]string {
	names := map[imgui.Key]string{
		imgui.KeyDelete: "Delete", imgui.KeyBackspace: "Backspace", imgui.KeyHome: "Home", imgui.KeyEnd: "End",
		imgui.KeySpace: "Space", imgui.KeyTab: "Tab", imgui.KeyEscape: "Esc",
		imgui.KeyEnter: "Enter", imgui.KeyKeypadEnter: "Enter",
		imgui.KeyLeftArrow: "Left", imgui.KeyRightArrow: "Right", imgui.KeyUpArrow: "Up", imgui.KeyDownArrow: "Down",
		imgui.KeyPageUp: "PageUp", imgui.KeyPageDown: "PageDown",
		imgui.KeyLeftBracket: "[", imgui.KeyRightBracket: "]",
		imgui.KeyComma: ",", imgui.KeyPeriod: ".", imgui.KeyApostrophe: "'", imgui.KeySemicolon: ";",
	}
	for i := range imgui.Key(26) {
		names[imgui.KeyA+i] = string(rune('A' + i))
	}
	for i := range imgui.Key(12) {
		names[imgui.KeyF1+i] = fmt.Sprint("F", i+1)
	}
	return names
}()

// flyKeys are named by their places on a US keyboard, so that they lie together in every layout.
var flyKeys = [...]struct {
	place imgui.Key
	way   geom.Vec3
}{
	{imgui.KeyW, geom.V(0, 0, -1)}, {imgui.KeyA, geom.V(-1, 0, 0)},
	{imgui.KeyS, geom.V(0, 0, 1)}, {imgui.KeyD, geom.V(1, 0, 0)},
	{imgui.KeyQ, geom.Up(-1)}, {imgui.KeyE, geom.Up(1)},
}

// ReadInput returns ImGui's mouse and keys, in a frame of some seconds whose picture fills an area.
func ReadInput(seconds float32, area image.Rectangle) viewport.Input {
	io := imgui.CurrentIO()
	corner, size := Bounds(area)
	in := viewport.Input{
		Seconds: seconds, FontSize: imgui.FontSize(), Corner: viewport.Point(corner), Size: viewport.Point(size),
		Mouse: viewport.Point(imgui.MousePos()), Motion: viewport.Point(io.MouseDelta()), Wheel: io.MouseWheel(),
		Left:   readButton(imgui.MouseButtonLeft),
		Right:  readButton(imgui.MouseButtonRight),
		Middle: readButton(imgui.MouseButtonMiddle),

		InWindow: imgui.IsMousePosValid(), OverPanel: io.WantCaptureMouse(),
		Captured: io.ConfigFlags()&imgui.ConfigFlagsNoMouse != 0,

		Ctrl: io.KeyCtrl(), Shift: io.KeyShift(), Alt: io.KeyAlt(), Super: io.KeySuper(), Typing: io.WantTextInput(),
	}
	for key, name := range keyNames {
		if imgui.IsKeyPressedBoolV(key, true) {
			in.Keys = append(in.Keys, viewport.Key{Name: name, Repeat: !imgui.IsKeyPressedBoolV(key, false)})
		}
	}
	var letters []string
	for _, fly := range flyKeys {
		key := ui.LetterKeyAt(fly.place)
		letters = append(letters, keyNames[key])
		if imgui.IsKeyDown(key) {
			in.Fly = in.Fly.Add(fly.way)
			in.FlyTapped = in.FlyTapped || imgui.IsKeyPressedBoolV(key, false)
		}
	}
	in.FlyKeys = strings.Join(letters, " ")
	return in
}

func readButton(button imgui.MouseButton) viewport.Button {
	return viewport.Button{
		Down: imgui.IsMouseDown(button), Pressed: imgui.IsMouseClickedBool(button),
		Released: imgui.IsMouseReleased(button), DoubleClicked: imgui.IsMouseDoubleClicked(button),
		Travel: geom.Sqrt(imgui.CurrentIO().MouseDragMaxDistanceSqr()[button]),
	}
}

// PopupOpen reports whether any menu, list or dialog is open.
func PopupOpen() bool { return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) }
