// Package udp opens the real sockets that the transport is handed, and finds addresses by name. It imports transport.
package udp

import (
	"net"
	"net/netip"

	"tumbledown/netplay/internal/transport"
)

// Listen returns a socket on HOST:PORT. Written to an address that it read from, it answers from the local
// address to which that datagram came: a guest's firewall or router would drop an answer from any other.
func Listen(address string) (net.PacketConn, error) {
	resolved, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	socket, err := open(resolved)
	if err != nil {
		return nil, err
	}
	if !transport.AddrPort(socket.LocalAddr()).Addr().IsUnspecified() || !askForDestinations(socket) {
		return socket, nil
	}
	return &multihomed{UDPConn: socket}, nil
}

// open makes the socket's buffer as large as the system allows, for a level's bursts.
func open(address *net.UDPAddr) (*net.UDPConn, error) {
	socket, err := net.ListenUDP("udp", address)
	if err == nil {
		_ = socket.SetReadBuffer(4 << 20) // The default will do.
	}
	return socket, err
}

// multihomed is a socket on all of the machine's addresses. One goroutine reads it.
type multihomed struct {
	*net.UDPConn
	control [128]byte
	// Nearly all datagrams come to the same address as the last, so that one's control messages are kept.
	destination string
	source      []byte
}

// route is a remote address, and the control message that answers from the local one that it wrote to.
type route struct {
	remote netip.AddrPort
	source []byte
}

func (r *route) Network() string          { return "udp" }
func (r *route) String() string           { return r.remote.String() }
func (r *route) AddrPort() netip.AddrPort { return r.remote }

func (m *multihomed) ReadFrom(buffer []byte) (int, net.Addr, error) {
	size, controlSize, _, from, err := m.ReadMsgUDPAddrPort(buffer, m.control[:])
	if err != nil {
		return 0, nil, err
	}
	if control := m.control[:controlSize]; string(control) != m.destination {
		m.destination = string(control)
		m.source = nil
		if local := destinationIn(control).Unmap(); local.IsValid() {
			m.source = sourceControl(local)
		}
	}
	return size, &route{unmap(from), m.source}, nil
}

func (m *multihomed) WriteTo(datagram []byte, to net.Addr) (int, error) {
	if r, ok := to.(*route); ok && r.source != nil {
		if size, _, err := m.WriteMsgUDPAddrPort(datagram, r.source, r.remote); err == nil {
			return size, nil
		}
		// The machine may have lost that address since, and another is better than none.
	}
	return m.WriteToUDPAddrPort(datagram, transport.AddrPort(to))
}

func unmap(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}
