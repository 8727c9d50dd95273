package transport

import (
	"context"
	"crypto/subtle"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/protocol"
	"github.com/pion/dtls/v3/pkg/protocol/handshake"
	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
	"golang.org/x/time/rate"
)

// The limits on whoever sends to a listener. They are kept before any decryption, so that a flood costs little.
const (
	datagramsPerSecond, datagramBurst = 500, 500 // from one address and port; a player sends 60, and 50 more to talk
	maxHandshakes, handshakesPerHost  = 512, 128 // at one time
	handshakeTime                     = 5 * time.Second
)

// Listener is a socket that serves rooms.
type Listener struct {
	Address netip.AddrPort

	socket *net.UDPConn
	keys   func() []Key
	meter  *Meter
	accept func(*Conn)

	lock       sync.Mutex
	callers    map[netip.AddrPort]*caller
	handshakes map[netip.Addr]int
	pending    int
}

type caller struct {
	*pipe
	limit *rate.Limiter
}

// Listen opens a socket. Each connection that has one of the keys is handed to accept, on a goroutine of its own.
func Listen(address string, keys func() []Key, meter *Meter, accept func(*Conn)) (*Listener, error) {
	resolved, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	l := &Listener{keys: keys, meter: meter, accept: accept, callers: map[netip.AddrPort]*caller{}, handshakes: map[netip.Addr]int{}}
	if l.socket, l.Address, err = openSocket(resolved); err != nil {
		return nil, err
	}
	go readSocket(l.socket, meter, l.receive)
	return l, nil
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

func (l *Listener) receive(datagram []byte, from netip.AddrPort) {
	l.lock.Lock()
	defer l.lock.Unlock()
	c := l.callers[from]
	if c == nil && isClientHello(datagram) && l.pending < maxHandshakes && l.handshakes[from.Addr()] < handshakesPerHost {
		c = &caller{newPipe(l.socket, from, l.meter, 256<<10, func() { l.forget(from) }), rate.NewLimiter(datagramsPerSecond, datagramBurst)}
		l.callers[from] = c
		l.countHandshake(from, 1)
		go l.shakeHands(c.pipe)
	}
	if c == nil || !c.limit.Allow() {
		l.meter.Dropped.Add(1)
		return
	}
	c.deliver(datagram)
}

func isClientHello(datagram []byte) bool {
	const typeAt = recordlayer.FixedHeaderSize
	return len(datagram) > typeAt && datagram[0] == byte(protocol.ContentTypeHandshake) && datagram[typeAt] == byte(handshake.TypeClientHello)
}

func (l *Listener) countHandshake(from netip.AddrPort, change int) {
	l.pending += change
	if l.handshakes[from.Addr()] += change; l.handshakes[from.Addr()] == 0 {
		delete(l.handshakes, from.Addr())
	}
}

func (l *Listener) forget(from netip.AddrPort) {
	l.lock.Lock()
	defer l.lock.Unlock()
	delete(l.callers, from)
}

func (l *Listener) shakeHands(p *pipe) {
	c := &Conn{Local: l.Address, Remote: p.remote, pipe: p}
	secure, err := dtls.ServerWithOptions(p, net.UDPAddrFromAddrPort(p.remote), withShared[dtls.ServerOption](l.meter,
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
	l.countHandshake(p.remote, -1)
	l.lock.Unlock()
	if err != nil {
		c.Close()
	} else {
		l.accept(c)
	}
}
