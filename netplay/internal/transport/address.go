package transport

import (
	"net"
	"net/netip"
)

// AddrPort returns the IP address and port of an address that has them, as a [net.UDPAddr] does, or else zero.
func AddrPort(address net.Addr) netip.AddrPort {
	ip, isIP := address.(interface{ AddrPort() netip.AddrPort })
	if !isIP {
		return netip.AddrPort{}
	}
	both := ip.AddrPort()
	return netip.AddrPortFrom(both.Addr().Unmap(), both.Port())
}

// endpoint is any [net.Addr] as a value that can be compared.
type endpoint struct {
	ip   netip.AddrPort
	name string // if it is no IP address
}

func endpointOf(address net.Addr) endpoint {
	if ip := AddrPort(address); ip.IsValid() {
		return endpoint{ip: ip}
	}
	return endpoint{name: address.String()}
}

// machine returns what all of one machine's endpoints have in common. In IPv6 it can use any address of a /64.
func (e endpoint) machine() endpoint {
	if !e.ip.IsValid() {
		return e
	}
	network := netip.PrefixFrom(e.ip.Addr(), min(e.ip.Addr().BitLen(), 64)).Masked()
	return endpoint{ip: netip.AddrPortFrom(network.Addr(), 0)}
}
