package leveledit

import (
	"cmp"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
)

// span is how far an entry of a [DragStart] reaches along an axis.
type span struct {
	index     int
	low, high float32
}

func (s span) middle() float32 { return (s.low + s.high) / 2 }

func (ed *Editor) spans(start DragStart, axis geom.Vec3) []span {
	spans := make([]span, len(start.ids))
	for i := range spans {
		box := ed.SolidBounds(start.ids[i : i+1])
		a, b := box.Min.Dot(axis), box.Max.Dot(axis)
		spans[i] = span{i, min(a, b), max(a, b)}
	}
	return spans
}

// shiftEach moves each entry of the selection along one of the world's axes, by what a plan says for its span.
// The plan may reorder the spans.
func (ed *Editor) shiftEach(label string, axis geom.Vec3, plan func([]span) []float32) {
	start := ed.DragStart()
	if len(start.ids) < 2 {
		return
	}
	spans := ed.spans(start, axis)
	moves := plan(spans)
	ed.do(label, func(e *document.Edit) {
		for i, s := range spans {
			place := start.places[s.index]
			place.Position = place.Position.AddScaled(axis, moves[i])
			e.Move(start.ids[s.index], place)
		}
	})
}

// Align moves each selected entry along an axis, until its leading side is level with the foremost one.
func (ed *Editor) Align(axis geom.Vec3) {
	ed.shiftEach("Align", axis, func(spans []span) (moves []float32) {
		foremost := slices.MaxFunc(spans, func(a, b span) int { return cmp.Compare(a.high, b.high) })
		for _, s := range spans {
			moves = append(moves, foremost.high-s.high)
		}
		return moves
	})
}

// AlignMiddles moves each selected entry along an axis, until its middle is level with that of the last selected.
func (ed *Editor) AlignMiddles(axis geom.Vec3) {
	ed.shiftEach("Align", axis, func(spans []span) (moves []float32) {
		for _, s := range spans {
			moves = append(moves, spans[len(spans)-1].middle()-s.middle())
		}
		return moves
	})
}

// Distribute makes the gaps between the selected entries equal along an axis. The two at the ends stay.
func (ed *Editor) Distribute(axis geom.Vec3) {
	ed.shiftEach("Distribute", axis, func(spans []span) (moves []float32) {
		slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.middle(), b.middle()) })
		next := float64(spans[0].low)
		free := float64(spans[len(spans)-1].high) - next
		for _, s := range spans {
			free -= float64(s.high - s.low)
		}
		for _, s := range spans {
			moves = append(moves, float32(next)-s.low)
			next += float64(s.high-s.low) + free/float64(len(spans)-1)
		}
		return moves
	})
}
