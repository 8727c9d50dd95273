package netplay

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"syscall"

	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
)

// listener takes guests on a socket, whether they come straight to it or from a relay.
type listener struct {
	*transport.Listener
	advertised   Invite        // only the addresses and the relay
	registration *registration // or nil
	socket       *switchable
	options      listenOptions
}

type listenOptions struct {
	advertise Advertiser
	relay     string // or ""
	standby   bool   // it is a successor's
	keys      func() []transport.Key
	accept    func(*transport.Conn)
	meter     *transport.Meter
	log       *slog.Logger
}

func listen(address string, o listenOptions) (l *listener, err error) {
	if o.relay != "" {
		if o.relay, err = CheckRelay(o.relay); err != nil {
			return nil, fmt.Errorf("the relay's address: %w", err)
		}
	}
	socket, err := openPort(address)
	if err != nil {
		return nil, err
	}
	l = &listener{socket: newSwitchable(socket), options: o}
	if l.advertised, err = o.advertise.addresses(transport.AddrPort(socket.LocalAddr())); err != nil {
		_ = socket.Close() // Nothing was written.
		return nil, fmt.Errorf("an invite cannot carry that address: %w", err)
	}
	if o.relay != "" {
		l.useRelay(o.relay)
	}
	l.Listener = transport.Listen(l.socket, o.keys, o.meter, o.accept)
	return l, nil
}

// useRelay registers at a relay, in place of any other.
func (l *listener) useRelay(address string) {
	l.advertised.Relay = address
	l.socket.switchTo(func(socket net.PacketConn) net.PacketConn {
		l.registration = register(socket, address, l.options)
		return l.registration
	})
}

// invite returns a room's invite with the ways to this listener.
func (l *listener) invite(room Invite) Invite {
	room.Relay = l.advertised.Relay
	return room.at(l.advertised)
}

// punch sends a byte to an address, so that this machine's router lets in what comes from there.
func (l *listener) punch(address string) {
	if to, err := netip.ParseAddrPort(address); err == nil && to.Addr().IsGlobalUnicast() {
		_, _ = l.socket.WriteTo([]byte{0}, net.UDPAddrFromAddrPort(to)) // It need get no further than the router.
	}
}

// resign leaves all who come from now on to the next host.
func (l *listener) resign() {
	l.Shut()
	l.registration.resign()
}

func openPort(address string) (net.PacketConn, error) {
	socket, err := udp.Listen(address)
	const inUseOnWindows = syscall.Errno(10048) // WSAEADDRINUSE
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		err = errors.New("another program has that port")
	} else if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	return socket, nil
}
