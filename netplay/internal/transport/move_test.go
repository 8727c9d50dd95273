package transport

import (
	"context"
	"testing"
	"time"
)

// longestGap sends at the game's rate until the context ends, and returns the longest wait for a packet.
func longestGap(ctx context.Context, c *Conn) (gap time.Duration) {
	go func() {
		for ; ctx.Err() == nil; time.Sleep(time.Second / 60) {
			c.Send(make([]byte, 70))
		}
		c.Close()
	}()
	var last time.Time
	c.Serve(func([]byte) {
		if !last.IsZero() {
			gap = max(gap, time.Since(last))
		}
		last = time.Now()
	})
	return max(gap, time.Since(last))
}

// A guest predicts for a second, and a press counts up to half a second late. The clock here is simulated.
func TestAMoveCostsTwoRoundTripsOneWayAndNothingTheOther(t *testing.T) {
	const roundTrip, tick = 150 * time.Millisecond, time.Second / 60
	for _, mover := range []string{"guest", "host"} {
		inMemory(t, func(n *network) {
			n.delay = roundTrip / 2
			ctx, stop := context.WithTimeout(n.Context(), 4*time.Second)
			defer stop()
			sockets := map[string]*socket{"host": n.socket(server), "guest": n.socket(name("wi-fi"))}
			atHost := make(chan time.Duration)
			l := Listen(sockets["host"], func() []Key { return []Key{key} }, &Meter{}, func(c *Conn) {
				atHost <- longestGap(ctx, c)
			})
			defer l.Close()
			conn, err := n.dial(sockets["guest"], key)
			if err != nil {
				n.Fatal(err)
			}
			time.AfterFunc(time.Second, func() { sockets[mover].moveTo(name("cable")) })
			atMover, atOther := longestGap(ctx, conn), <-atHost
			if mover == "host" {
				atMover, atOther = atOther, atMover
			}
			n.Logf("the %s hears nothing for %v, and the other end for %v", mover, atMover, atOther)
			if atMover > 2*roundTrip+4*tick || atOther > 2*tick {
				n.Error("that is too long")
			}
			time.Sleep(time.Second) // for what is on its way
		})
	}
}
