package netplay

import (
	"context"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
)

const (
	// A relay is in doubt if it has not told of a host in so long, or if the handshake takes so long.
	relayAnswerTime, relayJoinTime = 400 * time.Millisecond, 1500 * time.Millisecond
	// relayPatience is for a room with no host, as one may be on its way.
	relayPatience = time.Second
)

// withRelay adds the way through the invite's relay, if it has one. That connection looks for the direct path by
// itself, at the invite's addresses too, and can go back to the relay. So the plain ways wait until it is in doubt.
func (s *Session) withRelay(plain []dialWay, attempt int) []dialWay {
	invite := s.invite
	if invite.Relay == "" {
		return plain
	}
	return []dialWay{func(ctx context.Context, key transport.Key) (*transport.Conn, error) {
		d := &relayDial{invite: invite, attempt: attempt, meter: &s.meter, plain: plain, doubted: make(chan struct{})}
		d.doubt = sync.OnceFunc(func() { close(d.doubted) })
		return dialAll(ctx, []dialWay{d.byRelay, d.plainly}, key)
	}}
}

// relayDial is one attempt to join with an invite that has a relay.
type relayDial struct {
	invite  Invite
	attempt int
	meter   *transport.Meter
	plain   []dialWay

	doubt                       func()
	doubted                     chan struct{}
	plainFailed, hostless, full atomic.Bool
	lastSaidNoHost              atomic.Bool
}

func (d *relayDial) plainly(ctx context.Context, key transport.Key) (*transport.Conn, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-d.doubted:
	}
	conn, err := dialAll(ctx, d.plain, key)
	d.plainFailed.Store(err != nil)
	return conn, err
}

func (d *relayDial) byRelay(ctx context.Context, key transport.Key) (*transport.Conn, error) {
	slowLookup := time.AfterFunc(relayAnswerTime, d.doubt)
	socket, found, err := udp.OpenFor(ctx, d.invite.Relay, d.attempt)
	slowLookup.Stop()
	if err != nil {
		d.doubt()
		return nil, err
	}
	var direct []netip.AddrPort
	for _, address := range d.invite.Addresses() {
		if literal, err := netip.ParseAddrPort(address); err == nil {
			direct = append(direct, literal)
		}
	}
	via := relay.Join(socket, locateFrom(found, d.invite.Relay), key, direct...)

	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	go d.supervise(ctx, func() relay.State { return via.Status(key).State }, giveUp)
	conn, err := transport.Dial(ctx, via, relay.Addr{}, key, d.meter)
	if err == nil {
		return conn, nil
	}
	d.doubt()
	switch {
	case d.hostless.Load():
		err = errNotAtRelay
	case d.full.Load():
		err = errRelayFull
	case d.lastSaidNoHost.Load():
		err = errNoHostYet
	default:
		return nil, err
	}
	return nil, fmt.Errorf("the relay at %s %w", d.invite.Relay, err)
}

// supervise ends a handshake that the relay cannot carry, once there is nothing else to wait for.
func (d *relayDial) supervise(ctx context.Context, state func() relay.State, giveUp func()) {
	const beat = 20 * time.Millisecond
	hostless := 0 // in beats, so that a machine that stalls does not give up for that
	for began := time.Now(); ctx.Err() == nil; time.Sleep(beat) {
		state, waited := state(), time.Since(began)
		hostless++
		if state != relay.NoHost {
			hostless = 0
		}
		d.hostless.Store(hostless > int(relayPatience/beat))
		d.full.Store(state == relay.Full)
		if state != relay.Unknown {
			d.lastSaidNoHost.Store(state == relay.NoHost)
		}
		if waited > relayJoinTime || state != relay.Hosted && (state != relay.Unknown || waited > relayAnswerTime) {
			d.doubt()
		}
		if d.plainFailed.Load() && (d.hostless.Load() || d.full.Load()) {
			giveUp()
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
