package relay

import (
	"io"
	"net"
	"net/netip"
	"slices"
	"time"

	"tumbledown/netplay/internal/transport"
)

// Client is one socket's dealings with a relay, and with those whom it meets there.
// Datagrams of any other protocol pass through it untouched.
type Client struct {
	relay  netip.AddrPort
	random io.Reader
	write  func(datagram []byte, to net.Addr)
	buffer []byte

	// Standby makes it a successor, who gets a room only once its host has had the time to be heard.
	Standby bool

	tickets []*ticket
	peers   []*peer
	byID    map[Addr]*peer
	host    *peer  // if it has joined
	waiting []byte // the first payload for the host, until the relay can know whose it is
}

// NewClient returns a client that wants nothing yet. Write must not keep the datagram.
func NewClient(relay netip.AddrPort, random io.Reader, write func(datagram []byte, to net.Addr)) *Client {
	return &Client{relay: relay, random: random, write: write, byID: map[Addr]*peer{}}
}

// Host registers it as the host of these rooms, and gives up any others. A room that has a host is asked for again
// and again, and granted as soon as that host has said goodbye or been silent for [LostAfter].
func (c *Client) Host(keys []transport.Key, now time.Time) {
	c.tickets = slices.DeleteFunc(c.tickets, func(t *ticket) bool {
		unwanted := t.role.hosts() && !slices.Contains(keys, t.key)
		if unwanted {
			c.tell(message{kind: goodbye, ticket: t.id})
		}
		return unwanted
	})
	as := asHost
	if c.Standby {
		as = asStandby
	}
	for _, key := range keys {
		if !slices.ContainsFunc(c.tickets, func(t *ticket) bool { return t.key == key && t.role.hosts() }) {
			c.add(key, as, now)
		}
	}
}

// Join asks for a room as a guest, and is called once. What is sent to the zero [Addr] then goes to whoever is its
// host. The direct path is looked for at the address that the relay sees, and at any that are given.
func (c *Client) Join(key transport.Key, addresses []netip.AddrPort, now time.Time) {
	t := c.add(key, asGuest, now)
	c.host = c.addPeer(t.id, t)
	for _, address := range addresses {
		c.host.suggest(address, forever, now)
	}
}

func (c *Client) add(key transport.Key, as role, now time.Time) *ticket {
	t := newTicket(key, as, c.random, now)
	c.tickets = append(c.tickets, t)
	c.tell(t.ping(now))
	return t
}

// Resign gives up every room that it hosts, for good, so that a successor can have it at once.
// Its last words to the guests are still carried, until one does.
func (c *Client) Resign(now time.Time) {
	for _, t := range c.tickets {
		if t.role.hosts() && !t.resigned {
			t.resigned = true
			c.tell(t.ping(now))
		}
	}
}

// Close tells the relay that it has gone.
func (c *Client) Close() {
	for _, t := range slices.Concat(c.tickets, c.tickets) { // One may be lost.
		c.tell(message{kind: goodbye, ticket: t.id})
	}
	c.tickets = nil
}

// Status returns how a room is that it hosts or has joined.
func (c *Client) Status(key transport.Key, now time.Time) Status {
	for _, t := range slices.Backward(c.tickets) {
		if t.key == key {
			return t.current(now)
		}
	}
	return Status{}
}

// Direct reports whether the path to an address avoids the relay. A moment's doubt does not count.
func (c *Client) Direct(to net.Addr, now time.Time) bool {
	id, met := to.(Addr)
	p := c.peer(id)
	return !met || p != nil && p.path != nil && now.Sub(p.path.heard) < time.Second
}

func (c *Client) peer(id Addr) *peer {
	if id == (Addr{}) {
		return c.host
	}
	return c.byID[id]
}

func (c *Client) addPeer(id Addr, t *ticket) *peer {
	p := &peer{client: c, id: id, ticket: t, key: t.key.Derive("punch")}
	c.peers = append(c.peers, p)
	c.byID[id] = p
	return p
}

