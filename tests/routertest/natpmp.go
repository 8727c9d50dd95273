package routertest

import (
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"sync/atomic"
	"testing"
)

// NATPMP is a router's NAT-PMP service (RFC 6886). It grants the outer port after the one inside.
type NATPMP struct {
	Address, Public string // the first must be one of this machine's
	Result          byte   // of every request for a port
}

// Start serves until the test ends. The result describes the one mapping that the router holds.
func (r NATPMP) Start(t *testing.T) (mapping func() string) {
	t.Helper()
	socket, err := net.ListenPacket("udp4", r.Address+":5351")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	var held atomic.Value
	held.Store("")
	go func() {
		for request := make([]byte, 64); ; {
			size, from, err := socket.ReadFrom(request)
			if err != nil {
				return
			}
			_, _ = socket.WriteTo(r.answer(request[:size], &held), from)
		}
	}()
	return func() string { return held.Load().(string) }
}

func (r NATPMP) answer(request []byte, held *atomic.Value) []byte {
	if string(request) == "\x00\x00" {
		return append([]byte{0, 128, 0, 0, 0, 0, 0, 9}, netip.MustParseAddr(r.Public).AsSlice()...)
	}
	if len(request) != 12 || string(request[:4]) != "\x00\x01\x00\x00" {
		return nil
	}
	inner, outer := binary.BigEndian.Uint16(request[4:]), binary.BigEndian.Uint16(request[6:])
	switch seconds := binary.BigEndian.Uint32(request[8:]); {
	case r.Result != 0:
	case seconds > 0:
		outer = inner + 1
		held.Store(fmt.Sprintf("UDP %d to %d for %d", outer, inner, seconds))
	case outer == 0:
		held.Store("")
	}
	answer := append([]byte{0, 129, 0, r.Result, 0, 0, 0, 9}, request[4:6]...)
	return append(binary.BigEndian.AppendUint16(answer, outer), request[8:]...)
}
