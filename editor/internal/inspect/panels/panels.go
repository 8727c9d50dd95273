//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"tumbledown/editor/internal/desync"
	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/playback"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/gfx"
	"tumbledown/netplay"
)

// Window is the panels around an inspector.
type Window struct {
	*inspect.Inspector

	dock         panel.Dock
	form         form.Form
	timer        tuning.Timer
	saving       saving
	spawnQuery   string
	spawnBox     panel.Line
	scrolledUpTo history.Moment // in the list of events
}

// host is a window as the inspector sees it.
type host struct{ w *Window }

func (h host) Show(panel string)  { h.w.dock.Show(panel) }
func (h host) Reveal(path string) { h.w.form.Reveal(path) }

func (host) ClosePopups() {
	if panel.PopupOpen() {
		imgui.InternalClosePopupToLevel(0, true)
	}
}

// New returns the panels of a new inspector. It has ImPlot's context until [Window.Close].
func New(c *playback.Controller, options inspect.Options, report *desync.Report) *Window {
	implot.CreateContext()
	w := &Window{}
	w.Inspector = inspect.New(c, options, report, host{w})
	w.form.Follow = w.Follow
	w.form.Menu = w.drawFieldMenu
	w.form.Choices = func(target string) []string { return property.Choices(w.Frame, target) }
	return w
}

// Close waits for the files that are being saved, and frees the plots.
func (w *Window) Close() {
	w.Wait()
	implot.DestroyContext()
}

// Draw draws the panels, handles the input, and adds the overlays to the picture's scene. While it is not
// open it draws only the timeline, and that only off the present.
// It reports whether the player asked to take the controls, or to let go of them.
func (w *Window) Draw(open bool, p *netplay.Picture, scene *gfx.Scene, seconds float32) (swapsControls bool) {
	lens := panel.SceneLens(scene, w.Area(open))
	defer panel.Paint(&w.Sketch, lens, scene)
	if !w.Begin(open, p, lens, panel.ReadInput(seconds, w.Area(open))) {
		return false
	}
	w.form.Set = nil
	if w.Status.MayEdit {
		w.form.Set = w.edit
	}
	if open {
		w.drawMenuBar()
	}
	if w.ShowsTimeline() {
		w.drawTimeline()
	}
	if open {
		w.drawPanels()
	}
	swapsControls = w.Update(inspect.Focus{Popup: panel.PopupOpen(), Widget: imgui.IsAnyItemActive()})
	panel.DrawToasts(&w.Toasts, w.Area(open), seconds)
	return swapsControls
}

// edit never fails, as the inspector shows a refusal itself.
func (w *Window) edit(edit property.Edit) error {
	w.Edit(edit)
	return nil
}
