//go:build cgo

package panel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
)

// Button is one with help, which may be greyed out.
func Button(label, help string, enabled bool) bool {
	imgui.BeginDisabledV(!enabled)
	defer imgui.EndDisabled()
	defer ui.Tooltip(help)
	return imgui.Button(label)
}

// SameLineFor keeps the next item on the line, if there is room there for its text.
func SameLineFor(text string) {
	imgui.SameLine()
	if imgui.ContentRegionAvail().X < imgui.CalcTextSize(text).X+imgui.FontSize() {
		imgui.NewLine()
	}
}

// Toggle is a button of a toolbar, which is lit while it is on. The next item follows it on the line.
func Toggle(label, help string, on bool) (clicked bool) {
	if on {
		imgui.PushStyleColorVec4(imgui.ColButton, ui.Accent)
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, ui.Accent)
		imgui.PushStyleColorVec4(imgui.ColText, imgui.Vec4{X: 0.1, Y: 0.08, Z: 0.13, W: 1})
	}
	clicked = imgui.Button(label)
	if on {
		imgui.PopStyleColorV(3)
	}
	ui.Tooltip(help)
	imgui.SameLineV(0, 3)
	return clicked
}

// Choose draws a toolbar's menu of values, whose labels are the program's own.
func Choose[T comparable](id, help string, value *T, values []T, label func(T) string) {
	if imgui.BeginComboV("##"+id, label(*value), imgui.ComboFlagsWidthFitPreview) {
		for _, v := range values {
			if imgui.SelectableBoolV(label(v), v == *value, 0, imgui.Vec2{}) {
				*value = v
			}
		}
		CloseOnEscape()
		imgui.EndCombo()
	}
	ui.Tooltip(help)
	imgui.SameLineV(0, 3)
}
