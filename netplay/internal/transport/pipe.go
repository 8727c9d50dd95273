package transport

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
	"github.com/pion/transport/v5/packetio"
)

// pipe is the part of a socket that goes to one address, as DTLS wants it.
type pipe struct {
	socket  *net.UDPConn
	remote  netip.AddrPort
	meter   *Meter
	inbox   *packetio.Buffer
	release func()
}

func newPipe(socket *net.UDPConn, remote netip.AddrPort, meter *Meter, inboxBytes int, release func()) *pipe {
	p := &pipe{socket, remote, meter, packetio.NewBuffer(), sync.OnceFunc(release)}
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
	return size, net.UDPAddrFromAddrPort(p.remote), err
}

// WriteTo never fails: a network that is down now may be up for the next datagram.
func (p *pipe) WriteTo(datagram []byte, _ net.Addr) (int, error) {
	p.meter.Up.Add(int64(len(datagram)))
	p.meter.pass(datagram, func(datagram []byte) { _, _ = p.socket.WriteToUDPAddrPort(datagram, p.remote) })
	return len(datagram), nil
}

func (p *pipe) Close() error {
	p.release()
	return p.inbox.Close()
}

func (p *pipe) LocalAddr() net.Addr               { return p.socket.LocalAddr() }
func (p *pipe) SetDeadline(t time.Time) error     { return p.inbox.SetReadDeadline(t) }
func (p *pipe) SetReadDeadline(t time.Time) error { return p.inbox.SetReadDeadline(t) }
func (p *pipe) SetWriteDeadline(time.Time) error  { return nil }

// openSocket listens on an address. Its buffer is as large as the system allows, for a level's bursts.
func openSocket(address *net.UDPAddr) (*net.UDPConn, netip.AddrPort, error) {
	socket, err := net.ListenUDP("udp", address)
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	_ = socket.SetReadBuffer(4 << 20) // The default will do.
	return socket, plain(socket.LocalAddr().(*net.UDPAddr).AddrPort()), nil
}

// readSocket hands over each datagram that is not oversized, until the socket is closed.
func readSocket(socket *net.UDPConn, meter *Meter, receive func(datagram []byte, from netip.AddrPort)) {
	buffer := make([]byte, MaxDatagram+1)
	for {
		switch size, from, err := socket.ReadFromUDPAddrPort(buffer); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil || size > MaxDatagram:
			meter.Dropped.Add(1)
		default:
			receive(buffer[:size], plain(from))
		}
	}
}
