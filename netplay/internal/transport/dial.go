package transport

import (
	"cmp"
	"context"
	"errors"
	"net"

	"github.com/pion/dtls/v3"
)

// The ways in which a dial fails, but for its context's end.
var (
	ErrRefused = errors.New("the server knows no such key")
	ErrUnsent  = errors.New("the socket took no datagram")
)

// Dial connects to a listener. It owns the socket from then on, and closes it when it fails or the connection ends.
func Dial(ctx context.Context, socket net.PacketConn, remote net.Addr, key Key, meter *Meter) (*Conn, error) {
	const inboxBytes = 4 << 20 // for a level's bursts
	p := newPipe(socket, meter, inboxBytes, func() { _ = socket.Close() })
	secure, err := dtls.ClientWithOptions(p, remote, withShared[dtls.ClientOption](meter,
		dtls.WithConnectionIDGenerator(dtls.OnlySendCIDGenerator()),
		dtls.WithPSK(func([]byte) ([]byte, error) { return key.Derive("key"), nil }),
		dtls.WithPSKIdentityHint(key.identity()))...)
	if err != nil {
		return nil, cmp.Or(err, p.Close())
	}
	p.secure = secure
	// A server with several addresses may answer from another. DTLS knows it by its key.
	go readSocket(socket, meter, func(datagram []byte, _ net.Addr) {
		if cookie, _ := cutCookie(datagram); cookie != nil {
			p.cookie.Store(&cookie)
		} else {
			p.deliver(datagram, nil)
		}
	})
	c := &Conn{pipe: p, key: key}
	if err := c.handshake(ctx); err != nil {
		c.Close()
		if _, isAlert := errors.AsType[alert](err); isAlert {
			return nil, ErrRefused
		}
		if p.failed.Load() && !p.sent.Load() {
			return nil, ErrUnsent
		}
		return nil, err
	}
	return c, nil
}

// alert is how DTLS tells of the other side's refusal.
type alert interface {
	error
	IsFatalOrCloseNotify() bool
}
