// Package history is a game's past: every tick's input, and a packed frame every half second. Any tick is one of those
// frames and a few steps. From that come seeking, what-ifs, plots, saved replays and scripts.
// It knows nothing of ImGui.
package history

import (
	"cmp"
	"slices"
	"sync"

	"tumbledown/assets"
	"tumbledown/sim/physics"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// Moment counts the frames of a history. Unlike a tick, it goes on through a restart or a change of level.
type Moment int

// Spans of time.
const (
	Second Moment = physics.TickRate
	Minute        = 60 * Second
	Never         = 1000 * 60 * Minute // later than any moment
)

// Epoch is a run of frames of which each follows from the last.
type Epoch struct {
	Level   *assets.Level
	Start   *world.Frame   // the level as loaded, with no players; it is shared, so only read its components
	Segment replay.Segment // how it begins
	First   Moment
	Tick    world.Tick // at First
}

// TickAt returns the tick of one of its moments.
func (s *Epoch) TickAt(m Moment) world.Tick { return s.Tick + world.Tick(m-s.First) }

// LevelOf returns the level that one of its frames is in, and that level as loaded. A goal may have led there.
func (s *Epoch) LevelOf(f *world.Frame) (level *assets.Level, start *world.Frame) {
	if f.Library().Stage() == 0 {
		return s.Level, s.Start
	}
	stage := f.Library().Stages()[f.Library().Stage()]
	return s.Level.Game.FromText(stage.File, stage.Text), stage.Start
}

// step is what made a frame from the one before.
type step struct {
	input world.Input // without the commands that were refused
	track *moves      // set if the frame is posed from a replay's track, and not simulated
}

func (s *step) advance(f *world.Frame) {
	if s.track != nil {
		s.track.advance(f, &s.input)
	} else {
		f.Step(&s.input)
	}
}

// past is the contents of a history. What is in its lists never changes, so a copy of it can be read with no lock.
type past struct {
	first     Moment
	steps     []step // by moment from first
	keyframes []*keyframe
	epochs    []*Epoch
	events    []Event
}

func (p *past) last() Moment { return p.first + Moment(len(p.steps)) - 1 }

// upTo returns how many of a sorted list's items are at or before a moment.
func upTo[T any](list []T, m Moment, at func(T) Moment) int {
	n, _ := slices.BinarySearchFunc(list, m+1, func(item T, m Moment) int { return cmp.Compare(at(item), m) })
	return n
}

func (p *past) epochAt(m Moment) *Epoch {
	return p.epochs[max(0, upTo(p.epochs, m, (*Epoch).at)-1)]
}

func (s *Epoch) at() Moment { return s.First }

// endOf returns the last moment of the epoch that holds m.
func (p *past) endOf(m Moment) Moment {
	if next := upTo(p.epochs, m, (*Epoch).at); next < len(p.epochs) {
		return p.epochs[next].First - 1
	}
	return p.last()
}

// until returns p without what came after a moment.
func (p *past) until(m Moment) past {
	return past{
		first: p.first, steps: slices.Clip(p.steps[:m+1-p.first]),
		events:    slices.Clip(p.events[:upTo(p.events, m, Event.at)]),
		keyframes: slices.Clip(p.keyframes[:upTo(p.keyframes, m, (*keyframe).moment)]),
		epochs:    slices.Clip(p.epochs[:upTo(p.epochs, m, (*Epoch).at)]),
	}
}

// History is written by one goroutine at a time, and read by any.
type History struct {
	keep   Moment // how far back it goes; 0 for all the way
	budget int    // bytes of keyframes

	lock     sync.Mutex
	grown    sync.Cond
	past     past
	codec    *codec // of the last keyframe
	spacing  Moment // of the keyframes
	revision int    // counts the times that its past was replaced
	resumes  *past  // what the next epoch goes on from
	whole    bool   // no more will come
}

// New returns an empty history that forgets what is older than keep, or with 0 nothing.
func New(keep Moment) *History {
	h := &History{keep: keep, budget: keyframeBudget, spacing: Second / 2}
	h.grown.L = &h.lock
	return h
}

func (h *History) read() (p past, revision int) {
	h.lock.Lock()
	defer h.lock.Unlock()
	return h.past, h.revision
}

// Span returns its first and last moments. While it is empty, the last is before the first.
func (h *History) Span() (first, last Moment) {
	p, _ := h.read()
	return p.first, p.last()
}

// Epochs returns them in order. The first may have begun before the first moment that is kept.
func (h *History) Epochs() []*Epoch {
	p, _ := h.read()
	return p.epochs
}

// EpochAt returns the epoch of a moment. The history must not be empty.
func (h *History) EpochAt(m Moment) *Epoch {
	p, _ := h.read()
	return p.epochAt(m)
}

// Input returns the input that made a moment, which is empty for one that is not kept.
func (h *History) Input(m Moment) world.Input {
	if p, _ := h.read(); m >= p.first && m <= p.last() {
		return p.steps[m-p.first].input
	}
	return world.Input{}
}

// Find returns the latest moment at which a tick was stepped to, or failing that began an epoch.
func (h *History) Find(tick world.Tick) (found Moment, ok bool) {
	p, _ := h.read()
	for _, s := range slices.Backward(p.epochs) {
		if m := s.First + Moment(tick-s.Tick); m >= max(s.First, p.first) && m <= p.endOf(s.First) {
			if m > s.First {
				return m, true
			}
			found, ok = max(found, m), true
		}
	}
	return found, ok
}

// Complete reports whether a history that another goroutine fills has all that it will get.
func (h *History) Complete() bool {
	h.lock.Lock()
	defer h.lock.Unlock()
	return h.whole
}

// Await waits until a history that another goroutine fills has a moment, or is whole.
func (h *History) Await(m Moment) {
	h.lock.Lock()
	defer h.lock.Unlock()
	for h.past.last() < m && !h.whole {
		h.grown.Wait()
	}
}
