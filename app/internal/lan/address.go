// Package lan helps friends to find a host: it picks the address for an invite, and announces and finds games on the
// local network. It knows nothing of the game.
package lan

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Scope is from how far an address can be reached.
type Scope uint8

// The scopes, nearest first.
const (
	ThisMachine Scope = iota
	LocalNetwork
	Internet
)

// carrierGrade is where providers put customers who share one public address (RFC 6598).
var carrierGrade = netip.MustParsePrefix("100.64.0.0/10")

// ScopeOf returns from how far an address can be reached.
func ScopeOf(address netip.Addr) Scope {
	address = address.Unmap()
	switch {
	case address.IsLoopback() || address.IsUnspecified():
		return ThisMachine
	case !address.IsGlobalUnicast() || address.IsPrivate() || carrierGrade.Contains(address):
		return LocalNetwork
	}
	return Internet
}

// Advertise returns the addresses that an invite should carry for a socket, with commas between them. For one that
// listens on every interface, those are this machine's on the way to the internet, in IPv4 and IPv6, and one of
// another network, such as a VPN.
func Advertise(listen netip.AddrPort) string {
	if !listen.Addr().IsUnspecified() {
		return listen.String()
	}
	const most = 3 // An invite has room for the router's too, and should stay short.
	own := []netip.Addr{ownAddress()}
	if six := ownIPv6(); six.IsValid() && listen.Addr().Is6() {
		own = append(slices.DeleteFunc(own, netip.Addr.IsLoopback), six)
	}
	for _, a := range attachments() {
		if !slices.Contains(own, a.address) && a.address.IsGlobalUnicast() {
			own = append(own, a.address)
		}
	}
	var all []string
	for _, address := range own[:min(len(own), most)] {
		all = append(all, netip.AddrPortFrom(address, listen.Port()).String())
	}
	return strings.Join(all, ",")
}

// sourceFor returns the address from which the system would send to another, or zero.
// That only looks up a route: nothing is sent.
func sourceFor(remote string) netip.Addr {
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(remote)))
	if err != nil {
		return netip.Addr{}
	}
	defer socket.Close()
	return addressOf(socket.LocalAddr().(*net.UDPAddr).IP)
}

// These stand for the internet. They are kept for examples (RFC 5737 and 3849), so no machine has them.
const farIPv4, farIPv6 = "203.0.113.254:9", "[2001:db8:ffff::1]:9"

// ownIPv6 returns this machine's public address, or zero. That is a temporary one, if it has any.
func ownIPv6() netip.Addr {
	if address := sourceFor(farIPv6); ScopeOf(address) == Internet {
		return address
	}
	return netip.Addr{}
}

func ownAddress() netip.Addr {
	if address := sourceFor(farIPv4); address.IsValid() {
		return address
	}
	if all := attachments(); len(all) > 0 { // A network with no router, such as a cable between two machines.
		return all[0].address
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1})
}

// ErrNoNetwork is why a machine that has only loopback can neither announce a game nor ask a router.
var ErrNoNetwork = errors.New("this machine is not on a network")

// attachment is one of this machine's IPv4 addresses on a network that it is connected to.
type attachment struct {
	device  net.Interface
	address netip.Addr
}

func attachments() (all []attachment) {
	devices, _ := net.Interfaces() // What cannot be listed cannot be used.
	for _, device := range devices {
		addresses, _ := device.Addrs()
		for _, one := range addresses {
			network, ok := one.(*net.IPNet)
			if ok && network.IP.To4() != nil && !network.IP.IsLoopback() && device.Flags&net.FlagRunning != 0 {
				all = append(all, attachment{device, addressOf(network.IP)})
			}
		}
	}
	return all
}

// Connected reports whether this machine is on any network.
func Connected() bool { return len(attachments()) > 0 }

func addressOf(ip net.IP) netip.Addr {
	address, _ := netip.AddrFromSlice(ip)
	return address.Unmap()
}
