//go:build cgo

package editor

import "github.com/AllenDang/cimgui-go/imgui"

// ImGui reads % in most texts and ## in labels. These show any text as it was typed.

func coloredText(color imgui.Vec4, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	imgui.PushTextWrapPos()
	imgui.TextUnformatted(text)
	imgui.PopTextWrapPos()
	imgui.PopStyleColor()
}

func dimText(text string) { coloredText(dim, text) }

func heading(text string) {
	imgui.PushFont(imgui.CurrentFont(), imgui.CurrentStyle().FontSizeBase()*1.3)
	coloredText(accent, text)
	imgui.PopFont()
}

// choice is a row of a list.
func choice(id int, text string, selected bool) bool {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	left := imgui.CursorPosX()
	chosen := imgui.SelectableBoolV("##choice", selected, 0, imgui.Vec2{})
	imgui.SameLine()
	imgui.SetCursorPosX(left)
	imgui.TextUnformatted(text)
	return chosen
}

// tooltip explains the last item.
func tooltip(text string) {
	if text != "" && imgui.BeginItemTooltip() {
		imgui.PushTextWrapPosV(22 * imgui.FontSize())
		imgui.TextUnformatted(text)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}
