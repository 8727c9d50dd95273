//go:build cgo

package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

func (w *Window) drawFieldMenu(path property.Path, v ecs.Value) {
	if plots := inspect.FieldPlots(path, v); len(plots) > 0 {
		w.offerPlots(plots)
		imgui.Separator()
	}
}

func (w *Window) offerPlots(plots []inspect.Plot) {
	for _, plot := range plots {
		if imgui.MenuItemBool(plot.Label) {
			w.Pin(plot)
		}
	}
}

func (w *Window) drawPlots() {
	all := w.Series()
	if len(all) == 0 {
		ui.Dim("Right-click the name of any number, or a row of the joints, to plot it. " +
			"The plot reaches back to before it was pinned.")
		return
	}
	room := imgui.ContentRegionAvail()
	columns := max(1, min(len(all), int(room.X/(14*imgui.FontSize()))))
	if !imgui.BeginTable("plots", int32(columns)) {
		return
	}
	defer imgui.EndTable()
	rows := (len(all) + columns - 1) / columns
	for i, series := range all {
		imgui.TableNextColumn()
		imgui.PushIDInt(int32(i))
		if imgui.SmallButton("×") {
			w.Unpin(i)
		}
		imgui.SameLine()
		imgui.TextUnformatted(series.Title)
		w.drawPlot(series, max(room.Y/float32(rows)-1.7*imgui.FontSize(), 4*imgui.FontSize()))
		imgui.PopID()
	}
}

func (w *Window) drawPlot(s inspect.Series, height float32) {
	const flags = implot.FlagsNoTitle | implot.FlagsNoLegend | implot.FlagsNoMenus | implot.FlagsNoBoxSelect |
		implot.FlagsNoFrame
	overhang := imgui.Vec2{X: 1.2, Y: 0.4}.Mul(imgui.FontSize()) // of the labels at the ends of the axes
	implot.PushStyleVarVec2(implot.StyleVarPlotPadding, overhang)
	defer implot.PopStyleVar()
	if !implot.BeginPlotV("##plot", imgui.Vec2{X: -1, Y: height}, flags) {
		return
	}
	defer implot.EndPlot()
	implot.SetupAxisFormatStr(implot.AxisX1, "%g s")
	implot.SetupAxesLimitsV(s.Start, s.End, s.Low, s.High, implot.CondAlways)
	draw := func(values []float32, color viewport.Color) {
		if len(values) > 0 {
			implot.SetNextLineStyleV(panel.Vec4(color), 1.5)
			implot.PlotLineFloatPtrIntV("##line", &values[0], int32(len(values)), world.Dt, s.Start, 0, 0, 4)
		}
	}
	draw(s.Baseline, viewport.Blue)
	draw(s.Values, viewport.Gold)
	implot.SetNextLineStyleV(panel.Vec4(viewport.White.Faded(0.6)), 1)
	implot.PlotInfLinesFloatPtr("##now", new(float32), 1)
	if !implot.IsPlotHovered() {
		return
	}
	w.ZoomPlots(imgui.CurrentIO().MouseWheel())
	if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		w.Skip(history.Moment(math.Round(implot.GetPlotMousePos().X / world.Dt)))
	}
}
