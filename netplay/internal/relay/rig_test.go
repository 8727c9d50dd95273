package relay

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"testing"
	"time"

	"tumbledown/netplay/internal/transport"
)

var (
	relayAt = netip.MustParseAddrPort("192.0.2.1:47801")
	key     = transport.Key{Room: "1", Secret: "open sesame"}
	other   = transport.Key{Room: "2", Secret: "open barley"}
)

type datagram struct {
	bytes    []byte
	from, to netip.AddrPort
}

// rig is a relay and clients on a network with no delay, on which only the relay can be reached.
type rig struct {
	testing.TB
	now    time.Time
	random *rand.ChaCha8
	quotas Quotas
	server *Server
	ends   []*end
	log    []datagram
	done   int // of the log
}

type end struct {
	*Client
	address  netip.AddrPort
	silent   bool
	received []string
	sender   net.Addr // of the last
}

// newRig returns a relay that has run for long enough to know its rooms.
func newRig(tb testing.TB, quotas Quotas) *rig {
	tb.Helper()
	r := &rig{TB: tb, now: time.Unix(1e9, 0), random: rand.NewChaCha8([32]byte{}), quotas: quotas}
	r.restart()
	r.now = r.now.Add(LostAfter)
	return r
}

func (r *rig) restart() { r.server = NewServer(r.quotas, r.random, r.writer(&relayAt), r.now) }

func (r *rig) writer(from *netip.AddrPort) func([]byte, net.Addr) {
	return func(b []byte, to net.Addr) {
		r.log = append(r.log, datagram{bytes.Clone(b), *from, transport.AddrPort(to)})
	}
}

// at returns an address of a machine.
func at(machine, port int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{198, 51, 100, byte(machine)}), uint16(port))
}

func (r *rig) end(machine int) *end {
	e := &end{address: at(machine, 1000+len(r.ends))}
	e.Client = NewClient(relayAt, r.random, r.writer(&e.address))
	r.ends = append(r.ends, e)
	return e
}

func (r *rig) host(machine int, keys ...transport.Key) *end {
	e := r.end(machine)
	e.Host(keys, r.now)
	r.flush()
	return e
}

func (r *rig) guest(machine int, key transport.Key) *end {
	e := r.end(machine)
	e.Join(key, nil, r.now)
	r.flush()
	return e
}

func (r *rig) flush() {
	for ; r.done < len(r.log); r.done++ {
		d := r.log[r.done]
		lost := d.from != relayAt && d.to != relayAt
		for _, e := range r.ends {
			lost = lost || e.silent && (e.address == d.from || e.address == d.to)
		}
		if !lost {
			r.deliver(d)
		}
	}
}

func (r *rig) deliver(d datagram) {
	from := net.UDPAddrFromAddrPort(d.from)
	if d.to == relayAt {
		r.server.Receive(d.bytes, from, r.now)
	}
	for _, e := range r.ends {
		if e.address != d.to {
			continue
		}
		if payload, sender := e.Receive(d.bytes, from, r.now); sender != nil {
			e.received = append(e.received, string(payload))
			e.sender = sender
		}
	}
}

func (r *rig) run(span time.Duration) {
	for end := r.now.Add(span); r.now.Before(end); r.flush() {
		r.now = r.now.Add(UpdateEvery)
		r.server.Update(r.now)
		for _, e := range r.ends {
			e.Update(r.now)
		}
	}
}

// inject sends the relay a datagram from any address, and returns all that follows from it.
func (r *rig) inject(bytes []byte, from netip.AddrPort) []datagram {
	r.log = append(r.log, datagram{bytes, from, relayAt})
	before := len(r.log)
	r.flush()
	return r.log[before:]
}

// cookieAt returns what the relay gives anyone at an address.
func (r *rig) cookieAt(address netip.AddrPort) cookie {
	m, _ := decode(r.inject(message{kind: ping}.appendTo(nil), address)[0].bytes)
	return m.cookie
}

// talks reports whether a word passes from a guest to a host, and one back.
func (r *rig) talks(guest, host *end) bool {
	const word = "a datagram that is long enough to be challenged"
	guest.received = nil
	host.received = nil
	guest.Send([]byte(word), Addr{}, r.now)
	r.flush()
	if len(host.received) != 1 {
		return false
	}
	host.Send([]byte(host.received[0]), host.sender, r.now)
	r.flush()
	return len(guest.received) == 1 && guest.received[0] == word
}

func (r *rig) wantState(e *end, key transport.Key, state State) {
	r.Helper()
	if got := e.Status(key, r.now).State; got != state {
		r.Errorf("%v has state %d, want %d", e.address, got, state)
	}
}

func (r *rig) want(holds bool, format string, args ...any) {
	r.Helper()
	if !holds {
		r.Errorf(format, args...)
	}
}
