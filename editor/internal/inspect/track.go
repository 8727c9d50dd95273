package inspect

import (
	"fmt"
	"math"
	"strings"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/world"
)

// Track is the timeline's bar, to scrub on.
type Track struct {
	Corner, Size viewport.Point // on the screen

	from, width float64        // the moments in sight; a width of 0 shows all
	scale       float64        // pixels to a moment
	at          history.Moment // in the last frame
	picture     TrackPicture
}

// TrackPicture is the bar as it is to be drawn.
type TrackPicture struct {
	Rects    []viewport.Rect // from the back to the front
	Labels   []RulerLabel
	Playhead float32
	Tooltip  string
}

// RulerLabel is a time on the bar.
type RulerLabel struct {
	X    float32
	Text string
}

func (t *Track) x(m history.Moment) float32 { return t.Corner.X + float32((float64(m)-t.from)*t.scale) }

func (t *Track) moment(x float32) history.Moment {
	return history.Moment(math.Round(t.from + float64(x-t.Corner.X)/t.scale))
}

// fill paints the part of a span that is in sight, at least a pixel wide, down to a share of the bar's height.
func (t *Track) fill(from, to history.Moment, bottom float32, color viewport.Color) {
	left := max(t.x(from), t.Corner.X-2)
	right := min(t.x(to), t.Corner.X+t.Size.X+2)
	if left <= right {
		t.picture.Rects = append(t.picture.Rects, viewport.Rect{
			Min:  viewport.Point{X: left - 0.75, Y: t.Corner.Y},
			Max:  viewport.Point{X: right + 0.75, Y: t.Corner.Y + bottom*t.Size.Y},
			Fill: color,
		})
	}
}

// fit decides which moments are in sight. Zoomed in, it keeps up with a playhead that moves by itself.
func (t *Track) fit(first, last, at history.Moment, follows bool) {
	all := float64(max(last-first, 10*history.Second))
	if t.width >= all || t.width == 0 {
		t.from = float64(first)
		t.width = 0
		t.scale = float64(t.Size.X) / all
		return
	}
	if follows {
		t.from = max(float64(at)-t.width, min(t.from, float64(at)))
	}
	t.from = max(float64(first), min(t.from, float64(first)+all-0.9*t.width))
	t.scale = float64(t.Size.X) / t.width
}

// UpdateTrack scrubs, pans or zooms the bar, which the mouse may be over or dragging.
// It returns its picture, which is good until the next call.
func (in *Inspector) UpdateTrack(hovered, dragged bool) TrackPicture {
	t := &in.Track
	c := in.Playback
	first, reached := c.History().Span()
	last := reached
	if baseline := c.Baseline(); baseline != nil {
		_, last = baseline.Span()
	}
	t.picture = TrackPicture{Rects: t.picture.Rects[:0]}
	t.fit(first, last, c.At(), !dragged && c.At() != t.at)
	t.at = c.At()
	in.scrub(hovered, dragged)
	t.fit(first, last, c.At(), false)

	t.fill(first-history.Never, history.Never, 1, viewport.Color{0, 0, 0, 0.35})
	t.fill(first, reached, 1, viewport.Color{0.25, 0.2, 0.3, 1})
	in.drawBranches(reached)
	in.drawRuler(first, last)
	in.drawMarks()
	t.fill(c.At(), c.At(), 1, viewport.White)
	t.picture.Playhead = t.x(c.At())
	return t.picture
}

func (in *Inspector) scrub(hovered, dragged bool) {
	t := &in.Track
	input := &in.input
	under := t.moment(input.Mouse.X)
	switch {
	case !input.InWindow:
	case dragged && input.Left.Down:
		in.Playback.Seek(under)
	case dragged:
		t.from -= float64(input.Motion.X) / t.scale
	case hovered && input.Wheel != 0:
		t.width = max(float64(t.Size.X)/t.scale*math.Pow(0.75, float64(input.Wheel)), float64(history.Second))
		t.from = float64(under) - t.width*float64((input.Mouse.X-t.Corner.X)/t.Size.X)
	case hovered:
		t.picture.Tooltip = in.describeAround(under, history.Moment(4/t.scale))
	}
}

