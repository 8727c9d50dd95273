//go:build cgo

package inspect

import (
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/world"
)

// track is the bar to scrub on.
type track struct {
	from, width float64        // in moments; a width of 0 shows all
	at          history.Moment // in the last frame

	corner, size imgui.Vec2
	left, scale  float64 // the moment at its left end, and pixels to a moment
}

func (t *track) x(m history.Moment) float32 { return t.corner.X + float32((float64(m)-t.left)*t.scale) }

func (t *track) moment(x float32) history.Moment {
	return history.Moment(math.Round(t.left + float64(x-t.corner.X)/t.scale))
}

// fill paints the part of a span that is in sight, at least a pixel wide, down to a share of the bar's height.
func (t *track) fill(from, to history.Moment, bottom float32, color viewport.Color) {
	left, right := max(t.x(from), t.corner.X-2), min(t.x(to), t.corner.X+t.size.X+2)
	if left <= right {
		imgui.WindowDrawList().AddRectFilled(imgui.Vec2{X: left - 0.75, Y: t.corner.Y},
			imgui.Vec2{X: right + 0.75, Y: t.corner.Y + bottom*t.size.Y}, color.Packed())
	}
}

// frame decides which moments are in sight. Zoomed in, it keeps up with a playhead that moves by itself.
func (t *track) frame(first, last, at history.Moment, moved bool) {
	all := float64(max(last-first, 10*history.Second))
	if t.width >= all || t.width == 0 {
		t.from = float64(first)
		t.width = 0
		t.left = float64(first)
		t.scale = float64(t.size.X) / all
		return
	}
	if moved {
		t.from = max(float64(at)-t.width, min(t.from, float64(at)))
	}
	t.from = max(float64(first), min(t.from, float64(first)+all-0.9*t.width))
	t.left = t.from
	t.scale = float64(t.size.X) / t.width
}

func (in *Inspector) drawTrack() {
	t, d, h := &in.track, in.playback, in.playback.History()
	first, reached := h.Span()
	last := reached
	if baseline := d.Baseline(); baseline != nil {
		_, last = baseline.Span()
	}
	t.corner = imgui.CursorScreenPos()
	t.size = imgui.ContentRegionAvail()
	t.size = imgui.Vec2{X: max(t.size.X, 1), Y: max(t.size.Y, 1)}
	imgui.InvisibleButtonV("track", t.size,
		imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	t.frame(first, last, d.At(), !imgui.IsItemActive() && d.At() != t.at)
	t.at = d.At()
	in.scrub()

	list := imgui.WindowDrawList()
	list.PushClipRectV(t.corner.Sub(imgui.Vec2{X: 5}), t.corner.Add(t.size).Add(imgui.Vec2{X: 5}), false)
	defer list.PopClipRect()
	t.fill(first-history.Never, history.Never, 1, viewport.Color{0, 0, 0, 0.35})
	t.fill(first, reached, 1, viewport.Color{0.25, 0.2, 0.3, 1})
	in.drawBranches(reached)
	in.drawRuler(h, first, last)
	in.drawMarks(h)
	x, white := t.x(d.At()), viewport.White.Packed()
	t.fill(d.At(), d.At(), 1, viewport.White)
	list.AddTriangleFilled(imgui.Vec2{X: x - 5, Y: t.corner.Y}, imgui.Vec2{X: x + 5, Y: t.corner.Y},
		imgui.Vec2{X: x, Y: t.corner.Y + 7}, white)
}

func (in *Inspector) scrub() {
	t, io := &in.track, imgui.CurrentIO()
	under := t.moment(io.MousePos().X)
	switch {
	case !imgui.IsMousePosValid():
	case imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonLeft):
		in.playback.Seek(under)
	case imgui.IsItemActive():
		t.from -= float64(io.MouseDelta().X) / t.scale
	case imgui.IsItemHovered() && io.MouseWheel() != 0:
		t.width = max(float64(t.size.X)/t.scale*math.Pow(0.75, float64(io.MouseWheel())), float64(history.Second))
		t.from = float64(under) - t.width*float64((io.MousePos().X-t.corner.X)/t.size.X)
	case imgui.IsItemHovered():
		ui.Tooltip(in.describeAround(under, history.Moment(4/t.scale)))
	}
}

