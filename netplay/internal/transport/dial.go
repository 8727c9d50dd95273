package transport

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/protocol/alert"
)

// The ways in which a dial fails, but for its context's end.
var (
	ErrRefused    = errors.New("the server knows no such key")
	ErrOtherBuild = errors.New("the host has an older build of the game: you need the same")
	ErrUnsent     = errors.New("the socket took no datagram")
)

// Dial connects to a listener. It owns the socket from then on, and closes it when it fails or the connection ends.
func Dial(ctx context.Context, socket net.PacketConn, remote net.Addr, key Key, meter *Meter) (*Conn, error) {
	const inboxBytes = 4 << 20 // for a level's bursts
	p := newPipe(socket, meter, inboxBytes, func() { _ = socket.Close() })
	secure, err := dtls.ClientWithOptions(p, remote, withShared[dtls.ClientOption](meter,
		dtls.WithCipherSuites(suite),
		// DTLS follows the other end to a new address only by records that have an ID.
		dtls.WithConnectionIDGenerator(dtls.RandomCIDGenerator(len(connectionID{}))),
		dtls.WithPSK(func([]byte) ([]byte, error) { return key.Derive("key"), nil }),
		dtls.WithPSKIdentityHint(key.identity()))...)
	if err != nil {
		return nil, cmp.Or(err, p.Close())
	}
	p.secure = secure
	cookieKey := Key{Secret: rand.Text()}
	go readSocket(socket, meter, func(datagram []byte, from net.Addr) { p.receiveAsClient(datagram, from, cookieKey) })
	c := &Conn{pipe: p, key: key}
	if err := c.handshake(ctx); err != nil {
		c.Close()
		if refusal, isAlert := errors.AsType[peerAlert](err); isAlert {
			return nil, causeOf(refusal)
		}
		if p.failed.Load() && !p.sent.Load() {
			return nil, ErrUnsent
		}
		return nil, err
	}
	return c, nil
}

// receiveAsClient takes what is genuine from any address, but follows the server only to one that is proven.
func (p *pipe) receiveAsClient(datagram []byte, from net.Addr, cookieKey Key) {
	cookie, datagram := cutCookie(datagram)
	id := p.peerID.Load()
	switch {
	case cookie != nil && len(datagram) == 0:
		p.cookie.Store(&cookie)
	case proves(cookie, cookieKey, from):
		p.deliver(datagram, from)
	default:
		if id != nil && len(datagram) >= Overhead && endpointOf(from) != endpointOf(p.remote()) {
			size, _ := p.socket.WriteTo(append(cookieFor(cookieKey, from), id[:]...), from) // The next gets another.
			p.meter.Up.Add(int64(size))
		}
		p.deliver(unwrapAlert(datagram), nil)
	}
}

// peerAlert is how DTLS tells of the other side's refusal.
type peerAlert interface {
	error
	IsFatalOrCloseNotify() bool
	Marshal() ([]byte, error)
}

func causeOf(refusal peerAlert) error {
	var told alert.Alert
	raw, _ := refusal.Marshal()                                                       // It cannot fail.
	if told.Unmarshal(raw) == nil && told.Description == alert.InsufficientSecurity { // No suite is in common.
		return ErrOtherBuild
	}
	return ErrRefused
}
