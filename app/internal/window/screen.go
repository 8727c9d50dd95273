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

// density is how much larger ImGui must draw on this screen.
// Where a window is measured in points, as on macOS, the system has seen to that.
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
	if monitor, mode := monitorAt(w.place.Min.Add(w.place.Max).Div(2)); mode != nil {
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

// monitorAt returns the monitor at a point, or else the primary one, with the mode that it is in. There may be none.
func monitorAt(point image.Point) (found *glfw.Monitor, foundMode *glfw.VidMode) {
	for _, monitor := range glfw.GetMonitors() { // The primary one is first.
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		if found == nil || point.Sub(image.Pt(monitor.GetPos())).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			found, foundMode = monitor, mode
		}
	}
	return found, foundMode
}

// fitScreen shrinks a window that the screen's density has made too large for it, but not below the size asked for.
func fitScreen(window *glfw.Window, leastWidth, leastHeight int) {
	const share = 0.9 // leaves room for its frame
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil {
		return
	}
	_, _, roomX, roomY := monitor.GetWorkarea()
	scale := max(share*min(float64(roomX)/float64(leastWidth), float64(roomY)/float64(leastHeight)), 1)
	if width, _ := window.GetSize(); float64(width) > scale*float64(leastWidth) {
		window.SetSize(int(scale*float64(leastWidth)), int(scale*float64(leastHeight)))
	}
}

// Size returns the size of the picture in pixels, which may be zero while the window is hidden.
func (w *Window) Size() (width, height int) { return w.glfw.GetFramebufferSize() }

// Hidden reports whether there is nothing to draw on, as when the window is minimised.
func (w *Window) Hidden() bool {
	width, height := w.Size()
	return width == 0 || height == 0 ||
		w.glfw.GetAttrib(glfw.Iconified) == glfw.True || w.glfw.GetAttrib(glfw.Visible) == glfw.False
}
