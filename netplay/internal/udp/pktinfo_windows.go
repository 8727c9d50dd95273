package udp

import (
	"net"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/windows"
)

// packetInfo is a control message that holds an in_pktinfo or an in6_pktinfo: an address, and an interface's index.
// Package x/net has none for Windows. An IPv6 socket uses the first kind for its IPv4 datagrams.
type packetInfo struct {
	windows.WSACMSGHDR
	data [unsafe.Sizeof(windows.IN6_PKTINFO{})]byte
}

func (p *packetInfo) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p))
}

// askForDestinations has each datagram come with the address that it was sent to, and reports whether it will.
func askForDestinations(socket *net.UDPConn) (will bool) {
	raw, err := socket.SyscallConn()
	if err != nil {
		return false
	}
	err = raw.Control(func(handle uintptr) {
		four := windows.SetsockoptInt(windows.Handle(handle), windows.IPPROTO_IP, windows.IP_PKTINFO, 1)
		six := windows.SetsockoptInt(windows.Handle(handle), windows.IPPROTO_IPV6, windows.IPV6_PKTINFO, 1)
		will = four == nil || six == nil
	})
	return will && err == nil
}

func destinationIn(control []byte) netip.Addr {
	var info packetInfo
	copy(info.bytes(), control)
	switch {
	case info.Level == windows.IPPROTO_IP && info.Type == windows.IP_PKTINFO:
		return netip.AddrFrom4([4]byte(info.data[:]))
	case info.Level == windows.IPPROTO_IPV6 && info.Type == windows.IPV6_PKTINFO:
		return netip.AddrFrom16([16]byte(info.data[:]))
	}
	return netip.Addr{}
}

func sourceControl(source netip.Addr) []byte {
	const header = unsafe.Sizeof(windows.WSACMSGHDR{})
	var info packetInfo
	copy(info.data[:], source.AsSlice())
	if source.Is4() {
		size := header + unsafe.Sizeof(windows.IN_PKTINFO{})
		info.WSACMSGHDR = windows.WSACMSGHDR{Len: size, Level: windows.IPPROTO_IP, Type: windows.IP_PKTINFO}
		return info.bytes()[:size]
	}
	size := header + unsafe.Sizeof(windows.IN6_PKTINFO{})
	info.WSACMSGHDR = windows.WSACMSGHDR{Len: size, Level: windows.IPPROTO_IPV6, Type: windows.IPV6_PKTINFO}
	return info.bytes() // with the padding that the message must end in
}
