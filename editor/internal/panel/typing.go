//go:build cgo

package panel

import (
	"strings"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Entered reports whether either Enter key has just gone down.
func Entered() bool {
	return imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
}

// Escaped reports whether Esc has just gone down.
func Escaped() bool { return imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) }

// CloseOnEscape lets Esc close the menu or list that is being drawn.
func CloseOnEscape() {
	if Escaped() {
		imgui.CloseCurrentPopup()
	}
}

// Search draws a search box, and reports whether Enter was pressed in it.
// A negative width leaves that much of the line.
func Search(hint string, text *string, width float32) (entered bool) {
	imgui.SetNextItemWidth(width)
	imgui.InputTextWithHint("##search", hint, text,
		imgui.InputTextFlagsAutoSelectAll|imgui.InputTextFlagsEscapeClearsAll, nil)
	return imgui.IsItemDeactivated() && Entered()
}

// Line is a text box that a shortcut can open. ImGui takes some frames to move the focus, and drops the letters that
// come meanwhile, which at a low frame rate is a word. A Line keeps them.
type Line struct {
	waits int    // the frames for which it will still ask for the focus
	early string // typed meanwhile
	heard int32  // the last frame whose letters are in that
}

// Focus gives it the keys, from this frame on.
func (l *Line) Focus() {
	*l = Line{waits: 10}
	l.listen()
}

// Waiting reports whether the keys are its own although ImGui does not say so yet.
// Call it in every frame, as the box may be out of sight.
func (l *Line) Waiting() bool {
	l.listen()
	return l.waits > 0
}

func (l *Line) listen() {
	if l.waits == 0 || l.heard == imgui.FrameCount() {
		return
	}
	l.waits--
	l.heard = imgui.FrameCount()
	for _, letter := range imgui.CurrentIO().InputQueueCharacters().Slice() {
		if !unicode.IsControl(rune(letter)) {
			l.early += string(rune(letter))
		}
	}
	l.early = strings.TrimLeft(l.early, " ") // A space may be what opened it.
}

// Draw draws it across the window, and reports whether the text has changed. The first letter replaces all of that.
func (l *Line) Draw(hint string, text *string) (changed bool) {
	before, flags := *text, imgui.InputTextFlagsAutoSelectAll
	if l.Waiting() && l.early != "" {
		*text = l.early
		flags = imgui.InputTextFlagsCallbackAlways
	}
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##"+hint, hint, text, flags, func(box imgui.InputTextCallbackData) int {
		if box.EventFlag() == imgui.InputTextFlagsCallbackAlways { // The next letter goes on from the early ones.
			box.ClearSelection()
			box.SetCursorPos(box.BufTextLen())
		}
		return 0
	})
	if imgui.IsItemActive() {
		l.waits = 0
	} else if l.waits > 0 {
		imgui.SetKeyboardFocusHereV(-1)
	}
	return *text != before
}