func (in *Inspector) describeAround(m, reach history.Moment) string {
	const most = 8
	h := in.playback.History()
	lines := []string{clock(max(0, h.EpochAt(m).TickAt(m))) + "  (the wheel zooms, and the right button pans)"}
	for _, event := range h.Events(m-reach, m+reach) {
		if in.lists(&event) && len(lines) <= most {
			lines = append(lines,
				strings.Join(strings.Fields(fmt.Sprint(event.Tick, " ", event.Kind, " ",
					event.Who, " ", event.Whom, " ", details(&event))), " "))
		}
	}
	return strings.Join(lines, "\n")
}

// drawBranches shades where a what-if or another build goes its own way.
func (in *Inspector) drawBranches(reached history.Moment) {
	t := &in.track
	if replay := in.playback.Replay(); replay != nil {
		if found := replay.Findings(); found.Parted != nil {
			t.fill(found.Parted.At, reached, 1, viewport.Gold.Faded(0.2))
		} else if found.Posed != nil && replay.Again == nil {
			t.fill(found.Posed.At, reached, 1, viewport.Violet.Faded(0.2))
		}
	}
	if fork := in.playback.WhatIf(); fork != nil {
		t.fill(fork.Changes[0].At, reached, 1, viewport.Gold.Faded(0.2))
	}
}

func (in *Inspector) drawRuler(h *history.History, first, last history.Moment) {
	t, every := &in.track, history.Second
	for _, seconds := range [...]history.Moment{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600} {
		every = seconds * history.Second
		if float64(every)*t.scale > 4*float64(imgui.FontSize()) {
			break
		}
	}
	epochs := h.Epochs()
	for i, s := range epochs {
		end := min(last, t.moment(t.corner.X+t.size.X))
		if i+1 < len(epochs) {
			end = min(end, epochs[i+1].First-every/2)
		}
		if s.First > first {
			t.fill(s.First, s.First, 1, viewport.Green)
		}
		start := max(s.First, first, t.moment(t.corner.X))
		for m := start + (every-history.Moment(s.TickAt(start))%every)%every; m <= end; m += every {
			t.fill(m, m, 0.45, viewport.Grey.Faded(0.35))
			imgui.WindowDrawList().AddTextVec2(imgui.Vec2{X: t.x(m) + 4, Y: t.corner.Y},
				viewport.Grey.Packed(), wholeSeconds(s.TickAt(m)))
		}
	}
}

func wholeSeconds(tick world.Tick) string { return strings.TrimSuffix(clock(tick), ".00") }

// drawMarks draws the weightiest event of each three pixels.
func (in *Inspector) drawMarks(h *history.History) {
	t := &in.track
	events := h.Events(t.moment(t.corner.X), t.moment(t.corner.X+t.size.X))
	marks := map[int]*history.Event{}
	for i := range events {
		event, column := &events[i], int(t.x(events[i].At)/3)
		if !in.lists(event) {
			continue
		}
		if _, weight := eventLook(event); marks[column] == nil {
			marks[column] = event
		} else if _, other := eventLook(marks[column]); weight > other {
			marks[column] = event
		}
	}
	for _, event := range marks {
		color, weight := eventLook(event)
		at := imgui.Vec2{X: t.x(event.At), Y: t.corner.Y + t.size.Y}
		imgui.WindowDrawList().AddRectFilled(at.Sub(imgui.Vec2{X: 1.5, Y: t.size.Y * (0.2 + 0.07*float32(weight))}),
			at.Add(imgui.Vec2{X: 1.5}),
			color.Packed())
	}
}
