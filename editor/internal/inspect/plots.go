package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Plot is a number that can be plotted over time.
type Plot struct {
	Label string // in the menu that offers it

	name, unit string
	probe      history.Probe
}

// Series is a pinned plot, with one value for each tick. One that is not known is NaN.
type Series struct {
	Title            string
	Values, Baseline []float32 // the second is of the run that shows as ghosts, or nil
	Start, End       float64   // s from the moment on show
	Low, High        float64   // of its axis
}

type plots struct {
	pinned          []Plot
	span            history.Moment
	shown, baseline history.Sampler
}

func (p *plots) set(pinned []Plot) {
	var probes []history.Probe
	for _, plot := range pinned {
		probes = append(probes, plot.probe)
	}
	p.pinned = pinned
	p.shown = history.Sampler{Probes: probes}
	p.baseline = history.Sampler{Probes: probes}
}

// Pin shows a plot, unless it is shown already.
func (in *Inspector) Pin(plot Plot) {
	if p := &in.plots; !slices.ContainsFunc(p.pinned, func(old Plot) bool { return old.name == plot.name }) {
		p.set(append(p.pinned, plot))
	}
	in.ui.Show(PlotsPanel)
}

// Unpin removes one of [Inspector.Series].
func (in *Inspector) Unpin(index int) { in.plots.set(slices.Delete(in.plots.pinned, index, index+1)) }

// PinSpeed plots the speed of the selected entity's body.
func (in *Inspector) PinSpeed() {
	in.Pin(lengthPlot(property.Path{Owner: in.Selected, Keys: []string{"body", "velocity"}}, "m/s"))
}

// FieldPlots returns what can be plotted of a field: itself, or each of its numbers.
func FieldPlots(path property.Path, v ecs.Value) (plots []Plot) {
	switch v.Kind {
	case ecs.BoolField, ecs.IntegerField, ecs.EnumField:
		return []Plot{fieldPlot("Plot it", path, "", v.Unit, func(v *ecs.Value) float32 { return float32(v.Whole) })}
	case ecs.NumberField:
		return []Plot{fieldPlot("Plot it", path, "", v.Unit, func(v *ecs.Value) float32 { return v.Numbers[0] })}
	case ecs.NumbersField:
		for i := range v.Numbers {
			part := fmt.Sprint(i)
			if len(v.Numbers) == 3 || len(v.Numbers) == 4 {
				part = "xyzw"[i : i+1]
			}
			read := func(v *ecs.Value) float32 { return v.Numbers[i] }
			plots = append(plots, fieldPlot("Plot "+part, path, part, v.Unit, read))
		}
		if len(v.Numbers) == 3 {
			plots = append(plots, lengthPlot(path, v.Unit))
		}
	}
	return plots
}

func fieldPlot(label string, path property.Path, part, unit string, read func(*ecs.Value) float32) Plot {
	return Plot{label, strings.TrimSpace(path.String() + " " + part), unit, func(f *world.Frame) (float32, bool) {
		if value := tuning.Read(f, path); value != nil && !value.Null {
			return read(value), true
		}
		return 0, false
	}}
}

func lengthPlot(path property.Path, unit string) Plot {
	return fieldPlot("Plot its length", path, "length", unit, func(v *ecs.Value) float32 {
		return geom.V(v.Numbers[0], v.Numbers[1], v.Numbers[2]).Length()
	})
}

// ZoomPlots shows less time, or more, by notches of the wheel.
func (in *Inspector) ZoomPlots(notches float32) {
	span := history.Moment(float64(in.plots.span) * math.Pow(0.8, float64(notches)))
	in.plots.span = max(history.Second, min(span, history.Minute))
}

// Series returns the pinned plots: up to the present, or in the past around the moment on show.
func (in *Inspector) Series() (all []Series) {
	p := &in.plots
	if len(p.pinned) == 0 {
		return nil
	}
	now := in.Playback.At()
	to := now
	if in.Playback.Past() {
		to += p.span / 2
	}
	from := to - p.span
	fork := in.sample(from, to)
	for i, plot := range p.pinned {
		s := Series{Values: p.shown.Line(i, from, to), Start: seconds(from - now), End: seconds(to - now)}
		if in.Playback.Baseline() != nil {
			s.Baseline = p.baseline.Line(i, from, to)
			copy(s.Values, s.Baseline[:fork-from])
		}
		s.Title = fmt.Sprintf("%s %s  %s", figure(s.Values[now-from]), plot.unit, plot.name)
		s.Low, s.High = axisFor(slices.Concat(s.Values, s.Baseline))
		all = append(all, s)
	}
	return all
}

// sample spends a share of the drawn frame on what the plots lack.
// Before the moment that it returns, a what-if is the same as its baseline.
func (in *Inspector) sample(from, to history.Moment) (fork history.Moment) {
	allowed := time.Duration(max(0.004, 0.25*min(in.input.Seconds, 0.2)) * float32(time.Second))
	fill := func(s *history.Sampler, h *history.History, from history.Moment) {
		began := time.Now()
		s.Fill(h, from, to, func() bool { return time.Since(began) < allowed })
	}
	fork = from
	if whatIf := in.Playback.WhatIf(); whatIf != nil {
		fork = max(from, min(whatIf.Changes[0].At, to))
	}
	if baseline := in.Playback.Baseline(); baseline != nil {
		fill(&in.plots.baseline, baseline, from)
	}
	fill(&in.plots.shown, in.Playback.History(), fork)
	return fork
}

func figure(value float32) string {
	if math.IsNaN(float64(value)) {
		return "–"
	}
	return fmt.Sprintf("%.4g", math.Round(float64(value)*1e4)/1e4+0)
}

// axisFor returns a range that holds some values with a margin. It reorders them.
func axisFor(values []float32) (low, high float64) {
	values = slices.DeleteFunc(values, func(value float32) bool { return math.IsNaN(float64(value)) })
	if len(values) > 0 {
		low = float64(slices.Min(values))
		high = float64(slices.Max(values))
	}
	margin := max(0.08*(high-low), 0.01)
	return low - margin, high + margin
}
