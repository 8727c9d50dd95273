package relay

import (
	"context"
	"crypto/rand"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"tumbledown/netplay/internal/transport"
)

// Locator returns a relay's address. It is asked again, with the next attempt, while the relay does not answer.
type Locator func(ctx context.Context, attempt int) (netip.AddrPort, error)

// Conn is a [Client] on a socket, which it owns. It is safe from any goroutine, and one must keep reading it.
// Those whom it meets at the relay have an [Addr], whichever path they take. Any other address is the socket's own
// affair.
type Conn struct {
	net.PacketConn
	stop   context.CancelFunc
	buffer [transport.MaxDatagram + 1]byte

	lock   sync.Mutex
	client *Client
}

// Host registers a socket for the rooms that keys returns, from now on. See [Client.Host].
// Keys is called on a goroutine of the Conn's own, with no lock held.
func Host(socket net.PacketConn, relay Locator, keys func() []transport.Key, standby bool) *Conn {
	c := newConn(socket)
	c.client.Standby = standby
	var hosted []transport.Key
	c.start(relay, func() {
		if wanted := keys(); !slices.Equal(wanted, hosted) {
			hosted = slices.Clone(wanted)
			c.do(func(now time.Time) { c.client.Host(wanted, now) })
		}
	})
	return c
}

// Join asks for a room as a guest. Dial the zero [Addr] over it. See [Client.Join].
func Join(socket net.PacketConn, relay Locator, key transport.Key, addresses ...netip.AddrPort) *Conn {
	c := newConn(socket)
	c.client.Join(key, addresses, time.Now())
	c.start(relay, func() {})
	return c
}

func newConn(socket net.PacketConn) *Conn {
	write := func(datagram []byte, to net.Addr) { _, _ = socket.WriteTo(datagram, to) } // It is lost, as any may be.
	return &Conn{PacketConn: socket, client: NewClient(netip.AddrPort{}, rand.Reader, write)}
}

func (c *Conn) start(relay Locator, prepare func()) {
	ctx, stop := context.WithCancel(context.Background())
	c.stop = stop
	go c.locate(ctx, relay)
	go every(ctx, UpdateEvery, func() {
		prepare()
		c.do(func(now time.Time) {
			if ctx.Err() == nil {
				c.client.Update(now)
			}
		})
	})
}

// every calls something now, and then at intervals until the context ends.
func every(ctx context.Context, interval time.Duration, call func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		call()
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
}

// locate follows a relay whose name has several addresses, or that comes back at another.
func (c *Conn) locate(ctx context.Context, relay Locator) {
	attempt := 0
	every(ctx, LostAfter, func() {
		answers := false
		c.do(func(now time.Time) {
			answers = slices.ContainsFunc(c.client.tickets,
				func(t *ticket) bool { return t.current(now).State != Unknown })
		})
		if answers {
			return
		}
		address, err := relay(ctx, attempt)
		attempt++
		c.do(func(now time.Time) {
			if err == nil && address != c.client.relay {
				c.client.relay = address
				for _, t := range c.client.tickets {
					c.client.tell(t.ping(now))
				}
			}
		})
	})
}

func (c *Conn) do(call func(now time.Time)) {
	c.lock.Lock()
	defer c.lock.Unlock()
	call(time.Now())
}

// Status is [Client.Status].
func (c *Conn) Status(key transport.Key) (status Status) {
	c.do(func(now time.Time) { status = c.client.Status(key, now) })
	return status
}

// Direct is [Client.Direct].
func (c *Conn) Direct(to net.Addr) (isDirect bool) {
	c.do(func(now time.Time) { isDirect = c.client.Direct(to, now) })
	return isDirect
}

// Resign is [Client.Resign]. Call it before telling the guests that the host quits.
func (c *Conn) Resign() { c.do(c.client.Resign) }

// ReadFrom returns the next datagram that is for the transport.
func (c *Conn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		size, from, err := c.PacketConn.ReadFrom(c.buffer[:])
		if err != nil {
			return 0, nil, err
		}
		var payload []byte
		c.do(func(now time.Time) { payload, from = c.client.Receive(c.buffer[:size], from, now) })
		if from != nil {
			return copy(buffer, payload), from, nil
		}
	}
}

// WriteTo is [Client.Send].
func (c *Conn) WriteTo(datagram []byte, to net.Addr) (int, error) {
	if _, met := to.(Addr); !met {
		return c.PacketConn.WriteTo(datagram, to)
	}
	c.do(func(now time.Time) { c.client.Send(datagram, to, now) })
	return len(datagram), nil
}

// Close says goodbye to the relay, and closes the socket.
func (c *Conn) Close() error {
	c.stop()
	c.do(func(time.Time) { c.client.Close() })
	return c.PacketConn.Close()
}
