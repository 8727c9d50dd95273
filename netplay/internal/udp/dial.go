package udp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"

	"tumbledown/netplay/internal/transport"
)

var (
	// ErrNoHost is how a dial fails that no second try would mend.
	ErrNoHost = errors.New("no machine has this name")
	// ErrOffline is how a dial fails without having left this machine. The next may try another family of addresses.
	ErrOffline = errors.New("check this machine's network")
)

// Dial connects to a room from a new socket. Where a name has several addresses, each attempt tries the next.
func Dial(
	ctx context.Context, address string, attempt int, key transport.Key, meter *transport.Meter,
) (*transport.Conn, error) {
	socket, remote, err := OpenFor(ctx, address, attempt)
	if err != nil {
		return nil, err
	}
	conn, err := transport.Dial(ctx, socket, net.UDPAddrFromAddrPort(remote), key, meter)
	if errors.Is(err, transport.ErrUnsent) {
		err = fmt.Errorf("there is no route to %s: %w", remote.Addr(), ErrOffline)
	}
	return conn, err
}

// DialFrom connects to a room from a port that is free again.
func DialFrom(
	ctx context.Context, local netip.AddrPort, address string, key transport.Key, meter *transport.Meter,
) (*transport.Conn, error) {
	remote, err := Resolve(ctx, address, 0)
	if err != nil {
		return nil, err
	}
	socket, err := open(net.UDPAddrFromAddrPort(local))
	if err != nil {
		return nil, fmt.Errorf("no socket can be opened (%w): %w", err, ErrOffline)
	}
	return transport.Dial(ctx, socket, net.UDPAddrFromAddrPort(remote), key, meter)
}

// OpenFor resolves an address, and returns a new socket from which to send there.
func OpenFor(ctx context.Context, address string, attempt int) (net.PacketConn, netip.AddrPort, error) {
	remote, err := Resolve(ctx, address, attempt)
	if err != nil {
		return nil, remote, err
	}
	from := &net.UDPAddr{}
	if remote.Addr().IsLoopback() {
		from.IP = net.IPv6loopback
		if remote.Addr().Is4() {
			from.IP = net.IPv4(127, 0, 0, 1)
		}
	}
	socket, err := open(from)
	if err != nil {
		return nil, remote, fmt.Errorf("no socket can be opened (%w): %w", err, ErrOffline)
	}
	return socket, remote, nil
}

// IsMachine reports whether an address is that of one machine, and not of a group or of all.
func IsMachine(address netip.Addr) bool {
	address = address.Unmap()
	return address.IsGlobalUnicast() || address.IsLoopback() || address.IsLinkLocalUnicast()
}

// Resolve looks HOST:PORT up. Where a name has several addresses, each attempt gives the next.
func Resolve(ctx context.Context, address string, attempt int) (netip.AddrPort, error) {
	if literal, err := netip.ParseAddrPort(address); err == nil {
		return unmap(literal), nil
	}
	host, portText, splitErr := net.SplitHostPort(address)
	port, err := strconv.ParseUint(portText, 10, 16)
	if err = cmp.Or(splitErr, err); err != nil {
		return netip.AddrPort{}, fmt.Errorf("%q: %w", address, ErrNoHost)
	}
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if failure, ok := errors.AsType[*net.DNSError](err); ok && failure.IsNotFound {
		err = fmt.Errorf("%q: %w", host, ErrNoHost)
	} else if err != nil {
		err = fmt.Errorf("the name %q cannot be looked up: %w", host, ErrOffline)
	}
	if err != nil {
		return netip.AddrPort{}, err
	}
	found = slices.DeleteFunc(found, func(ip netip.Addr) bool { return !IsMachine(ip) })
	if len(found) == 0 {
		return netip.AddrPort{}, fmt.Errorf("%q: %w", host, ErrNoHost)
	}
	// IPv4 comes first, as most routers forward only that.
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return a.Unmap().BitLen() - b.Unmap().BitLen() })
	return unmap(netip.AddrPortFrom(found[attempt%len(found)], uint16(port))), nil
}
