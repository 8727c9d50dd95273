package history

import (
	"errors"
	"fmt"

	"tumbledown/sim/world"
)

// Cursor makes the frame of any moment. Its zero value is ready. Its frames are its own, and good until it moves.
type Cursor struct {
	Previous, Frame *world.Frame // a tick apart, or alike at the start of an epoch
	Epoch           *Epoch
	At              Moment

	history  *History
	revision int
}

// Seek goes to a moment of a history, or to the nearest that it has. The next moment costs one step.
func (c *Cursor) Seek(h *History, m Moment) error {
	p, revision := h.read()
	if c.history != h || c.revision != revision {
		c.history = h
		c.revision = revision
		c.Frame = nil
	}
	return c.seek(&p, m)
}

func (c *Cursor) seek(p *past, m Moment) error {
	if len(p.steps) == 0 {
		return errors.New("nothing has happened yet")
	}
	m = max(p.first, min(m, p.last()))
	epoch := p.epochAt(m)
	// It starts before m where it can, so as to have the frame before as well.
	key := p.keyframes[upTo(p.keyframes, max(m-1, epoch.First, p.first), (*keyframe).moment)-1]
	if c.Frame == nil || c.At < key.at || c.At > m {
		f, err := key.frame()
		c.Frame = f
		if err != nil {
			return fmt.Errorf("cannot go back to tick %d: %w", epoch.TickAt(m), err)
		}
		if c.Previous == nil || c.Previous.Library() != f.Library() {
			c.Previous = world.NewFrame(f.Library())
		}
		c.Epoch = epoch
		c.At = key.at
		if c.At == m {
			c.Previous.CopyFrom(f)
		}
	}
	for ; c.At < m; c.At++ {
		if c.At == m-1 {
			c.Previous.CopyFrom(c.Frame)
		}
		p.steps[c.At+1-p.first].advance(c.Frame)
	}
	return nil
}
