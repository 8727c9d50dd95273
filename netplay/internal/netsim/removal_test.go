package netsim

import (
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/wire"
)

// party is a host and three guests, of whom the first is the successor and the last is to be removed.
type party struct {
	*network
	host, successor, friend, removed *machine
	first                            string // the secret that they joined by
}

func newParty(t *testing.T) party {
	t.Helper()
	n, host, successor := pair(t, poor, "")
	p := party{n, host, successor, n.machine(poor).join(host), n.machine(poor).join(host), host.room.Secret()}
	n.untilPlaying(p.friend, p.removed)
	n.run(time.Second)
	return p
}

func (p party) remove(m *machine) {
	p.tb.Helper()
	want(p.tb, p.host.room.Remove(m.client.Player()) == nil, "%v cannot be removed", m.address)
}

func by(secret string) func(*client.Options) { return func(o *client.Options) { o.Secret = secret } }

func as(m *machine) func(*client.Options) {
	return func(o *client.Options) { o.Identity = m.identity() }
}

// wantShutOut tries the removed guest's ways back into a room, and a newcomer's way in.
func (p party) wantShutOut(host *machine) {
	p.tb.Helper()
	p.machine(path{}).join(host, by(p.first)).wantEnd("the host has changed the invite")
	p.machine(path{}).join(host, by(p.first), as(p.removed)).wantEnd("removed you")
	p.machine(path{}).join(host, as(p.removed)).wantEnd("removed you")
	p.untilPlaying(p.machine(path{}).join(host))
}

func TestARemovalChangesTheInviteAndDisturbsNobodyElse(t *testing.T) {
	t.Parallel()
	p := newParty(t)
	p.remove(p.removed)
	p.removed.wantEnd("removed you")
	p.wantShutOut(p.host)
	want(t, p.removed.client.Secret() == p.first, "the removed guest was told the new secret")
	for _, m := range []*machine{p.successor, p.friend} {
		stats := m.client.Stats()
		want(t, stats.Reconnects == 0 && stats.Stalled == 0, "one who stayed: %+v", stats)
		want(t, m.client.Secret() == p.host.room.Secret(), "one who stayed would pass on the old invite")
	}
}

func TestAGuestWhoMissesRemovalsGetsBackIn(t *testing.T) {
	t.Parallel()
	for _, removals := range []int{1, 2 * wire.MaxSecrets} {
		p := newParty(t)
		p.remove(p.removed)
		p.run(time.Second)
		seat := p.friend.client.Player()
		p.friend.downUntil = time.Hour
		for range removals {
			other := p.machine(path{}).join(p.host)
			p.untilPlaying(other)
			p.remove(other)
		}
		p.run(12 * time.Second)
		p.friend.downUntil = 0
		p.untilPlaying(p.friend)
		want(t, p.friend.client.Player() == seat && p.friend.client.Secret() == p.host.room.Secret(),
			"after %d removals it is back in another seat, or with an old invite", removals)
	}
}

func TestTheOldInviteStillLeadsBackToOnesOwnSeat(t *testing.T) {
	t.Parallel()
	p := newParty(t)
	loading := p.machine(poor).join(p.host)
	p.until("it has a seat", time.Minute, func() bool { return loading.client.Player() >= 0 })
	loading.downUntil = p.now + 15*time.Second
	p.friend.crashed = true
	p.remove(p.removed)
	p.run(15 * time.Second)
	restarted := p.machine(poor).join(p.host, by(p.first), as(p.friend))
	p.untilPlaying(loading, restarted)
	want(t, restarted.client.Player() == p.friend.client.Player(), "the restarted game has another seat")
}

func TestARemovalOutlivesItsHostWhoeverWasAway(t *testing.T) {
	t.Parallel()
	for name, away := range map[string]func(party) []*machine{
		"nobody":                              func(party) []*machine { return nil },
		"a follower":                          func(p party) []*machine { return []*machine{p.friend} },
		"the successor":                       func(p party) []*machine { return []*machine{p.successor} },
		"the successor and the removed guest": func(p party) []*machine { return []*machine{p.successor, p.removed} },
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t)
			for _, m := range away(p) {
				m.downUntil = p.now + 2*time.Second
			}
			seat := p.friend.client.Player()
			p.remove(p.removed)
			p.run(time.Second)
			p.host.crashed = true
			p.successor.succeeds()
			p.untilPlaying(p.friend)
			p.removed.wantEnd("removed you")
			p.wantShutOut(p.successor)
			want(t, p.friend.client.Player() == seat && p.friend.client.Secret() == p.successor.room.Secret(),
				"the follower has another seat, or an old invite")
		})
	}
}

func TestOnlyTheLastHostsRemovalsBindASuccessor(t *testing.T) {
	t.Parallel()
	p := newParty(t)
	p.host.room.Close(wire.Closed)
	p.successor.succeeds()
	p.untilWith(p.successor, p.friend)
	liar := badGuest(p.successor)
	for signer, secret := range map[*machine]string{liar.machine: p.first, p.host: wire.NewSecret()} {
		access := wire.Access{Secrets: []string{secret}, Banned: []wire.ID{p.friend.identity().ID()}}
		access.Signature = signer.identity().Sign(access.Signed())
		liar.say(&access)
	}
	p.run(time.Second)
	want(t, p.friend.in(client.Playing) && p.successor.room.Secret() == p.first, "a guest had another removed")
}
