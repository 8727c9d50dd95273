//go:build cgo

package ui

import "github.com/AllenDang/cimgui-go/imgui"

func colored(color imgui.Vec4, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	Text(text)
	imgui.PopStyleColor()
}

// Text is a wrapped paragraph.
func Text(text string) {
	imgui.PushTextWrapPos()
	imgui.TextUnformatted(text)
	imgui.PopTextWrapPos()
}

// Dim is a paragraph of less weight.
func Dim(text string) { colored(dim, text) }

// Alarm is a paragraph about what went wrong.
func Alarm(text string) { colored(alarm, text) }

// Heading is a title.
func Heading(text string) {
	imgui.PushFont(imgui.CurrentFont(), imgui.CurrentStyle().FontSizeBase()*1.3)
	colored(Accent, text)
	imgui.PopFont()
}

// Choice is a row of a list.
func Choice(id int, text string, selected bool) bool {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	left := imgui.CursorPosX()
	chosen := imgui.SelectableBoolV("##choice", selected, 0, imgui.Vec2{})
	imgui.SameLine()
	imgui.SetCursorPosX(left)
	imgui.TextUnformatted(text)
	return chosen
}

// Tooltip explains the last item.
func Tooltip(text string) {
	if text != "" && imgui.BeginItemTooltip() {
		imgui.PushTextWrapPosV(22 * imgui.FontSize())
		imgui.TextUnformatted(text)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

// Letter writes on a draw list, at a size in pixels. ImGui refuses one that rounds to nothing, as in a tiny window.
func Letter(list *imgui.DrawList, font *imgui.Font, size float32, at imgui.Vec2, color uint32, text string) {
	list.AddTextFontPtr(font, max(size, 1), at, color, text)
}

// Measure returns the width of what [Letter] writes.
func Measure(font *imgui.Font, size float32, text string) float32 {
	imgui.PushFont(font, max(size, 1)/imgui.CurrentStyle().FontScaleDpi())
	defer imgui.PopFont()
	return imgui.CalcTextSize(text).X * size / imgui.FontSize() // ImGui rounds a font's size, and bounds it.
}
