//go:build cgo

package menu

import (
	"cmp"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/window"
	"tumbledown/internal/ui"
)

// rebinding is a slot that waits for an input.
type rebinding struct {
	action *controls.Action
	slot   controls.Slot
	began  time.Time
}

// Binding reports whether the next input is to be bound, and so must not work the menu.
func (m *Menu) Binding() bool { return m.rebinding != nil }

func (m *Menu) rebind(input controls.Input) {
	const patience, backspace = 10 * time.Second, 259
	switch r := m.rebinding; {
	case r == nil:
		return
	case input == controls.Escape || input == controls.PadStart || time.Since(r.began) > patience:
	case input == backspace:
		m.Reader.Bind(r.action, r.slot, 0)
	case input != 0 && input.OnPad() == (r.slot == controls.PadButton):
		m.Reader.Bind(r.action, r.slot, input)
	default:
		return
	}
	m.rebinding = nil
}

func (m *Menu) drawBindings() {
	gap := imgui.CurrentStyle().ItemSpacing().X
	m.row("")
	left, width := imgui.CursorPosX(), (imgui.ContentRegionAvail().X-2*gap)/3
	ui.Dim("Keys and mouse")
	imgui.SameLineV(left+2*(width+gap), -1)
	ui.Dim("Gamepad")
	for row := range m.Reader.Actions {
		action := &m.Reader.Actions[row]
		m.row(cmp.Or(action.Help, action.Name))
		for slot := range controls.PadButton + 1 {
			label := cmp.Or(window.Label(m.Reader.At(action, slot)), "–")
			if r := m.rebinding; r != nil && r.action == action && r.slot == slot {
				label = "Press…"
			}
			if slot == controls.PadButton && action.Moves() && label == "–" {
				label = "Left stick"
			}
			imgui.PushIDInt(int32(row)*3 + int32(slot))
			if imgui.ButtonV(label+" ###slot", imgui.Vec2{X: width}) {
				m.rebinding = &rebinding{action, slot, time.Now()}
			}
			imgui.PopID()
			if slot != controls.PadButton {
				imgui.SameLine()
			}
		}
	}
	m.row("")
	if imgui.Button("Back to the defaults") {
		m.Reader.Reset()
	}
}
