package transport

import (
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/transport/v5/packetio"
)

// pipe is one connection's share of a socket, as the [net.PacketConn] that DTLS runs over.
type pipe struct {
	socket  net.PacketConn
	secure  *dtls.Conn
	meter   *Meter
	inbox   *packetio.Buffer
	sealed  chan arrival // which go past DTLS
	release func()

	cookie atomic.Pointer[[]byte]       // that the other end waits to see again
	peerID atomic.Pointer[connectionID] // that the other end knows the connection by
	moved  atomic.Pointer[net.Addr]     // where sealed packets have led it
	sent   atomic.Bool                  // the socket has taken a datagram
	failed atomic.Bool                  // it has refused one
}

func newPipe(socket net.PacketConn, meter *Meter, inboxBytes int, release func()) *pipe {
	p := &pipe{socket: socket, meter: meter, inbox: packetio.NewBuffer(), release: sync.OnceFunc(release)}
	p.inbox.SetLimitSize(inboxBytes)
	p.sealed = make(chan arrival, inboxBytes/MaxDatagram)
	return p
}

// arrival is a datagram, and the proven address that it came from, if that is to be the other end's.
type arrival struct {
	datagram   []byte
	newAddress net.Addr
}

func (p *pipe) remote() net.Addr {
	if address := p.moved.Load(); address != nil {
		return *address
	}
	return p.secure.RemoteAddr()
}

// movedTo is the key of a datagram's attribute.
type movedTo struct{}

// deliver queues a datagram. If it turns out genuine and the newest so far, the connection moves to
// a new address, if one is given.
func (p *pipe) deliver(datagram []byte, newAddress net.Addr) {
	var attributes packetio.Attributes
	if newAddress != nil {
		attributes.Set(movedTo{}, newAddress)
	}
	p.meter.pass(datagram, func(datagram []byte) {
		p.meter.Down.Add(int64(len(datagram)))
		if isSealed(datagram) {
			select {
			case p.sealed <- arrival{slices.Clone(datagram), newAddress}:
			default:
				p.meter.Dropped.Add(1)
			}
		} else if _, err := records(datagram); err != nil { // DTLS would drop it without a word.
			p.meter.Dropped.Add(1)
		} else if _, err := p.inbox.Write(datagram, attributes); errors.Is(err, packetio.ErrFull) {
			p.meter.Dropped.Add(1)
		}
	})
}

// ReadFrom hides where a datagram really came from, as pion/dtls would follow it there with no check.
func (p *pipe) ReadFrom(buffer []byte) (int, net.Addr, error) {
	size, attributes, err := p.inbox.Read(buffer, nil)
	if address, moved := attributes.Get(movedTo{}).(net.Addr); moved {
		return size, address, err
	}
	return size, p.secure.RemoteAddr(), err
}

// WriteTo never fails: a network that is down now may be up for the next datagram.
func (p *pipe) WriteTo(datagram []byte, to net.Addr) (int, error) {
	if address := p.moved.Load(); address != nil {
		to = *address
	}
	size := len(datagram)
	if p.peerID.Load() == nil {
		if id, found := connectionIDOf(datagram); found {
			p.peerID.Store(&id)
		}
	}
	if size+cookieSize <= MaxDatagram {
		if cookie := p.cookie.Swap(nil); cookie != nil {
			datagram = slices.Concat(*cookie, datagram)
		}
	}
	p.meter.Up.Add(int64(len(datagram)))
	p.meter.pass(datagram, func(datagram []byte) {
		if _, err := p.socket.WriteTo(datagram, to); err != nil {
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
