package client

import (
	"errors"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// packedSnapshot is the latest that came. It waits for its level to load, and for the tick that follows it.
type packedSnapshot struct {
	wire.Snapshot
	packed []byte
}

func (c *Client) restore() {
	s, f, d := c.snapshot, c.feed, c.download
	if c.ended || s.packed == nil || f == nil || d.level == nil || s.Epoch != f.epoch || s.Tick >= f.newest() {
		return
	}
	c.snapshot = packedSnapshot{}
	c.work(d, func() func() {
		frame, err := d.level.UnpackSnapshot(s.packed)
		return func() {
			switch {
			case c.feed != f:
			case err != nil:
				c.refuseLevel(err)
			case frame.Tick != s.Tick || s.Tick < f.first:
				c.refuseLevel(errors.New("the snapshot is of the wrong tick"))
			default:
				c.adopt(frame)
			}
		}
	})
}

// adopt makes a snapshot's frame the verified one.
func (c *Client) adopt(frame *world.Frame) {
	if g := c.game; c.playing() {
		if g.desynced != nil {
			c.explainDesync(frame)
		}
		g.verified = frame
		g.desynced = nil
		g.stale = true
	} else {
		c.game = newGame(c.download.level, c.feed, frame, c.player, c.scene)
		if !c.newHost { // Else the room has kept the buttons down.
			c.latch.Release()
		}
		c.send(&wire.Started{Epoch: c.feed.epoch})
		c.due = c.now
		if c.advancedAt.IsZero() {
			c.advancedAt = c.now
		}
		if c.stats.JoinTime == 0 {
			c.stats.JoinTime = c.now.Sub(c.began)
		}
	}
	if level := c.game.level; c.hooks.Verified != nil {
		segment := level.Segment()
		segment.Snapshot = snapshot.Append(nil, frame)
		segment.SameLevel = c.recorded == level
		c.recorded = level
		c.reportVerified(play.Tick{
			Frame: frame, Segment: segment, Level: level.Assets, Start: level.Start(), NewHost: c.newHost,
		})
	}
	c.newHost = false
	if c.game.feed.clock.next == 0 { // Whoever looks at the scene next must find the avatar in it.
		c.advance()
	}
}

func (c *Client) reportVerified(tick play.Tick) {
	if c.hooks.Verified == nil || c.ended {
		return
	}
	if err := c.hooks.Verified(tick); err != nil {
		c.Fail(err)
	}
}
