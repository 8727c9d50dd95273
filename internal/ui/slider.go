//go:build cgo

package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Slider is ImGui's, but fills up to its value, where a handle would hide the number.
func Slider(label string, value *float32, least, most float32, format string, flags imgui.SliderFlags) (changed bool) {
	corner := imgui.CursorScreenPos()
	width := imgui.CalcItemWidth()
	imgui.PushStyleColorVec4(imgui.ColSliderGrab, imgui.Vec4{})
	imgui.PushStyleColorVec4(imgui.ColSliderGrabActive, imgui.Vec4{})
	changed = imgui.SliderFloatV(label, value, least, most, format, flags)
	imgui.PopStyleColorV(2)
	if share := min((*value-least)/(most-least), 1); share > 0 {
		fill := Accent
		fill.W = 0.22
		end := corner.Add(imgui.Vec2{X: share * width, Y: imgui.FrameHeight()})
		imgui.WindowDrawList().AddRectFilledV(corner, end, imgui.ColorU32Vec4(fill),
			imgui.CurrentStyle().FrameRounding(), 0)
	}
	return changed
}
