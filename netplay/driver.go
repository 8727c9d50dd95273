package netplay

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"tumbledown/internal/crash"
	"tumbledown/netplay/internal/room"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/wire"
)

// driver gives a room or a client what a state machine lacks: a lock, the time, and goroutines.
// A panic in it goes no further than that machine.
type driver struct {
	lock   sync.Mutex
	log    *slog.Logger
	update func(now time.Time) (next time.Time)
	fail   func(error)
}

func logOrDiscard(log *slog.Logger) *slog.Logger { return cmp.Or(log, slog.New(slog.DiscardHandler)) }

// do runs a call into the machine.
func (d *driver) do(call func(now time.Time)) {
	d.lock.Lock()
	defer d.lock.Unlock()
	if err := d.guard(func() { call(time.Now()) }); err != nil {
		d.fail(err)
	}
}

func (d *driver) guard(call func()) error {
	err := crash.Guard(func() error { call(); return nil })
	if err != nil {
		d.log.Error("fault", "cause", err, "stack", crash.Stack(err))
	}
	return err
}

// work runs a job on a goroutine of its own.
func (d *driver) work(job func() (done func())) {
	go func() {
		var done func()
		if err := d.guard(func() { done = job() }); err != nil {
			done = func() { d.fail(err) }
		}
		d.do(func(time.Time) { done() })
	}()
}

// runClock updates the machine whenever it is due.
func (d *driver) runClock(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
		began := time.Now()
		next := began.Add(wire.TickLength) // in case of a fault
		d.do(func(now time.Time) { next = d.update(now) })
		// A machine that cannot keep up must still let packets in, or it would have ever more to predict.
		timer.Reset(max(time.Until(next), min(time.Since(began)/8, wire.TickLength)))
	}
}

// linger waits a short while for the last messages to be acknowledged.
func (d *driver) linger(drained func() bool) {
	const longest, poll = 500 * time.Millisecond, 5 * time.Millisecond
	for done, began := false, time.Now(); time.Since(began) < longest; time.Sleep(poll) {
		d.do(func(time.Time) { done = drained() })
		if done {
			return
		}
	}
}

// serve hands a connection and its packets to a room.
func (d *driver) serve(conn *transport.Conn, to func() *room.Room) {
	var peer *room.Peer
	d.do(func(now time.Time) { peer = to().Connect(conn, now) })
	if peer != nil {
		conn.Serve(func(packet []byte) { d.do(func(now time.Time) { peer.Receive(packet, now) }) })
	}
}
