package history

import (
	"maps"
	"math"

	"tumbledown/sim/world"
)

// Probe reads a number from a frame, and reports whether it is there.
type Probe func(*world.Frame) (float32, bool)

// Sampler reads probes at every moment of a span, a little at a time. For other probes, make another.
type Sampler struct {
	Probes []Probe

	cursor   Cursor
	history  *History
	revision int
	samples  map[Moment][]float32
}

// Fill samples what it lacks from one moment to another, for as long as more is true.
func (s *Sampler) Fill(h *History, from, to Moment, more func() bool) {
	p, revision := h.read()
	if s.history != h || s.revision != revision {
		s.history = h
		s.revision = revision
		s.samples = map[Moment][]float32{}
	}
	if span := to - from; Moment(len(s.samples)) > 4*span {
		maps.DeleteFunc(s.samples, func(m Moment, _ []float32) bool { return m < from-span || m > to+span })
	}
	for m := max(from, p.first); m <= min(to, p.last()); m++ {
		if s.samples[m] != nil {
			continue
		}
		if !more() || s.cursor.Seek(h, m) != nil {
			return
		}
		s.samples[m] = make([]float32, len(s.Probes))
		for i, probe := range s.Probes {
			value, there := probe(s.cursor.Frame)
			s.samples[m][i] = value
			if !there {
				s.samples[m][i] = float32(math.NaN())
			}
		}
	}
}

// Line returns a probe's value at each moment from one to another. Where there is none, or none yet, that is NaN.
func (s *Sampler) Line(probe int, from, to Moment) (line []float32) {
	for m := from; m <= to; m++ {
		if sample := s.samples[m]; sample != nil {
			line = append(line, sample[probe])
		} else {
			line = append(line, float32(math.NaN()))
		}
	}
	return line
}
