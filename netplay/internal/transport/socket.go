package transport

import (
	"errors"
	"net"
	"net/netip"
)

// Open returns a socket on HOST:PORT. Written to an address that it read from, it answers from the local
// address to which that datagram came: a guest's firewall or router would drop an answer from any other.
func Open(address string) (net.PacketConn, error) {
	resolved, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	socket, err := openUDP(resolved)
	if err != nil {
		return nil, err
	}
	if !addressOf(socket.LocalAddr()).Addr().IsUnspecified() || !askForDestinations(socket) {
		return socket, nil
	}
	return &multihomed{UDPConn: socket}, nil
}

// openUDP makes the socket's buffer as large as the system allows, for a level's bursts.
func openUDP(address *net.UDPAddr) (*net.UDPConn, error) {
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
}

// route is a remote address, and the local one that it wrote to.
type route struct {
	*net.UDPAddr
	local netip.Addr
}

func (m *multihomed) ReadFrom(buffer []byte) (int, net.Addr, error) {
	size, controlSize, _, from, err := m.ReadMsgUDP(buffer, m.control[:])
	if err != nil {
		return 0, nil, err
	}
	return size, route{from, destinationIn(m.control[:controlSize]).Unmap()}, nil
}

func (m *multihomed) WriteTo(datagram []byte, to net.Addr) (int, error) {
	if r, ok := to.(route); ok && r.local.IsValid() {
		if size, _, err := m.WriteMsgUDP(datagram, sourceControl(r.local), r.UDPAddr); err == nil {
			return size, nil
		}
		// The machine may have lost that address since, and another is better than none.
	}
	return m.WriteToUDPAddrPort(datagram, addressOf(to))
}

// addressOf takes any address that has the method AddrPort, as a [net.UDPAddr] does.
func addressOf(address net.Addr) netip.AddrPort {
	return plain(address.(interface{ AddrPort() netip.AddrPort }).AddrPort())
}

func plain(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

// readSocket hands over each datagram that is not oversized, until the socket is closed.
func readSocket(socket net.PacketConn, meter *Meter, receive func(datagram []byte, from net.Addr)) {
	buffer := make([]byte, MaxDatagram+1)
	for {
		switch size, from, err := socket.ReadFrom(buffer); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil || size > MaxDatagram:
			meter.Dropped.Add(1)
		default:
			receive(buffer[:size], from)
		}
	}
}
