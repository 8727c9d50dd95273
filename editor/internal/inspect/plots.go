//go:build cgo

package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

type plots struct {
	pins            []pin
	span            history.Moment
	shown, baseline history.Sampler
}

type pin struct {
	name, unit string
	probe      history.Probe
}

func (p *plots) setPins(pins []pin) {
	var probes []history.Probe
	for _, pin := range pins {
		probes = append(probes, pin.probe)
	}
	p.pins = pins
	p.shown = history.Sampler{Probes: probes}
	p.baseline = history.Sampler{Probes: probes}
}

func (in *Inspector) pin(name, unit string, probe history.Probe) {
	if p := &in.plots; !slices.ContainsFunc(p.pins, func(old pin) bool { return old.name == name }) {
		p.setPins(append(p.pins, pin{name, unit, probe}))
	}
	in.dock.Show(plotsPanel)
}

func (in *Inspector) plotPart(path property.Path, part, unit string, read func(*ecs.Value) float32) {
	in.pin(strings.TrimSpace(path.String()+" "+part), unit, func(f *world.Frame) (float32, bool) {
		if value := tuning.Read(f, path); value != nil && !value.Null {
			return read(value), true
		}
		return 0, false
	})
}

func (in *Inspector) plotLength(path property.Path, unit string) {
	in.plotPart(path, "length", unit, func(v *ecs.Value) float32 {
		return float32(math.Hypot(math.Hypot(float64(v.Numbers[0]), float64(v.Numbers[1])), float64(v.Numbers[2])))
	})
}

// plotMenu offers to plot a field, or each of its numbers.
func (in *Inspector) plotMenu(path property.Path, v ecs.Value) {
	switch v.Kind {
	case ecs.BoolField, ecs.IntegerField, ecs.EnumField:
		if imgui.MenuItemBool("Plot it") {
			in.plotPart(path, "", v.Unit, func(v *ecs.Value) float32 { return float32(v.Whole) })
		}
	case ecs.NumberField:
		if imgui.MenuItemBool("Plot it") {
			in.plotPart(path, "", v.Unit, func(v *ecs.Value) float32 { return v.Numbers[0] })
		}
	case ecs.NumbersField:
		for i := range v.Numbers {
			part := fmt.Sprint(i)
			if len(v.Numbers) == 3 || len(v.Numbers) == 4 {
				part = "xyzw"[i : i+1]
			}
			if imgui.MenuItemBool("Plot " + part) {
				in.plotPart(path, part, v.Unit, func(v *ecs.Value) float32 { return v.Numbers[i] })
			}
		}
		if len(v.Numbers) == 3 && imgui.MenuItemBool("Plot its length") {
			in.plotLength(path, v.Unit)
		}
	default:
		return
	}
	imgui.Separator()
}

func (in *Inspector) drawPlots() {
	p, at := &in.plots, in.playback.At()
	if len(p.pins) == 0 {
		ui.Dim("Right-click the name of any number, or a row of the joints, to plot it. The plot reaches back to before it was pinned.")
		return
	}
	from, to := at-p.span, at
	if in.playback.Past() {
		from, to = at-p.span/2, at+p.span/2
	}
	parts := in.sample(from, to)
	room := imgui.ContentRegionAvail()
	columns := max(1, min(len(p.pins), int(room.X/(14*imgui.FontSize()))))
	if !imgui.BeginTable("plots", int32(columns)) {
		return
	}
	defer imgui.EndTable()
	rows, kept := (len(p.pins)+columns-1)/columns, slices.Clone(p.pins)
	for i, pin := range p.pins {
		imgui.TableNextColumn()
		imgui.PushIDInt(int32(i))
		if imgui.SmallButton("×") {
			kept = slices.Delete(kept, i, i+1)
		}
		line, baseline := p.shown.Line(i, from, to), []float32(nil)
		if in.playback.Baseline() != nil {
			baseline = p.baseline.Line(i, from, to)
			copy(line, baseline[:parts-from])
		}
		imgui.SameLine()
		imgui.TextUnformatted(fmt.Sprintf("%s %s  %s", figure(line[at-from]), pin.unit, pin.name))
		in.drawPlot(line, baseline, from, max(room.Y/float32(rows)-1.7*imgui.FontSize(), 4*imgui.FontSize()))
		imgui.PopID()
	}
	if len(kept) != len(p.pins) {
		p.setPins(kept)
	}
}

func figure(value float32) string {
	if math.IsNaN(float64(value)) {
		return "–"
	}
	return fmt.Sprintf("%.4g", math.Round(float64(value)*1e4)/1e4+0)
}

// sample spends a share of the drawn frame on what the plots lack.
// Before the moment that it returns, a what-if is the same as its baseline.
func (in *Inspector) sample(from, to history.Moment) (parts history.Moment) {
	p, began := &in.plots, time.Now()
	allowed := time.Duration(max(0.004, 0.25*min(in.seconds, 0.2)) * float32(time.Second))
	more := func() bool { return time.Since(began) < allowed }
	parts = from
	if in.playback.WhatIf() != nil {
		parts = max(from, min(in.playback.WhatIf().Changes[0].At, to))
	}
	if baseline := in.playback.Baseline(); baseline != nil {
		p.baseline.Fill(baseline, from, to, more)
		began = time.Now()
	}
	p.shown.Fill(in.playback.History(), parts, to, more)
	return parts
}

func (in *Inspector) drawPlot(line, baseline []float32, from history.Moment, height float32) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, value := range slices.Concat(line, baseline) {
		if !math.IsNaN(float64(value)) {
			low, high = min(low, float64(value)), max(high, float64(value))
		}
	}
	if low > high {
		low, high = 0, 0
	}
	implot.PushStyleVarVec2(implot.StyleVarPlotPadding, imgui.Vec2{X: 2, Y: 2})
	defer implot.PopStyleVar()
	if !implot.BeginPlotV("##plot", imgui.Vec2{X: -1, Y: height},
		implot.FlagsNoTitle|implot.FlagsNoLegend|implot.FlagsNoMenus|implot.FlagsNoBoxSelect|implot.FlagsNoFrame) {
		return
	}
	defer implot.EndPlot()
	start, margin := float64(from-in.playback.At())*world.Dt, max(0.08*(high-low), 0.01)
	implot.SetupAxisFormatStr(implot.AxisX1, "%g s")
	implot.SetupAxesLimitsV(start, start+float64(len(line)-1)*world.Dt, low-margin, high+margin, implot.CondAlways)
	draw := func(values []float32, color viewport.Color) {
		if len(values) > 0 {
			implot.SetNextLineStyleV(color.Vec4(), 1.5)
			implot.PlotLineFloatPtrIntV("##line", &values[0], int32(len(values)), world.Dt, start, 0, 0, 4)
		}
	}
	draw(baseline, viewport.Blue)
	draw(line, viewport.Gold)
	implot.SetNextLineStyleV(viewport.White.Faded(0.6).Vec4(), 1)
	implot.PlotInfLinesFloatPtr("##now", new(float32), 1)
	if !implot.IsPlotHovered() {
		return
	}
	if wheel := imgui.CurrentIO().MouseWheel(); wheel != 0 {
		in.plots.span = max(history.Second,
			min(history.Moment(float64(in.plots.span)*math.Pow(0.8, float64(wheel))), history.Minute))
	}
	if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		in.playback.Seek(in.playback.At() + history.Moment(math.Round(implot.GetPlotMousePos().X/world.Dt)))
	}
}
