package netsim

import (
	"net/netip"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/room"
	"tumbledown/netplay/internal/wire"
)

// heir is a machine's part in a change of host. Its methods do what those of a session do.
type heir struct {
	standsBy bool
	scout    *client.Scout
	past     client.Stats
	news     string // as it took over
}

func (m *machine) caller() *client.Client {
	if m.scout != nil {
		return m.scout.Client
	}
	return m.client
}

func (m *machine) hosts() bool { return m.room != nil && !m.room.Closed() && !m.crashed }

func (m *machine) listens() bool { return m.hosts() || m.standsBy }

func (m *machine) secrets() []string {
	switch {
	case m.room != nil:
		return m.room.Secrets()
	case m.client != nil:
		return m.client.StandbySecrets()
	}
	return nil
}

func (m *machine) succeed() {
	c := m.client
	if !c.StandsBy() {
		m.standsBy = false
		if m.hosting != nil {
			m.hosting.Close()
			m.hosting = nil
		}
		return
	}
	if !m.standsBy && c.KnownByPort() {
		c.Disconnect()
	}
	m.standsBy = true
	m.keepRegistered()
	if c.TakesOver(m.hosting != nil && m.hosting.status(m.secrets()[0]).State == relay.Registered) {
		m.takeOver()
	}
}

func (m *machine) takeOver() {
	handover := m.client.Handover()
	for _, address := range handover.Roster.Followers {
		if follower, err := netip.ParseAddrPort(address); err == nil {
			m.seenFrom(follower)
		}
	}
	m.past = m.client.Stats()
	m.news = m.client.Status().HostChange
	m.room = room.Resume(handover, m.hooks(), &m.scene, m.time())
	m.client = nil
	m.standsBy = false
}

// succeeds waits for a machine to host, and says yes if it is asked.
func (m *machine) succeeds() {
	m.tb.Helper()
	m.until("the successor takes over", 10*time.Second, func() bool { return m.room != nil || m.client.CanTakeOver() })
	if m.room == nil {
		m.takeOver()
	}
}

// accept returns what to hand a new connection's packets to.
func (m *machine) accept(conn play.Conn) func(packet []byte) {
	var peer *room.Peer
	return func(packet []byte) {
		if peer == nil && m.standsBy && m.client != nil {
			m.client.Overhear(packet, m.time())
			m.succeed()
		}
		if peer == nil && m.room != nil {
			peer = m.room.Connect(conn, m.time())
		}
		if peer != nil {
			peer.Receive(packet, m.time())
		}
	}
}

// quit ends a host's game as its player would, and with it the program.
func (m *machine) quit() {
	m.resign()
	m.room.Close(wire.Closed)
	m.after(500*ms, func() { m.crashed = true })
}

func (m *machine) resign() {
	if m.hosting != nil {
		m.hosting.Resign(m.time())
	}
}

func (m *machine) seekRival() {
	if m.hosting != nil {
		m.room.NoteRelay(func(secret string) relay.State { return m.hosting.status(secret).State }, m.time())
	}
	rival := m.room.Rival()
	if m.scout != nil && !m.scout.Seeks(rival) {
		m.scout.Disconnect()
		m.scout = nil
	}
	if m.scout == nil && rival != (play.Rival{}) {
		stepDown := func() bool { return m.stepDown(rival) }
		m.scout = client.NewScout(rival, m.guestOptions(m), m.past, m.hooks(), &m.scene, m.time(), stepDown)
	}
	if m.scout != nil {
		m.scout.Update(m.time())
	}
}

func (m *machine) stepDown(rival play.Rival) bool {
	old, hosting := m.room, m.hosting
	if old == nil || !old.GivesWayTo(rival) {
		return false
	}
	m.resign()
	old.GiveWay(rival)
	const linger = 500 * ms
	for delay := time.Duration(0); delay < linger; delay += wire.TickLength {
		m.after(delay, func() { old.Update(m.time()) })
	}
	if hosting != nil {
		m.after(linger, hosting.Close)
	}
	m.client = m.scout.Client
	m.scout = nil
	m.room = nil
	m.hosting = nil
	return true
}
