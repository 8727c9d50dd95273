package transport

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/dtls/v3"
	"golang.org/x/time/rate"
)

// The limits on whoever sends to a listener. They are kept before any decryption, so that a flood costs little.
const (
	datagramsPerSecond, datagramBurst = 500, 500 // from one address and port; a player sends 60, and 50 more to talk
	maxHandshakes, handshakesPerHost  = 512, 128 // at one time, of those who came with a cookie
	maxUnproven                       = 32       // handshakes beside those, whose address may be forged
	handshakeTime                     = 5 * time.Second
)

// Listener is a socket that serves rooms.
type Listener struct {
	Address netip.AddrPort

	socket    net.PacketConn
	keys      func() []Key
	cookieKey Key
	meter     *Meter
	accept    func(*Conn)

	lock       sync.Mutex
	callers    map[netip.AddrPort]*caller
	handshakes map[netip.Prefix]int // by host
	pending    int                  // in all
}

// unproven is the host of every handshake that came with no cookie, so that none counts against a real one.
var unproven netip.Prefix

type caller struct {
	*pipe
	limit *rate.Limiter
}

// Listen takes a socket, whose addresses must have the method AddrPort.
// Each connection that has one of the keys is handed to accept, on a goroutine of its own.
func Listen(socket net.PacketConn, keys func() []Key, meter *Meter, accept func(*Conn)) *Listener {
	l := &Listener{
		Address: addressOf(socket.LocalAddr()), socket: socket, keys: keys, cookieKey: Key{Secret: rand.Text()},
		meter: meter, accept: accept, callers: map[netip.AddrPort]*caller{}, handshakes: map[netip.Prefix]int{},
	}
	go readSocket(socket, meter, l.receive)
	return l
}

// Close closes the socket, and so ends every connection.
func (l *Listener) Close() {
	_ = l.socket.Close() // Nothing waits in it to be written.
	l.lock.Lock()
	defer l.lock.Unlock()
	for _, c := range l.callers {
		_ = c.inbox.Close() // It cannot fail.
	}
}

func (l *Listener) receive(datagram []byte, from net.Addr) {
	l.lock.Lock()
	defer l.lock.Unlock()
	cookie, datagram := cutCookie(datagram)
	c := l.callers[addressOf(from)]
	if c == nil && isClientHello(datagram) {
		c = l.admit(from, cookie)
	}
	if c == nil || !c.limit.Allow() {
		l.meter.Dropped.Add(1)
		return
	}
	c.deliver(datagram)
}

// admit begins a handshake. It returns nil if there are too many, or if it has asked for a cookie first.
func (l *Listener) admit(from net.Addr, cookie []byte) *caller {
	address, host := addressOf(from), unproven
	switch {
	case proves(cookie, l.cookieKey, address):
		host = hostOf(address.Addr())
		if l.pending-l.handshakes[unproven] >= maxHandshakes || l.handshakes[host] >= handshakesPerHost {
			return nil
		}
	case l.handshakes[unproven] >= maxUnproven:
		size, _ := l.socket.WriteTo(cookieFor(l.cookieKey, address), from) // A client that is real asks again.
		l.meter.Up.Add(int64(size))
		return nil
	}
	p := newPipe(l.socket, from, l.meter, 256<<10, func() { l.forget(address) })
	l.callers[address] = &caller{p, rate.NewLimiter(datagramsPerSecond, datagramBurst)}
	l.countHandshake(host, 1)
	go l.shakeHands(p, host)
	return l.callers[address]
}

// hostOf returns the addresses that count as one machine's. In IPv6 it can use any of a /64.
func hostOf(address netip.Addr) netip.Prefix {
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}

func (l *Listener) countHandshake(host netip.Prefix, change int) {
	l.pending += change
	l.handshakes[host] += change
	if l.handshakes[host] == 0 {
		delete(l.handshakes, host)
	}
}

func (l *Listener) forget(from netip.AddrPort) {
	l.lock.Lock()
	defer l.lock.Unlock()
	delete(l.callers, from)
}

func (l *Listener) shakeHands(p *pipe, host netip.Prefix) {
	c := &Conn{Local: l.Address, Remote: addressOf(p.remote), pipe: p}
	secure, err := dtls.ServerWithOptions(p, p.remote, withShared[dtls.ServerOption](l.meter,
		dtls.WithPSK(func(identity []byte) ([]byte, error) {
			for _, key := range l.keys() {
				if subtle.ConstantTimeCompare(key.identity(), identity) == 1 {
					c.Key = key
					return key.Derive("key"), nil
				}
			}
			l.meter.Dropped.Add(1)
			return nil, ErrRefused
		}))...)
	if err != nil {
		panic(err) // Only a wrong option fails.
	}
	ctx, cancel := context.WithTimeout(context.Background(), handshakeTime)
	c.secure = secure
	err = c.shakeHands(ctx)
	cancel()

	l.lock.Lock()
	l.countHandshake(host, -1)
	l.lock.Unlock()
	if err != nil {
		c.Close()
	} else {
		l.accept(c)
	}
}
