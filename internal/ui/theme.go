//go:build cgo

package ui

import "github.com/AllenDang/cimgui-go/imgui"

var (
	// Accent is the gold that draws the eye.
	Accent = imgui.Vec4{X: 1, Y: 0.79, Z: 0.33, W: 1}
	dim    = imgui.Vec4{X: 0.66, Y: 0.62, Z: 0.7, W: 1}
	alarm  = imgui.Vec4{X: 1, Y: 0.5, Z: 0.42, W: 1}
)

// ApplyTheme gives ImGui the game's dusk and gold, with text and spacing at a scale.
func ApplyTheme(scale float32) {
	shade := func(light, opacity float32) imgui.Vec4 {
		return imgui.Vec4{X: 0.1 + 0.36*light, Y: 0.08 + 0.29*light, Z: 0.13 + 0.4*light, W: opacity}
	}
	style, fresh := imgui.CurrentStyle(), imgui.NewStyle()
	defer fresh.Destroy()
	*style.CData = *fresh.CData // Scaling rounds, so it starts from the original sizes.
	colors := style.Colors()
	for _, group := range []struct {
		color imgui.Vec4
		uses  []imgui.Col
	}{
		{shade(0, 0.95), []imgui.Col{imgui.ColWindowBg, imgui.ColTitleBg}},
		{shade(0.1, 1), []imgui.Col{imgui.ColPopupBg}},
		{shade(0.25, 1),
			[]imgui.Col{imgui.ColFrameBg, imgui.ColMenuBarBg, imgui.ColTabDimmed, imgui.ColTab,
				imgui.ColTitleBgActive, imgui.ColBorder, imgui.ColTableHeaderBg}},
		{shade(0.5, 1),
			[]imgui.Col{imgui.ColButton, imgui.ColHeader, imgui.ColFrameBgHovered, imgui.ColResizeGrip,
				imgui.ColTabDimmedSelected, imgui.ColDockingPreview}},
		{shade(0.8, 1), []imgui.Col{
			imgui.ColButtonHovered, imgui.ColHeaderHovered, imgui.ColTabHovered, imgui.ColTabSelected,
			imgui.ColFrameBgActive, imgui.ColResizeGripHovered,
		}},
		{shade(1, 1), []imgui.Col{imgui.ColButtonActive, imgui.ColHeaderActive,
			imgui.ColResizeGripActive, imgui.ColSliderGrab}},
		{Accent, []imgui.Col{imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColTabSelectedOverline,
			imgui.ColNavCursor, imgui.ColPlotHistogram}},
	} {
		for _, use := range group.uses {
			colors[use] = group.color
		}
	}
	style.SetColors(&colors)
	style.SetWindowRounding(6)
	style.SetFrameRounding(3)
	style.SetGrabRounding(3)
	style.ScaleAllSizes(scale)
	style.SetFontScaleDpi(scale)
}
