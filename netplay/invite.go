package netplay

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
)

// The UDP ports of a game and of a relay, unless others are chosen.
const (
	DefaultPort      = 47800
	DefaultRelayPort = 47801
)

// MaxOthers is how many further addresses an invite may have. It bounds where a stranger's invite has a guest send.
const MaxOthers = 4

// Invite is all that it takes to join a room. It works with any address that leads to the room's socket.
type Invite struct {
	Address      string // HOST:PORT
	Room, Secret string
	// Others are further addresses of that socket, and then zeros. A guest tries them all side by side.
	Others [MaxOthers]netip.AddrPort
	Relay  string // HOST:PORT, or ""
}

// Addresses returns Address, and then the others.
func (i Invite) Addresses() []string {
	all := []string{i.Address}
	for _, other := range i.Others {
		if other.IsValid() {
			all = append(all, other.String())
		}
	}
	return all
}

// Add adds an address, unless the invite has it already.
func (i *Invite) Add(address string) error {
	other, err := netip.ParseAddrPort(address)
	if err != nil {
		return fmt.Errorf("%q is no IP address with a port", address)
	}
	if _, err := CheckAddress(address); err != nil || slices.Contains(i.Addresses(), other.String()) {
		return err
	}
	free := slices.Index(i.Others[:], netip.AddrPort{})
	if free < 0 {
		return fmt.Errorf("an invite has at most %d addresses", 1+MaxOthers)
	}
	i.Others[free] = other
	return nil
}

// at returns the invite with another's addresses in place of its own. The relay stays.
func (i Invite) at(other Invite) Invite {
	i.Address = other.Address
	i.Others = other.Others
	return i
}

// String returns the invite as people pass it on: tumbledown://HOST:PORT/ROOM?also=IP:PORT,relay=HOST:PORT#SECRET,
// where the query may be missing. It has commas, as a shell would cut it at an ampersand, and JSON escape that.
func (i Invite) String() string {
	var ways []string
	for _, other := range i.Addresses()[1:] {
		ways = append(ways, "also="+other)
	}
	if i.Relay != "" {
		ways = append(ways, "relay="+i.Relay)
	}
	path := strings.TrimSuffix(i.Room+"?"+strings.Join(ways, ","), "?")
	return "tumbledown://" + i.Address + "/" + path + "#" + i.Secret
}

func (i Invite) key() transport.Key { return transport.Key{Room: i.Room, Secret: i.Secret} }

// UnmarshalText is [ParseInvite].
func (i *Invite) UnmarshalText(text []byte) (err error) {
	*i, err = ParseInvite(string(text))
	return err
}

var hostPattern = regexp.MustCompile(`^[\w.-]+$`)

// CheckAddress returns HOST:PORT for an address that friends could reach. The port may be left out.
func CheckAddress(address string) (string, error) { return checkAddress(address, DefaultPort) }

// CheckRelay is [CheckAddress] for a relay.
func CheckRelay(address string) (string, error) { return checkAddress(address, DefaultRelayPort) }

func checkAddress(address string, usualPort int) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = strings.Trim(address, "[]"), strconv.Itoa(usualPort)
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return "", fmt.Errorf("%q needs a port from 1 to 65535", address)
	}
	ip, err := netip.ParseAddr(host)
	if err == nil && !udp.IsMachine(ip) || err != nil && !hostPattern.MatchString(host) {
		return "", fmt.Errorf("%q names no machine", address)
	}
	return net.JoinHostPort(host, port), nil
}

// Advertiser returns the address that an invite is to carry for a socket: HOST:PORT, where HOST may be a name.
// Up to [MaxOthers] of the form IP:PORT may follow, each after a comma.
// If it is nil, that is the socket's own address, or for one that listens on every interface, loopback.
// A session that hosts calls it again every two seconds, on a goroutine of its own.
type Advertiser func(listening netip.AddrPort) string

// addresses returns an invite that has only those.
func (a Advertiser) addresses(listening netip.AddrPort) (invite Invite, err error) {
	all := []string{listening.String()}
	if a != nil {
		all = strings.Split(a(listening), ",")
	} else if listening.Addr().IsUnspecified() {
		all[0] = net.JoinHostPort("127.0.0.1", strconv.Itoa(int(listening.Port())))
	}
	invite.Address, err = CheckAddress(all[0])
	for _, other := range all[1:] {
		err = cmp.Or(err, invite.Add(other))
	}
	return invite, err
}
