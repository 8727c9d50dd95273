package netplay

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"tumbledown/netplay/internal/transport"
)

// DefaultPort is the UDP port on which a game is hosted unless another is chosen.
const DefaultPort = 47800

// Invite is all that it takes to join a room. It works with any address that leads to the room's socket.
type Invite struct {
	Address      string // HOST:PORT
	Room, Secret string
}

// String returns the invite as people pass it on: tumbledown://HOST:PORT/ROOM#SECRET.
func (i Invite) String() string { return "tumbledown://" + i.Address + "/" + i.Room + "#" + i.Secret }

func (i Invite) key() transport.Key { return transport.Key{Room: i.Room, Secret: i.Secret} }

// UnmarshalText is [ParseInvite].
func (i *Invite) UnmarshalText(text []byte) (err error) {
	*i, err = ParseInvite(string(text))
	return err
}

var hostPattern = regexp.MustCompile(`^[\w.-]+$`)

// CheckAddress returns HOST:PORT for an address that friends could reach. The port may be left out.
func CheckAddress(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = strings.Trim(address, "[]"), strconv.Itoa(DefaultPort)
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return "", fmt.Errorf("%q needs a port from 1 to 65535", address)
	}
	if ip, err := netip.ParseAddr(host); ip.IsUnspecified() || err != nil && !hostPattern.MatchString(host) {
		return "", fmt.Errorf("%q names no machine", address)
	}
	return net.JoinHostPort(host, port), nil
}

// Advertiser returns the address that an invite is to carry for a socket: HOST:PORT, where HOST may be a name.
// If it is nil, that is the socket's own address, or for one that listens on every interface, loopback.
type Advertiser func(listening netip.AddrPort) string

func (a Advertiser) address(listening netip.AddrPort) (string, error) {
	switch {
	case a != nil:
		return CheckAddress(a(listening))
	case listening.Addr().IsUnspecified():
		return net.JoinHostPort("127.0.0.1", strconv.Itoa(int(listening.Port()))), nil
	}
	return listening.String(), nil
}
