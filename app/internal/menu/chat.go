//go:build cgo

package menu

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/internal/ui"
)

// phrases is what a gamepad can say.
var phrases = [...]string{"Over here!", "Help!", "Wait for me!", "Let's go!", "Yes", "No", "Sorry!", "Thanks!"}

// chatBox is where a player writes a line. It is no page: the game goes on, and stays in sight.
type chatBox struct {
	open, onPad bool
	focus       bool // the field is to take the keys
	text        string
	refusal     error
}

// OpenChat opens the line to type in, or for a gamepad the phrases.
func (m *Menu) OpenChat() {
	m.chat = chatBox{open: true, onPad: m.Reader.OnPad(), focus: true, text: m.chat.text}
}

// Chatting reports whether the chat has the keys and the gamepad.
func (m *Menu) Chatting() bool { return m.chat.open && (!m.IsOpen() || m.ShowsResults()) }

func (m *Menu) drawChat(input *controls.State) {
	box := &m.chat
	box.open = m.Chatting() && m.Session.Current != nil &&
		!input.Pressed.Has(controls.Menu) && input.First != controls.PadB
	if !box.open {
		return
	}
	screen := m.measurePage()
	defer m.pushStyle()()
	width := min(640*m.look.text, screen.X)
	if box.onPad {
		width /= 2
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: screen.X / 2, Y: screen.Y - 84*m.look.unit}, imgui.CondAlways,
		imgui.Vec2{X: 0.5, Y: 1})
	imgui.SetNextWindowSize(imgui.Vec2{X: width})
	if imgui.BeginV("chat", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoDocking) {
		if box.onPad {
			m.drawPhrases()
		} else {
			m.drawChatField()
		}
		if box.refusal != nil {
			ui.Alarm(sentence(box.refusal.Error()) + ".")
		}
	}
	imgui.End()
}

// say closes the chat, unless the line is refused.
func (m *Menu) say(text string) (sent bool) {
	m.chat.refusal = m.Session.Current.Chat(text)
	m.chat.open = m.chat.refusal != nil
	return !m.chat.open
}

func (m *Menu) drawPhrases() {
	if !imgui.IsWindowFocused() {
		imgui.SetWindowFocus()
	}
	width := (imgui.ContentRegionAvail().X - imgui.CurrentStyle().ItemSpacing().X) / 2
	for i, phrase := range phrases {
		if i%2 == 1 {
			imgui.SameLine()
		}
		if imgui.ButtonV(phrase, imgui.Vec2{X: width}) {
			m.say(phrase)
		}
	}
}

// drawChatField keeps what was typed until it is sent or given up with Esc, so a click beside it loses nothing.
func (m *Menu) drawChatField() {
	box := &m.chat
	if box.focus {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##line", "Say something. Enter sends it, and Esc closes this.", &box.text,
		imgui.InputTextFlagsAllowTabInput|imgui.InputTextFlagsCallbackAlways, box.placeCursor)
	switch {
	case !imgui.IsItemDeactivated():
	case imgui.IsKeyPressedBool(imgui.KeyEscape):
		*box = chatBox{}
	case !pressedEnter():
		box.open = false
	case m.say(box.text):
		box.text = ""
	default:
		box.focus = true
	}
}

// placeCursor puts it after a line that was kept. ImGui would select all of that, for the next key to wipe out.
func (box *chatBox) placeCursor(field imgui.InputTextCallbackData) int {
	if box.focus {
		box.focus = false
		field.SetCursorPos(field.BufTextLen())
		field.ClearSelection()
	}
	return 0
}
