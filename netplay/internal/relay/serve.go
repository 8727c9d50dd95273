package relay

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"sync"
	"time"

	"tumbledown/netplay/internal/transport"
)

// Service is a [Server] on a socket. It is safe from any goroutine.
type Service struct {
	socket net.PacketConn
	stop   context.CancelFunc

	lock   sync.Mutex
	server *Server
}

// Serve runs a relay on a socket, which it owns from then on.
func Serve(socket net.PacketConn, quotas Quotas) *Service {
	write := func(datagram []byte, to net.Addr) { _, _ = socket.WriteTo(datagram, to) } // It is lost, as any may be.
	ctx, stop := context.WithCancel(context.Background())
	s := &Service{socket: socket, stop: stop, server: NewServer(quotas, rand.Reader, write, time.Now())}
	go s.read()
	go every(ctx, UpdateEvery, func() {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.server.Update(time.Now())
	})
	return s
}

func (s *Service) read() {
	buffer := make([]byte, transport.MaxDatagram+1)
	for {
		size, from, err := s.socket.ReadFrom(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			s.lock.Lock()
			s.server.Receive(buffer[:size], from, time.Now())
			s.lock.Unlock()
		}
	}
}

// Counters returns how it is.
func (s *Service) Counters() Counters {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.server.Counters()
}

// Close stops it. Its clients carry on with the next relay at its address.
func (s *Service) Close() {
	s.stop()
	_ = s.socket.Close() // Nothing waits in it to be written.
}
