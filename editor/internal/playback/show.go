package playback

import (
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

// Show fills a picture with the moment on show. The frames are the deck's, and good until it is next called.
func (d *Deck) Show(p *netplay.Picture) {
	if epoch := d.live.Epoch; d.game != nil {
		d.game.Show(&d.live)
		if d.live.Epoch != epoch {
			d.cut()
		}
	}
	if !d.past {
		*p = d.live
		if d.playing {
			p.Blend = d.owed
		}
		p.Epoch = d.cuts
		return
	}
	d.Err = d.cursor.Seek(d.History(), d.at)
	if d.Err != nil {
		*p = d.live
		d.playing = false
		d.Return()
		return
	}
	d.at = d.cursor.At // What was on show may have been forgotten.
	*p = netplay.Picture{
		Level: d.cursor.Epoch.Level, Epoch: d.cuts, Player: d.Watched,
		Previous: d.cursor.Previous, Frame: d.withChanges(), Blend: 1, Events: d.events,
	}
	d.events = nil
	if d.playing {
		p.Blend = d.owed
	}
}

// cut answers a game that has restarted or changed level. If its one player asked for that, they want to see it.
func (d *Deck) cut() {
	if d.past && d.alone() {
		d.Return()
		_ = d.Pause(false) // Only a game that has ended refuses.
	} else if !d.past {
		d.cuts++
	}
}

// Ghosts returns the rival run's frames for the moment last shown, or nil.
func (d *Deck) Ghosts() (previous, frame *world.Frame) {
	rival := d.Rival()
	if rival == nil || d.ghost.Seek(rival, d.at) != nil || d.ghost.At != d.at {
		return nil, nil
	}
	return d.ghost.Previous, d.ghost.Frame
}
