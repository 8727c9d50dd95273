package netplay

import (
	"context"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
)

// withRelay adds the way through the invite's relay, if it has one. That connection looks for the direct path by
// itself, at the invite's addresses too, and can go back to the relay. So the plain ways wait until it is in doubt.
func (s *Session) withRelay(plain []dialWay, attempt int) []dialWay {
	if s.invite.Relay == "" {
		return plain
	}
	way := relayWay{invite: s.invite, attempt: attempt, meter: &s.meter, patience: time.Second}
	if s.dialer.joinBytes > 0 {
		way.patience *= 2 // A successor may be on its way.
	}
	return []dialWay{func(ctx context.Context, key transport.Key) (*transport.Conn, error) {
		doubted := make(chan struct{})
		ways := []dialWay{func(ctx context.Context, key transport.Key) (*transport.Conn, error) {
			return way.dial(ctx, key, sync.OnceFunc(func() { close(doubted) }))
		}}
		for _, dial := range plain {
			ways = append(ways, dial.after(doubted))
		}
		return dialAll(ctx, ways, key)
	}}
}

func (dial dialWay) after(start <-chan struct{}) dialWay {
	return func(ctx context.Context, key transport.Key) (*transport.Conn, error) {
		select {
		case <-start:
			return dial(ctx, key)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// relayWay is an attempt to join through a relay.
type relayWay struct {
	invite   Invite
	attempt  int
	meter    *transport.Meter
	patience time.Duration // with a room that has no host
}

// A relay is in doubt if it has not told of a host in so long, or if the handshake takes so long.
const relayAnswerTime, relayJoinTime = 400 * time.Millisecond, 1500 * time.Millisecond

func (w relayWay) dial(ctx context.Context, key transport.Key, doubt func()) (conn *transport.Conn, err error) {
	defer func() {
		if err != nil {
			doubt()
		}
	}()
	slowLookup := time.AfterFunc(relayAnswerTime, doubt)
	socket, found, err := udp.OpenFor(ctx, w.invite.Relay, w.attempt)
	slowLookup.Stop()
	if err != nil {
		return nil, err
	}
	var direct []netip.AddrPort
	for _, address := range w.invite.Addresses() {
		if literal, err := netip.ParseAddrPort(address); err == nil {
			direct = append(direct, literal)
		}
	}
	via := relay.Join(socket, locateFrom(found, w.invite.Relay), key, direct...)

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go w.supervise(ctx, func() relay.State { return via.Status(key).State }, doubt, fail)
	conn, err = transport.Dial(ctx, via, relay.Addr{}, key, w.meter)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return conn, err
}

// supervise ends a handshake that the relay cannot carry.
func (w relayWay) supervise(ctx context.Context, state func() relay.State, doubt func(), fail func(error)) {
	const beat = 20 * time.Millisecond
	for began := time.Now(); ctx.Err() == nil; time.Sleep(beat) {
		switch state, waited := state(), time.Since(began); {
		case state == relay.Full:
			fail(fmt.Errorf("the relay at %s %w", w.invite.Relay, errRelayFull))
		case state == relay.NoHost && waited > w.patience:
			fail(fmt.Errorf("the relay at %s %w", w.invite.Relay, errNotAtRelay))
		case state == relay.NoHost, state != relay.Hosted && waited > relayAnswerTime, waited > relayJoinTime:
			doubt()
		}
	}
}

// locateFrom is [locate] for a relay that has just been looked up.
func locateFrom(found netip.AddrPort, address string) relay.Locator {
	return func(ctx context.Context, attempt int) (netip.AddrPort, error) {
		if attempt == 0 {
			return found, nil
		}
		return udp.Resolve(ctx, address, attempt)
	}
}

// relayed reports whether the last connection that it dialled goes through a relay.
func (d *dialer) relayed() bool { return d.via != nil && !d.via.Direct(relay.Addr{}) }
