package netplay

import (
	"errors"
	"net"
	"sync/atomic"
)

// switchable is a socket with a layer on it that can be changed while it is in use, so that a relay can be added to a
// game that has guests.
type switchable struct {
	net.PacketConn
	layer atomic.Pointer[net.PacketConn]
}

func newSwitchable(socket net.PacketConn) *switchable {
	s := &switchable{PacketConn: socket}
	s.switchTo(func(socket net.PacketConn) net.PacketConn { return socket })
	return s
}

// switchTo closes the present layer. A read that waits in that may still take one datagram.
func (s *switchable) switchTo(wrap func(socket net.PacketConn) net.PacketConn) {
	if old := s.layer.Swap(new(wrap(&loan{PacketConn: s.PacketConn}))); old != nil {
		_ = (*old).Close() // The socket stays open.
	}
}

func (s *switchable) ReadFrom(buffer []byte) (int, net.Addr, error) {
	return (*s.layer.Load()).ReadFrom(buffer)
}

func (s *switchable) WriteTo(datagram []byte, to net.Addr) (int, error) {
	return (*s.layer.Load()).WriteTo(datagram, to)
}

func (s *switchable) Close() error {
	_ = (*s.layer.Swap(&s.PacketConn)).Close() // It says its goodbyes first.
	return s.PacketConn.Close()
}

// loan is a socket that a layer has until it closes.
type loan struct {
	net.PacketConn
	ended atomic.Bool
}

var errLoanEnded = errors.New("the socket has another layer now")

func (l *loan) ReadFrom(buffer []byte) (int, net.Addr, error) {
	if l.ended.Load() {
		return 0, nil, errLoanEnded
	}
	return l.PacketConn.ReadFrom(buffer)
}

func (l *loan) Close() error {
	l.ended.Store(true)
	return nil
}
