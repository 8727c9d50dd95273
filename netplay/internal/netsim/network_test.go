package netsim

import (
	"container/heap"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"testing"
	"time"

	"tumbledown/netplay/internal/link"
	"tumbledown/netplay/internal/transport"
)

const ms = time.Millisecond

// network is the simulated time, and what is to happen in it.
type network struct {
	tb     testing.TB
	random *rand.Rand
	now    time.Duration
	events events
	count  int

	machines []*machine
	relay    *relayHost      // or nil
	verified map[uint64]bool // the checksums of the frames that any room has made
	compared int
}

type event struct {
	at    time.Duration
	order int
	run   func()
}

type events []*event

func (e events) Len() int { return len(e) }
func (e events) Less(a, b int) bool {
	return e[a].at < e[b].at || e[a].at == e[b].at && e[a].order < e[b].order
}
func (e events) Swap(a, b int) { e[a], e[b] = e[b], e[a] }
func (e *events) Push(x any)   { *e = append(*e, x.(*event)) }
func (e *events) Pop() (last any) {
	last = (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}

func newNetwork(tb testing.TB, seed uint64) *network {
	tb.Helper()
	return &network{tb: tb, random: rand.New(rand.NewPCG(seed, 0)), verified: map[uint64]bool{}}
}

func (n *network) after(delay time.Duration, run func()) {
	n.count++
	heap.Push(&n.events, &event{n.now + max(delay, 0), n.count, run})
}

// every runs something now, and then again and again.
func (n *network) every(interval time.Duration, run func()) {
	run()
	n.after(interval, func() { n.every(interval, run) })
}

func (n *network) run(span time.Duration) {
	end := n.now + span
	for len(n.events) > 0 && n.events[0].at <= end {
		next := heap.Pop(&n.events).(*event)
		n.now = next.at
		next.run()
	}
	n.now = end
}

// until runs until something holds, and returns how long that took.
func (n *network) until(what string, longest time.Duration, holds func() bool) time.Duration {
	n.tb.Helper()
	began := n.now
	for !holds() {
		n.run(5 * ms)
		if n.now-began > longest {
			n.tb.Fatalf("after %v, still not: %s%s", longest, what, n.describe())
		}
	}
	return n.now - began
}

func (n *network) between(low, high time.Duration) time.Duration {
	return low + time.Duration(n.random.Int64N(int64(high-low)+1))
}

// path is a machine's way to the internet. A packet takes its sender's path and then its receiver's.
type path struct {
	lag, jitter     time.Duration // each way; jitter reorders
	loss, duplicate float64
	downUntil       time.Duration
	up, down        lane
	sent, received  int // bytes of UDP payload
}

// lane is one direction of a path.
type lane struct {
	rate  float64 // bytes a second, with the headers of IP and UDP; 0 for any number
	limit int     // the longest UDP payload that passes; 0 for any

	busyUntil, longestQueue time.Duration
}

// enter returns how long a datagram waits, and whether it passes at all.
func (l *lane) enter(size int, now time.Duration) (queue time.Duration, passes bool) {
	const headers, buffer = 28, 2 * time.Second // A home router's is this long.
	if l.rate > 0 {
		queue = max(l.busyUntil-now, 0)
	}
	if l.limit > 0 && size > l.limit || queue > buffer {
		return 0, false
	}
	if l.rate > 0 {
		l.busyUntil = now + queue + time.Duration(float64(size+headers)/l.rate*1e9)
		l.longestQueue = max(l.longestQueue, queue)
	}
	return queue, true
}

// carry takes a packet from one machine to another, or not.
func (n *network) carry(from, to *machine, packet []byte, arrive func([]byte)) {
	if len(packet) > link.MaxPacket {
		n.tb.Fatalf("a packet of %d bytes", len(packet))
	}
	n.carryDatagram(from, to, packet, len(packet)+transport.Overhead, arrive)
}

// carryDatagram is carry for a packet that makes a datagram of some size.
func (n *network) carryDatagram(from, to *machine, packet []byte, size int, arrive func([]byte)) {
	if size > transport.MaxDatagram {
		n.tb.Fatalf("a datagram of %d bytes", size)
	}
	a := &from.path
	b := &to.path
	a.sent += size
	first, passes := a.up.enter(size, n.now)
	if !passes || !n.open(from, to) || n.random.Float64() < a.loss+b.loss {
		return
	}
	second, passes := b.down.enter(size, n.now+first)
	if !passes {
		return
	}
	packet = slices.Clone(packet)
	for again := true; again; again = n.random.Float64() < a.duplicate+b.duplicate {
		n.after(first+second+a.lag+b.lag+n.between(0, a.jitter+b.jitter), func() {
			b.received += size
			if !to.crashed {
				arrive(packet)
			}
		})
	}
}

func (n *network) open(a, b *machine) bool {
	return !a.crashed && !b.crashed && n.now >= a.downUntil && n.now >= b.downUntil &&
		!a.blocked(b.address) && !b.blocked(a.address)
}

// conn is one end of a connection.
type conn struct {
	from, to *machine
	receive  func(packet []byte) // at the other end
	binding  []byte
	secret   string
	closed   bool
}

// connect returns the two ends of a new connection.
func (n *network) connect(a, b *machine, secret string) (there, back *conn) {
	n.count++
	binding := fmt.Append(nil, n.count)
	there = &conn{from: a, to: b, binding: binding, secret: secret}
	back = &conn{from: b, to: a, binding: binding, secret: secret}
	return there, back
}

func (c *conn) Secret() string  { return c.secret }
func (c *conn) Binding() []byte { return c.binding }

func (c *conn) RemoteAddr() net.Addr { return net.UDPAddrFromAddrPort(c.to.seenFrom(c.from.address)) }

func (c *conn) Send(packet []byte) {
	if !c.closed {
		c.from.carry(c.from, c.to, packet, c.receive)
	}
}

func (c *conn) Close() { c.closed = true }
