//go:build cgo

package panel

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/toast"
	"tumbledown/internal/ui"
)

// DrawToasts shows messages at the top of an area, or of the window if that is empty, for a frame of some seconds.
func DrawToasts(toasts *toast.List, area image.Rectangle, seconds float32) {
	if len(*toasts) == 0 {
		return
	}
	corner, size := Bounds(area)
	imgui.SetNextWindowPosV(corner.Add(imgui.Vec2{X: size.X / 2, Y: imgui.FontSize() / 2}),
		imgui.CondAlways, imgui.Vec2{X: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(36*imgui.FontSize(), 0.96*size.X)})
	const flags = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoMove |
		imgui.WindowFlagsNoFocusOnAppearing
	imgui.BeginV("##toasts", nil, flags)
	defer imgui.End()
	*toasts = slices.DeleteFunc(*toasts, drawToast)
	if !imgui.IsWindowHovered() {
		toasts.Age(seconds)
	}
}

func drawToast(t toast.Toast) (dismissed bool) {
	if t.Error {
		ui.Alarm(t.Text)
	} else {
		ui.Text(t.Text)
	}
	dismissed = imgui.IsItemClicked()
	if dismissed {
		imgui.SetClipboardText(t.Text)
	}
	ui.Tooltip("A click copies it, and sends it away.")
	return dismissed
}