func (in *Inspector) describeAround(m, reach history.Moment) string {
	const most = 8
	h := in.Playback.History()
	lines := []string{Clock(max(0, h.EpochAt(m).TickAt(m))) + "  (the wheel zooms, and the right button pans)"}
	for _, event := range h.Events(m-reach, m+reach) {
		if in.lists(&event) && len(lines) <= most {
			line := fmt.Sprintln(event.Tick, event.Kind, event.Who, event.Whom, EventDetails(&event))
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return strings.Join(lines, "\n")
}

// drawBranches shades where a what-if or another build goes its own way.
func (in *Inspector) drawBranches(reached history.Moment) {
	t := &in.Track
	if replay := in.Playback.Replay(); replay != nil {
		if found := replay.Findings(); found.Parted != nil {
			t.fill(found.Parted.At, reached, 1, viewport.Gold.Faded(0.2))
		} else if found.Posed != nil && replay.Again == nil {
			t.fill(found.Posed.At, reached, 1, viewport.Violet.Faded(0.2))
		}
	}
	if fork := in.Playback.WhatIf(); fork != nil {
		t.fill(fork.Changes[0].At, reached, 1, viewport.Gold.Faded(0.2))
	}
}

// rulerStep returns the shortest round span that is more than some pixels wide.
func (t *Track) rulerStep(pixels float32) (step history.Moment) {
	for _, seconds := range [...]history.Moment{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600} {
		step = seconds * history.Second
		if float64(step)*t.scale > float64(pixels) {
			break
		}
	}
	return step
}

// drawRuler draws round times, which start again with each epoch, and a line where one begins.
func (in *Inspector) drawRuler(first, last history.Moment) {
	t := &in.Track
	step := t.rulerStep(4 * in.input.FontSize)
	epochs := in.Playback.History().Epochs()
	for i, epoch := range epochs {
		end := min(last, t.moment(t.Corner.X+t.Size.X))
		if i+1 < len(epochs) {
			end = min(end, epochs[i+1].First-step/2)
		}
		if epoch.First > first {
			t.fill(epoch.First, epoch.First, 1, viewport.Green)
		}
		start := max(epoch.First, first, t.moment(t.Corner.X))
		for m := start + (step-history.Moment(epoch.TickAt(start))%step)%step; m <= end; m += step {
			t.fill(m, m, 0.45, viewport.Grey.Faded(0.35))
			text := strings.TrimSuffix(Clock(epoch.TickAt(m)), ".00")
			t.picture.Labels = append(t.picture.Labels, RulerLabel{t.x(m), text})
		}
	}
}

// drawMarks draws the weightiest event of each three pixels, and a line where a goal leads to another level.
func (in *Inspector) drawMarks() {
	const width = 3
	t := &in.Track
	bottom := t.Corner.Y + t.Size.Y
	lastColumn, lastWeight := math.MinInt, 0
	for _, event := range in.Playback.History().Events(t.moment(t.Corner.X), t.moment(t.Corner.X+t.Size.X)) {
		if event.Kind == world.LevelChanged {
			t.fill(event.At, event.At, 1, viewport.Green)
			lastColumn = math.MinInt
			continue
		}
		x := t.x(event.At)
		column := int(x / width)
		color, weight := EventStyle(&event)
		if column == lastColumn && weight <= lastWeight || !in.lists(&event) {
			continue
		}
		if column == lastColumn {
			t.picture.Rects = t.picture.Rects[:len(t.picture.Rects)-1]
		}
		lastColumn = column
		lastWeight = weight
		t.picture.Rects = append(t.picture.Rects, viewport.Rect{
			Min:  viewport.Point{X: x - width/2.0, Y: bottom - t.Size.Y*(0.2+0.07*float32(weight))},
			Max:  viewport.Point{X: x + width/2.0, Y: bottom},
			Fill: color,
		})
	}
}
