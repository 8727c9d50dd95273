//go:build cgo

package ui

import "github.com/AllenDang/cimgui-go/imgui"

// BeginSidePanel begins a window that first opens along the right edge, some letter heights wide.
// Follow it with imgui.End.
func BeginSidePanel(title string, open *bool, width float32) bool {
	const margin = 10
	screen := imgui.CurrentIO().DisplaySize()
	size := imgui.Vec2{X: min(width*imgui.FontSize(), screen.X-2*margin), Y: screen.Y - 2*margin - 0.06*screen.Y}
	imgui.SetNextWindowPosV(imgui.Vec2{X: screen.X - margin - size.X, Y: margin}, imgui.CondFirstUseEver, imgui.Vec2{})
	imgui.SetNextWindowSizeV(size, imgui.CondFirstUseEver)
	return imgui.BeginV(title, open, imgui.WindowFlagsNoCollapse)
}
