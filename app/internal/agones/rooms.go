package agones

import (
	"cmp"
	"strconv"
	"time"

	"tumbledown/netplay"
)

// An allocation adds one to both of a GameServer's counters.
const (
	// roomsCounter counts the rooms in use. The server takes one off when a game has ended.
	roomsCounter = "rooms"
	// invitesCounter counts the invites that were handed out, and never falls. So each allocation gets a number of its
	// own, N, whose invite is in the annotation "invite-N". Its capacity bounds those annotations.
	invitesCounter = "invites"
)

// ledger is which room each invite is for, and how far they have got.
type ledger struct {
	games     []game
	offered   int // of those, the first that the counter of rooms has a place for
	handedOut int
	occupied  int // rooms, as last reported, if there is no counter of invites
}

// game is one party's use of a room.
type game struct {
	room          int // from 0
	invite        string
	wantedAt      time.Time // when it was handed out, or last had a player
	played, ended bool
}

func inviteKey(index int) string { return "invite-" + strconv.Itoa(index+1) }

func (m *Member) isPublished(g *gameServer, index int) bool {
	return g.Meta.Annotations[annotationPrefix+inviteKey(index)] == m.games[index].invite
}

func countOccupied(rooms []netplay.RoomStatus) (occupied int) {
	for _, room := range rooms {
		if room.Occupied() {
			occupied++
		}
	}
	return occupied
}

// count keeps the counters true, as far as the GameServer has them.
func (m *Member) count(g *gameServer, rooms []netplay.RoomStatus, now time.Time) error {
	inUse, countsRooms := g.Status.Counters[roomsCounter]
	invites, countsInvites := g.Status.Counters[invitesCounter]
	m.handOut(min(invites.Count, len(m.games)), now)
	switch {
	case !countsRooms:
		return nil
	case m.closed && inUse.Capacity > inUse.Count:
		return m.sidecar.updateCounter(roomsCounter, "capacity", inUse.Count)
	case m.closed:
		return nil
	case !countsInvites:
		return m.countPlayed(countOccupied(rooms))
	}
	err := m.notePlayers(rooms, now)
	m.reopen(invites.Capacity, now)
	return cmp.Or(err, m.offerNext(g))
}

// countPlayed is for a server whose invites are not handed out by number. Its rooms keep them.
func (m *Member) countPlayed(occupied int) error {
	if occupied == m.occupied {
		return nil
	}
	err := m.sidecar.updateCounter(roomsCounter, "count", occupied)
	if err == nil {
		m.occupied = occupied
	}
	return err
}

func (m *Member) handOut(count int, now time.Time) {
	for ; m.handedOut < count; m.handedOut++ {
		m.games[m.handedOut].wantedAt = now
		m.wantedAt = now
	}
}

// notePlayers also makes up for the allocations, where players have come by an invite that none gave out.
func (m *Member) notePlayers(rooms []netplay.RoomStatus, now time.Time) error {
	last := 0
	for i := range m.games[:m.offered] {
		if game := &m.games[i]; !game.ended && rooms[game.room].Occupied() {
			game.played = true
			game.wantedAt = now
			last = i + 1
		}
	}
	if last <= m.handedOut {
		return nil
	}
	if err := m.sidecar.updateCounter(roomsCounter, "countDiff", last-m.handedOut); err != nil {
		return err
	}
	m.handOut(last, now)
	return m.sidecar.updateCounter(invitesCounter, "count", last)
}

// reopen gives a new invite to each room that has been left, or to which nobody came.
func (m *Member) reopen(mostInvites int, now time.Time) {
	for i, old := range m.games[:m.handedOut] {
		patience := m.options.Idle
		if old.played {
			patience /= 5
		}
		if old.ended || now.Sub(old.wantedAt) < patience || len(m.games) >= mostInvites {
			continue
		}
		if invite, reopened := m.server.Reopen(old.room); reopened {
			m.games[i].ended = true
			m.games = append(m.games, game{room: old.room, invite: invite.String()})
		}
	}
}

// offerNext publishes the next new invite. Its room counts as free only once an allocation would find that.
func (m *Member) offerNext(g *gameServer) error {
	if m.offered == len(m.games) {
		return nil
	}
	if !m.isPublished(g, m.offered) {
		return m.sidecar.annotate(inviteKey(m.offered), m.games[m.offered].invite)
	}
	err := m.sidecar.updateCounter(roomsCounter, "countDiff", -1)
	if err == nil {
		m.offered++
	}
	return err
}
