package transport

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/dtls/v3"
	"golang.org/x/time/rate"
)

// The limits on whoever sends to a listener. They are kept before any decryption, so that a flood costs little.
const (
	datagramsPerSecond, datagramBurst   = 500, 500 // on one connection; a player sends 60, and 50 more to talk
	maxHandshakes, handshakesPerMachine = 512, 128 // at one time, of those who came with a cookie
	maxUnproven                         = 32       // handshakes beside those, whose address may be forged
	handshakeTime                       = 5 * time.Second
)

// Listener takes connections on a socket. It knows each by its ID, so a client's address may change.
type Listener struct {
	socket    net.PacketConn
	keys      func() []Key
	cookieKey Key
	meter     *Meter
	shut      atomic.Bool
	accept    func(*Conn)

	lock sync.Mutex
	byID map[connectionID]*client
	// byOrigin has the last client to begin at each address. It is for records with no ID: those of
	// a handshake, and those of a build that has no IDs, which must still get as far as being told so.
	byOrigin   map[endpoint]*client
	handshakes map[endpoint]int // by machine
	pending    int              // in all
}

// unproven is the machine of every handshake that came with no cookie, so that none counts against a real one.
var unproven endpoint

// client is a connection as its listener sees it.
type client struct {
	Conn
	id          connectionID
	origin      endpoint
	limit       *rate.Limiter
	established atomic.Bool
}

// Listen takes connections on a socket, which it owns from then on.
// Each that has one of the keys, and has sent a packet, is handed to accept, on a goroutine of its own.
func Listen(socket net.PacketConn, keys func() []Key, meter *Meter, accept func(*Conn)) *Listener {
	l := &Listener{
		socket: socket, keys: keys, cookieKey: Key{Secret: rand.Text()}, meter: meter, accept: accept,
		byID: map[connectionID]*client{}, byOrigin: map[endpoint]*client{}, handshakes: map[endpoint]int{},
	}
	go readSocket(socket, meter, l.receive)
	return l
}

// Addr returns the socket's address.
func (l *Listener) Addr() net.Addr { return l.socket.LocalAddr() }

// Shut has it ignore all who come from now on, so that they go on to look for the next host.
func (l *Listener) Shut() { l.shut.Store(true) }

// Close closes the socket, and so ends every connection.
func (l *Listener) Close() {
	_ = l.socket.Close() // Nothing waits in it to be written.
	l.lock.Lock()
	defer l.lock.Unlock()
	for _, c := range l.byID {
		_ = c.pipe.inbox.Close() // It cannot fail.
	}
}

func (l *Listener) receive(datagram []byte, from net.Addr) {
	cookie, datagram := cutCookie(datagram)
	if cookie != nil && len(datagram) == len(connectionID{}) {
		l.answer(cookie, connectionID(datagram))
		return
	}
	c := l.route(datagram, from, cookie)
	switch {
	case c == nil || !c.limit.Allow():
		l.meter.Dropped.Add(1)
	case proves(cookie, l.cookieKey, from):
		c.pipe.deliver(datagram, from)
	default:
		// What comes from a new address counts at once, but the answers go there only when it is proven.
		if len(datagram) >= cookieSize && endpointOf(from) != endpointOf(c.RemoteAddr()) {
			l.sendCookie(from)
		}
		c.pipe.deliver(datagram, nil)
	}
}

// answer has a client's own cookie go back with its next datagram, as it asks when this machine's address has changed.
func (l *Listener) answer(cookie []byte, id connectionID) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if c := l.byID[id]; c != nil {
		c.pipe.cookie.Store(&cookie)
	} else {
		l.meter.Dropped.Add(1)
	}
}

// route returns whose a datagram is, or nil.
func (l *Listener) route(datagram []byte, from net.Addr, cookie []byte) *client {
	l.lock.Lock()
	defer l.lock.Unlock()
	if id, found := connectionIDOf(datagram); found {
		return l.byID[id]
	}
	c := l.byOrigin[endpointOf(from)]
	if isClientHello(datagram) && (c == nil || c.established.Load()) {
		return l.admit(from, cookie)
	}
	return c
}

func (l *Listener) sendCookie(to net.Addr) {
	size, _ := l.socket.WriteTo(cookieFor(l.cookieKey, to), to) // If it is lost, the next datagram gets another.
	l.meter.Up.Add(int64(size))
}

// admit begins a handshake. It returns nil if there are too many, or if it has asked for a cookie first.
func (l *Listener) admit(from net.Addr, cookie []byte) *client {
	machine := unproven
	switch {
	case l.shut.Load():
		return nil
	case proves(cookie, l.cookieKey, from):
		machine = endpointOf(from).machine()
		if l.pending-l.handshakes[unproven] >= maxHandshakes || l.handshakes[machine] >= handshakesPerMachine {
			return nil
		}
	case l.handshakes[unproven] >= maxUnproven:
		l.sendCookie(from)
		return nil
	}
	c := l.newClient(from)
	l.byID[c.id] = c
	l.byOrigin[c.origin] = c
	l.countHandshake(machine, 1)
	go l.handshake(c, machine)
	return c
}

func (l *Listener) newClient(from net.Addr) *client {
	const inboxBytes = 256 << 10
	c := &client{id: l.unusedID(), origin: endpointOf(from), limit: rate.NewLimiter(datagramsPerSecond, datagramBurst)}
	c.isServer = true
	c.pipe = newPipe(l.socket, l.meter, inboxBytes, func() { l.forget(c) })
	secure, err := dtls.ServerWithOptions(c.pipe, from, withShared[dtls.ServerOption](l.meter,
		dtls.WithCipherSuites(suite, dtls.TLS_PSK_WITH_AES_128_GCM_SHA256), // The second is release 1.0.0's.
		dtls.WithConnectionIDGenerator(func() []byte { return c.id[:] }),
		dtls.WithPSK(func(identity []byte) ([]byte, error) {
			for _, key := range l.keys() {
				if subtle.ConstantTimeCompare(key.identity(), identity) == 1 {
					c.key = key
					return key.Derive("key"), nil
				}
			}
			l.meter.Dropped.Add(1)
			return nil, ErrRefused
		}))...)
	if err != nil {
		panic(err) // Only a wrong option fails.
	}
	c.pipe.secure = secure
	return c
}

func (l *Listener) unusedID() (id connectionID) {
	for {
		_, _ = rand.Read(id[:]) // It never fails.
		if l.byID[id] == nil {
			return id
		}
	}
}

func (l *Listener) countHandshake(machine endpoint, change int) {
	l.pending += change
	l.handshakes[machine] += change
	if l.handshakes[machine] == 0 {
		delete(l.handshakes, machine)
	}
}

func (l *Listener) forget(c *client) {
	l.lock.Lock()
	defer l.lock.Unlock()
	delete(l.byID, c.id)
	if l.byOrigin[c.origin] == c {
		delete(l.byOrigin, c.origin)
	}
}

func (l *Listener) handshake(c *client, machine endpoint) {
	ctx, cancel := context.WithTimeout(context.Background(), handshakeTime)
	err := c.handshake(ctx)
	if err == nil {
		c.established.Store(true)
		err = c.awaitFirst(ctx)
	}
	cancel()

	l.lock.Lock()
	l.countHandshake(machine, -1)
	l.lock.Unlock()
	if err != nil {
		c.Close()
	} else {
		l.accept(&c.Conn)
	}
}
