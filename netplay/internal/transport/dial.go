package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"

	"github.com/pion/dtls/v3"
)

// The ways in which a dial fails that no second try would mend.
var (
	ErrRefused = errors.New("the server knows no such key")
	ErrNoHost  = errors.New("no machine has this name")
)

// ErrOffline is how a dial fails without having left this machine. The next may try another family of addresses.
var ErrOffline = errors.New("check this machine's network")

// Dial connects to a room from a new socket. Where a name has several addresses, each attempt tries the next.
func Dial(ctx context.Context, address string, attempt int, key Key, meter *Meter) (*Conn, error) {
	remote, err := resolve(ctx, address, attempt)
	if err != nil {
		return nil, err
	}
	from := &net.UDPAddr{}
	if remote.Addr().IsLoopback() {
		from.IP = net.IPv6loopback
		if remote.Addr().Is4() {
			from.IP = net.IPv4(127, 0, 0, 1)
		}
	}
	socket, err := openUDP(from)
	if err != nil {
		return nil, fmt.Errorf("no socket can be opened (%w): %w", err, ErrOffline)
	}
	p := newPipe(socket, net.UDPAddrFromAddrPort(remote), meter, 4<<20, func() { _ = socket.Close() })
	// A server with several addresses may answer from another. DTLS knows it by its key.
	go readSocket(socket, meter, func(datagram []byte, _ net.Addr) {
		if cookie, _ := cutCookie(datagram); cookie != nil {
			p.cookie.Store(&cookie)
		} else {
			p.deliver(datagram)
		}
	})

	secure, err := dtls.ClientWithOptions(p, p.remote, withShared[dtls.ClientOption](meter,
		dtls.WithPSK(func([]byte) ([]byte, error) { return key.Derive("key"), nil }),
		dtls.WithPSKIdentityHint(key.identity()))...)
	if err != nil {
		return nil, cmp.Or(err, p.Close())
	}
	c := &Conn{Local: addressOf(socket.LocalAddr()), Remote: remote, Key: key, secure: secure, pipe: p}
	if err := c.shakeHands(ctx); err != nil {
		c.Close()
		if _, isAlert := errors.AsType[alert](err); isAlert {
			return nil, ErrRefused
		}
		if p.failed.Load() && !p.sent.Load() {
			return nil, fmt.Errorf("there is no route to %s: %w", remote.Addr(), ErrOffline)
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

func resolve(ctx context.Context, address string, attempt int) (netip.AddrPort, error) {
	if literal, err := netip.ParseAddrPort(address); err == nil {
		return plain(literal), nil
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
	// IPv4 comes first, as most routers forward only that.
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return a.Unmap().BitLen() - b.Unmap().BitLen() })
	return plain(netip.AddrPortFrom(found[attempt%len(found)], uint16(port))), nil
}
