package playback

import (
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

// Show fills a picture with the moment on show. The frames are the controller's, and good until it is next called.
func (c *Controller) Show(p *netplay.Picture) {
	if epoch := c.live.Epoch; c.game != nil {
		c.game.Show(&c.live)
		if c.live.Epoch != epoch {
			c.cut()
		}
	}
	if !c.past {
		*p = c.live
		if c.playing {
			p.Blend = c.owed
		}
		p.Epoch = c.cuts
		return
	}
	c.Err = c.cursor.Seek(c.History(), c.at)
	if c.Err != nil {
		*p = c.live
		c.playing = false
		c.Return()
		return
	}
	c.at = c.cursor.At // What was on show may have been forgotten.
	*p = netplay.Picture{
		Level: c.cursor.Epoch.Level, Epoch: c.cuts, Player: c.Watched,
		Previous: c.cursor.Previous, Frame: c.withChanges(), Blend: 1, Events: c.events,
	}
	c.events = nil
	if c.playing {
		p.Blend = c.owed
	}
}

// cut answers a game that has restarted or changed level. If its one player asked for that, they want to see it.
func (c *Controller) cut() {
	if c.past && c.alone() {
		c.Return()
		_ = c.Pause(false) // Only a game that has ended refuses.
	} else if !c.past {
		c.cuts++
	}
}

// Ghosts returns the baseline run's frames for the moment last shown, or nil.
func (c *Controller) Ghosts() (previous, frame *world.Frame) {
	baseline := c.Baseline()
	if baseline == nil || c.ghost.Seek(baseline, c.at) != nil || c.ghost.At != c.at {
		return nil, nil
	}
	return c.ghost.Previous, c.ghost.Frame
}
