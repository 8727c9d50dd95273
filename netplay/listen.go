package netplay

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"syscall"

	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
)

// listener takes guests on a socket, whether they come straight to it or from a relay.
type listener struct {
	*transport.Listener
	advertised   Invite        // only the addresses and the relay
	registration *registration // or nil
}

type listenOptions struct {
	advertise Advertiser
	relay     string // or ""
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
	l = &listener{}
	if l.advertised, err = o.advertise.addresses(transport.AddrPort(socket.LocalAddr())); err != nil {
		_ = socket.Close() // Nothing was written.
		return nil, fmt.Errorf("an invite cannot carry that address: %w", err)
	}
	if o.relay != "" {
		l.advertised.Relay = o.relay
		l.registration = register(socket, o.relay, o.keys, o.log)
		socket = l.registration
	}
	l.Listener = transport.Listen(socket, o.keys, o.meter, o.accept)
	return l, nil
}

// invite returns a room's invite with the ways to this listener.
func (l *listener) invite(room Invite) Invite {
	room.Relay = l.advertised.Relay
	return room.at(l.advertised)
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
