package client

import (
	"cmp"
	"slices"
	"time"

	"tumbledown/netplay/internal/play"
)

// Scout is a host's attempt to be the guest of a rival. Until it is let in, it leaves the scene alone.
type Scout struct {
	*Client
	rival play.Rival
}

// NewScout returns one with the options that its player would have as a guest, and what they have been through.
// When it is let in it calls stepDown, which either makes it that player's client, or reports that it is too late.
func NewScout(
	rival play.Rival, options Options, past Stats, hooks play.Hooks, scene *play.Scene, now time.Time,
	stepDown func() bool,
) *Scout {
	options.Address = cmp.Or(rival.Address, options.Address)
	options.Hello.Name = rival.Name
	options.Hello.Instance = rival.Instance
	options.Hello.Claim = rival.Claim
	options.Hello.Spectate = false
	c := New(options, hooks, scene, now)
	c.access.Secrets = slices.Clone(rival.Secrets[:])
	c.term = rival.Term
	c.stats = past
	c.stepDown = stepDown
	c.recorded = rival.Level
	c.download = &download{
		entries: rival.Level.Entries(), hash: rival.Level.Hash(), level: rival.Level, searched: true,
	}
	return &Scout{c, rival}
}

// Seeks reports whether it is still of use for a rival. One that was turned away stays a while, before the next tries.
func (s *Scout) Seeks(rival play.Rival) bool {
	return rival == s.rival && (!s.ended || s.now.Sub(s.began) < turnEvery)
}

// scouting reports whether its player still hosts another room.
func (c *Client) scouting() bool { return c.stepDown != nil }
