//go:build cgo

package window

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/internal/ui"
)

// Display is how a player wants the window.
type Display struct {
	FullScreen, VSync bool
	TextSize          float32
}

// SetDisplay may be called every frame. It also follows the window to a screen of another density.
func (w *Window) SetDisplay(d Display) {
	if d.FullScreen != w.display.FullScreen {
		w.setFullScreen(d.FullScreen)
	}
	if d != w.display { // Some drivers forget it when the window changes screens.
		refreshes := 0
		if d.VSync {
			refreshes = 1
		}
		glfw.SwapInterval(refreshes)
	}
	w.display = d

	scale := d.TextSize * w.density()
	if scale != w.scale && !imgui.IsAnyItemActive() { // A slider must not grow under the hand that drags it.
		w.scale = scale
		ui.ApplyTheme(scale)
	}
}

// density is how much larger ImGui must draw on this screen. Where a window is measured in points, as on macOS, the system has seen to that.
func (w *Window) density() float32 {
	points, _ := w.glfw.GetSize()
	if pixels, _ := w.glfw.GetFramebufferSize(); pixels != points {
		return 1
	}
	density, _ := w.glfw.GetContentScale()
	return density
}

func (w *Window) setFullScreen(full bool) {
	if !full {
		w.glfw.SetMonitor(nil, w.place.Min.X, w.place.Min.Y, w.place.Dx(), w.place.Dy(), glfw.DontCare)
		return
	}
	corner := image.Pt(w.glfw.GetPos())
	w.place = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(w.glfw.GetSize()))}
	if monitor := monitorAt(w.place.Min.Add(w.place.Max).Div(2)); monitor != nil {
		mode := monitor.GetVideoMode() // The desktop's own, so that nothing flickers.
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

func monitorAt(point image.Point) *glfw.Monitor {
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); point.Sub(image.Pt(monitor.GetPos())).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			return monitor
		}
	}
	return glfw.GetPrimaryMonitor()
}

// Size returns the size of the picture in pixels, which is zero while the window is minimised.
func (w *Window) Size() (width, height int) {
	if w.minimised() {
		return 0, 0
	}
	return w.glfw.GetFramebufferSize()
}

func (w *Window) minimised() bool { return w.glfw.GetAttrib(glfw.Iconified) == glfw.True }
