package playback

import (
	"tumbledown/editor/internal/history"
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

// Show returns the picture of the moment on show, given that of the game's present. In the past its epoch is
// negative, so that it is never taken for the present's, and its frames are good until the next call.
func (c *Controller) Show(present netplay.Picture) netplay.Picture {
	if c.past && c.alone() && c.latestEpoch() != c.left { // Its one player has restarted it or changed the level.
		c.Return()
		_ = c.Pause(false) // Only a game that has ended refuses.
	}
	if present.Frame != nil {
		c.level = present.Frame.Library()
	}
	p := present
	if c.past {
		c.Err = c.cursor.Seek(c.History(), c.at)
		if c.Err != nil {
			c.playing = false
			c.Return()
			return present
		}
		c.at = c.cursor.At // What was on show may have been forgotten.
		p = netplay.Picture{
			Level: c.cursor.Epoch.Level, Epoch: -1 - c.cuts, Player: c.Watched,
			Previous: c.cursor.Previous, Frame: c.withChanges(), Blend: 1, Events: c.events,
		}
		c.events = nil
	}
	if c.playing {
		p.Blend = c.owed
	}
	return p
}

func (c *Controller) latestEpoch() *history.Epoch {
	_, last := c.played.Span()
	return c.played.EpochAt(last)
}

// Ghosts returns the baseline run's frames for the moment last shown, or nil. A run in another level has none.
func (c *Controller) Ghosts() (previous, frame *world.Frame) {
	baseline := c.Baseline()
	if baseline == nil || c.ghost.Seek(baseline, c.at) != nil || c.ghost.At != c.at {
		return nil, nil
	}
	if c.cursor.Frame == nil || c.ghost.Frame.Library() != c.cursor.Frame.Library() {
		return nil, nil
	}
	return c.ghost.Previous, c.ghost.Frame
}
