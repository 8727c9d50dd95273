package history

import (
	"slices"

	"tumbledown/sim/world"
)

// Begin adds a frame that does not follow from the last. It fills in the epoch's First and Tick.
func (h *History) Begin(epoch Epoch, f *world.Frame) {
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.resumes != nil {
		h.past = *h.resumes
		h.resumes = nil
		h.revision++
		if s := h.past.epochAt(h.past.last()); s.Start.Library() == f.Library().First() &&
			s.TickAt(h.past.last()) == f.Tick {
			return
		}
	}
	p := &h.past
	epoch.First = p.last() + 1
	epoch.Tick = f.Tick
	p.epochs = append(p.epochs, &epoch)
	p.steps = append(p.steps, step{})
	h.addKeyframe(f)
	h.tidy()
}

// Add adds the next frame, and the input that made it.
func (h *History) Add(f *world.Frame, input *world.Input, refused []world.Refusal) {
	h.add(f, step{input: accepted(input, refused)}, f.Events())
}

// accepted returns a copy of an input without the commands that were refused, which changed nothing.
func accepted(input *world.Input, refused []world.Refusal) world.Input {
	taken := world.Input{Players: input.Players}
	for i, command := range input.Commands {
		if !slices.ContainsFunc(refused, func(r world.Refusal) bool { return r.Command == i }) {
			taken.Commands = append(taken.Commands, command)
		}
	}
	return taken
}

func (h *History) add(f *world.Frame, s step, events []world.Event) {
	h.lock.Lock()
	defer h.lock.Unlock()
	p := &h.past
	p.steps = append(p.steps, s)
	p.log(f, s.input.Commands, events)
	if p.last()%h.spacing == 0 {
		h.addKeyframe(f)
		h.tidy()
	}
	h.grown.Broadcast()
}

// Resume says that the next epoch plays on from a moment of some history, which then is this one's past.
// With nil it does not.
func (h *History) Resume(from *History, at Moment) {
	var kept *past
	if from != nil {
		p, _ := from.read()
		kept = new(p.until(max(at, p.first)))
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	h.resumes = kept
}

func (h *History) finish() {
	h.lock.Lock()
	defer h.lock.Unlock()
	h.whole = true
	h.grown.Broadcast()
}

// tidy forgets what is too old. If the rest is still too large, seeking gets slower instead.
func (h *History) tidy() {
	p := &h.past
	if old := upTo(p.keyframes, p.last()-h.keep, (*keyframe).moment) - 1; h.keep > 0 && old > 0 {
		first := p.keyframes[old].at
		*p = past{
			first: first, steps: p.steps[first-p.first:], events: p.events[upTo(p.events, first-1, Event.at):],
			// These two are copied, or their arrays would keep what is forgotten alive.
			keyframes: slices.Clone(p.keyframes[old:]),
			epochs:    slices.Clone(p.epochs[upTo(p.epochs, first, (*Epoch).at)-1:]),
		}
	}
	if p.keyframeBytes() > h.budget && h.spacing < Minute {
		h.spacing *= 2
		p.keyframes = slices.DeleteFunc(slices.Clone(p.keyframes), func(k *keyframe) bool {
			return k.at%h.spacing != 0 && k.at != p.first && k.at != p.epochAt(k.at).First
		})
	}
	h.grown.Broadcast()
}