// Update sends the pings and probes that are due. Call it every [UpdateEvery].
func (c *Client) Update(now time.Time) {
	for _, t := range c.tickets {
		if t.due(now) {
			c.tell(t.ping(now))
		}
	}
	c.peers = slices.DeleteFunc(c.peers, func(p *peer) bool {
		gone := !p.update(now) && p != c.host
		if gone {
			delete(c.byID, p.id)
		}
		return gone
	})
}

// Send sends a datagram of the transport by the best path, or loses it.
func (c *Client) Send(payload []byte, to net.Addr, now time.Time) {
	id, met := to.(Addr)
	switch p := c.peer(id); {
	case !met:
		c.write(payload, to)
	case p != nil && p.goesDirect(now):
		c.send(message{kind: direct, ticket: p.id, payload: payload}, p.path.to)
	case p == nil || p != c.host:
		c.tell(message{kind: toGuest, ticket: id, payload: payload})
	case p.ticket.requested.IsZero():
		c.waiting = slices.Clone(payload)
	default:
		c.tell(message{kind: toHost, ticket: p.id, payload: payload})
	}
}

func (c *Client) send(m message, to net.Addr) {
	c.buffer = m.appendTo(c.buffer[:0])
	c.write(c.buffer, to)
}

func (c *Client) tell(m message) {
	if c.relay.IsValid() {
		c.send(m, net.UDPAddrFromAddrPort(c.relay))
	}
}

// Receive takes a datagram from the socket. It returns the part that is for the transport and whose it is, or nil.
func (c *Client) Receive(datagram []byte, from net.Addr, now time.Time) (payload []byte, sender net.Addr) {
	if !isMessage(datagram) {
		return datagram, from
	}
	m, valid := decode(datagram)
	switch p := c.byID[m.ticket]; {
	case !valid:
	case transport.AddrPort(from) == c.relay:
		return c.fromRelay(m, now)
	case p == nil:
	case m.kind == direct:
		p.receivePayload(from, len(datagram), now)
		return m.payload, p.addr()
	case m.kind == probe || m.kind == echo:
		p.receiveProbe(m, from, now)
	}
	return nil, nil
}

func (c *Client) fromRelay(m message, now time.Time) (payload []byte, sender net.Addr) {
	if m.kind == toHost && m.ticket != (Addr{}) {
		return m.payload, m.ticket
	}
	switch t := c.ticket(m.ticket); {
	case t == nil:
	case m.kind == toGuest:
		return m.payload, Addr{}
	case m.kind == challenge:
		c.prove(t, m.cookie, now)
	case m.kind == report:
		if t.take(m, now) && t.role == asGuest && c.plausible(m.address) {
			c.host.suggest(m.address, forgetAfter, now)
		}
	case m.kind == introduce && t.role.hosts() && c.plausible(m.address):
		c.meet(m.guest, t, m.address, now)
	}
	return nil, nil
}

// ticket returns the one with an ID, or that of the room which the guest with that ID is in.
func (c *Client) ticket(id Addr) *ticket {
	if p := c.byID[id]; p != nil {
		return p.ticket
	}
	if i := slices.IndexFunc(c.tickets, func(t *ticket) bool { return t.id == id }); i >= 0 {
		return c.tickets[i]
	}
	return nil
}

func (c *Client) prove(t *ticket, cookie cookie, now time.Time) {
	if t.resigned || now.Sub(t.requested) < retryEvery {
		return
	}
	c.tell(t.request(cookie, now))
	if t.role == asGuest && c.waiting != nil {
		c.Send(c.waiting, Addr{}, now)
		c.waiting = nil
	}
}

// plausible keeps a relay from aiming probes at this machine's own services, or at many machines.
func (c *Client) plausible(address netip.AddrPort) bool {
	ip := address.Addr()
	return ip.IsGlobalUnicast() || ip.IsLoopback() && c.relay.Addr().IsLoopback()
}

func (c *Client) meet(guest Addr, t *ticket, address netip.AddrPort, now time.Time) {
	p := c.byID[guest]
	if p == nil && len(c.peers) < clientsPerRoom*len(c.tickets) { // Any more stay with the relay.
		p = c.addPeer(guest, t)
	}
	if p != nil {
		p.suggest(address, forgetAfter, now)
	}
}
