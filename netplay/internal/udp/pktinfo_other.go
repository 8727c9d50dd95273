//go:build !windows

package udp

import (
	"net"
	"net/netip"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// askForDestinations has each datagram come with the address that it was sent to, and reports whether it will.
func askForDestinations(socket *net.UDPConn) bool {
	// An IPv6 socket tells of IPv4 datagrams too.
	return ipv6.NewPacketConn(socket).SetControlMessage(ipv6.FlagDst, true) == nil ||
		ipv4.NewPacketConn(socket).SetControlMessage(ipv4.FlagDst, true) == nil
}

func destinationIn(control []byte) (address netip.Addr) {
	var six ipv6.ControlMessage
	var four ipv4.ControlMessage
	if six.Parse(control) == nil && six.Dst != nil {
		address, _ = netip.AddrFromSlice(six.Dst)
	} else if four.Parse(control) == nil {
		address, _ = netip.AddrFromSlice(four.Dst)
	}
	return address
}

func sourceControl(source netip.Addr) []byte {
	if source.Is4() {
		return (&ipv4.ControlMessage{Src: source.AsSlice()}).Marshal()
	}
	return (&ipv6.ControlMessage{Src: source.AsSlice()}).Marshal()
}
