package portmap

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"time"

	routes "github.com/jackpal/gateway"
)

// NAT-PMP's port, operations and results (RFC 6886).
const (
	natPMPPort = 5351

	askAddress, askUDP, answered = 0, 1, 128

	granted, notAuthorized, networkFailure, outOfResources = 0, 2, 3, 4
)

// natPMP is a router that may speak NAT-PMP.
type natPMP struct{ address net.IP }

func findNATPMP() (natPMP, bool) {
	address, err := routes.DiscoverGateway()
	return natPMP{address}, err == nil
}

func (n natPMP) publicAddress(ctx context.Context) (netip.Addr, error) {
	answer, err := n.ask(ctx, []byte{0, askAddress}, 4)
	address, _ := netip.AddrFromSlice(answer)
	return address, err
}

func (n natPMP) forward(ctx context.Context, inner, outer uint16) (uint16, time.Duration, error) {
	answer, err := n.ask(ctx, mapRequest(inner, outer, lease), 8)
	if err != nil {
		return 0, 0, err
	}
	outer = binary.BigEndian.Uint16(answer[2:])
	lasts := time.Duration(binary.BigEndian.Uint32(answer[4:])) * time.Second
	if binary.BigEndian.Uint16(answer) != inner || outer == 0 || lasts == 0 {
		return 0, 0, fmt.Errorf("the router did not forward port %d", inner)
	}
	return outer, lasts, nil
}

func (n natPMP) release(ctx context.Context, inner, _ uint16) error {
	_, err := n.ask(ctx, mapRequest(inner, 0, 0), 8)
	return err
}

func mapRequest(inner, outer uint16, lasts time.Duration) []byte {
	request := binary.BigEndian.AppendUint16([]byte{0, askUDP, 0, 0}, inner)
	request = binary.BigEndian.AppendUint16(request, outer)
	return binary.BigEndian.AppendUint32(request, uint32(lasts.Seconds()))
}

// ask returns the body of the answer, which has a size. It tries three times and not the RFC's nine, as a player waits.
func (n natPMP) ask(ctx context.Context, request []byte, bodySize int) ([]byte, error) {
	const headerSize = 8 // the version, the operation, the result, and the seconds since the router started
	socket, err := net.DialUDP("udp4", nil, &net.UDPAddr{IP: n.address, Port: natPMPPort})
	if err != nil {
		return nil, errNoRouter
	}
	defer socket.Close()
	defer context.AfterFunc(ctx, func() { _ = socket.Close() })()
	answer := make([]byte, 1100) // Windows fails a read that is cut short, and this holds PCP's longest refusal.
	for wait := 250 * time.Millisecond; wait <= time.Second; wait *= 2 {
		_, _ = socket.Write(request) // The read fails too.
		_ = socket.SetReadDeadline(time.Now().Add(wait))
		size, err := socket.Read(answer)
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			break
		}
		if size < 4 || answer[0] != 0 || answer[1] != answered+request[1] {
			continue
		}
		if result := binary.BigEndian.Uint16(answer[2:]); result != granted {
			return nil, refusalOf(result)
		}
		if size >= headerSize+bodySize {
			return answer[headerSize:][:bodySize], nil
		}
	}
	return nil, errNoRouter
}

func refusalOf(result uint16) error {
	switch result {
	case notAuthorized:
		return errors.New("the router does not allow programs to open ports")
	case networkFailure:
		return errOffline
	case outOfResources:
		return errors.New("the router has no room for another open port")
	}
	return errNoRouter
}
