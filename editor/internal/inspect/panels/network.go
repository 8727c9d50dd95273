//go:build cgo

package panels

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"tumbledown/editor/internal/inspect"
	"tumbledown/internal/ui"
)

// DrawNetwork shows the game's link in a window that can be closed.
// It samples while that is closed too, so that the graphs have a past.
func (w *Window) DrawNetwork(open *bool) {
	session := w.Playback.Game()
	if session == nil {
		return
	}
	w.Network.Watch(session, time.Now())
	if !*open {
		return
	}
	defer imgui.End()
	if !ui.BeginSidePanel("Network", open, 24) {
		return
	}
	if !session.Status().Online {
		ui.Dim("This game is not online.")
	}
	for _, graph := range w.Network.Graphs {
		drawGraph(graph)
	}
	const counts = "Verified tick %d · %d checksums compared · %d desyncs · %d reconnects · %d packets refused · " +
		"stalled %.1f s"
	stats := &w.Network.Stats
	ui.Dim(fmt.Sprintf(counts, stats.VerifiedTick, stats.ChecksumsCompared, stats.Desyncs, stats.Reconnects,
		stats.Dropped, stats.Stalled.Seconds()))
	drawConditions(&w.Network)
}

func drawConditions(n *inspect.Network) {
	imgui.SeparatorText("Make it worse")
	slider := func(label string, value *float32, most float32, format string) {
		if ui.Slider(label, value, 0, most, format, imgui.SliderFlagsAlwaysClamp) {
			n.Worsen()
		}
	}
	slider("Lag", &n.Lag, 500, "%.0f ms")
	slider("Jitter", &n.Jitter, 200, "%.0f ms")
	slider("Loss", &n.Loss, 50, "%.0f%%")
}

func drawGraph(g inspect.Graph) {
	const flags = implot.FlagsCanvasOnly | implot.FlagsNoFrame | implot.FlagsNoInputs
	last := len(g.Values) - 1
	ui.Text(fmt.Sprintf("%s  %.1f %s", g.Name, g.Values[last], g.Unit))
	implot.PushStyleVarVec2(implot.StyleVarPlotPadding, imgui.Vec2{X: 2, Y: 2}) // or the figures on its axis overlap
	defer implot.PopStyleVar()
	if !implot.BeginPlotV("##"+g.Name, imgui.Vec2{X: -1, Y: 3.4 * imgui.FontSize()}, flags) {
		return
	}
	defer implot.EndPlot()
	implot.SetupAxesV("", "", implot.AxisFlagsNoDecorations, implot.AxisFlagsOpposite)
	implot.SetupAxesLimitsV(0, float64(last), 0, float64(g.Top()), implot.CondAlways)
	implot.SetNextFillStyleV(ui.Accent, 0.25)
	implot.SetNextLineStyleV(ui.Accent, 1.5)
	implot.PlotLineFloatPtrIntV(g.Name, &g.Values[0], int32(len(g.Values)), 1, 0, implot.LineFlagsShaded, 0, 4)
}
