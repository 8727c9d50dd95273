package transport

import (
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
	"github.com/pion/transport/v5/packetio"
)

// pipe is the part of a socket that goes to one address, as DTLS wants it.
type pipe struct {
	socket  net.PacketConn
	remote  net.Addr
	meter   *Meter
	inbox   *packetio.Buffer
	release func()

	cookie atomic.Pointer[[]byte] // that a listener has asked for
	sent   atomic.Bool            // the system has taken a datagram
	failed atomic.Bool            // it has refused one
}

func newPipe(socket net.PacketConn, remote net.Addr, meter *Meter, inboxBytes int, release func()) *pipe {
	p := &pipe{socket: socket, remote: remote, meter: meter}
	p.inbox = packetio.NewBuffer()
	p.release = sync.OnceFunc(release)
	p.inbox.SetLimitSize(inboxBytes)
	return p
}

func (p *pipe) deliver(datagram []byte) {
	p.meter.pass(datagram, func(datagram []byte) {
		p.meter.Down.Add(int64(len(datagram)))
		if _, err := recordlayer.UnpackDatagram(datagram); err != nil { // DTLS would drop it without a word.
			p.meter.Dropped.Add(1)
		} else if _, err := p.inbox.Write(datagram, nil); errors.Is(err, packetio.ErrFull) {
			p.meter.Dropped.Add(1)
		}
	})
}

func (p *pipe) ReadFrom(buffer []byte) (int, net.Addr, error) {
	size, _, err := p.inbox.Read(buffer, nil)
	return size, p.remote, err
}

// WriteTo never fails: a network that is down now may be up for the next datagram.
func (p *pipe) WriteTo(datagram []byte, _ net.Addr) (int, error) {
	size := len(datagram)
	if cookie := p.cookie.Load(); cookie != nil && isClientHello(datagram) {
		datagram = slices.Concat(*cookie, datagram)
	}
	p.meter.Up.Add(int64(len(datagram)))
	p.meter.pass(datagram, func(datagram []byte) {
		if _, err := p.socket.WriteTo(datagram, p.remote); err != nil {
			p.failed.Store(true)
		} else {
			p.sent.Store(true)
		}
	})
	return size, nil
}

func (p *pipe) Close() error {
	p.release()
	return p.inbox.Close()
}

func (p *pipe) LocalAddr() net.Addr               { return p.socket.LocalAddr() }
func (p *pipe) SetDeadline(t time.Time) error     { return p.inbox.SetReadDeadline(t) }
func (p *pipe) SetReadDeadline(t time.Time) error { return p.inbox.SetReadDeadline(t) }
func (p *pipe) SetWriteDeadline(time.Time) error  { return nil }
