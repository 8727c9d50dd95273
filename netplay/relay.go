package netplay

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
)

func locate(address string) relay.Locator {
	return func(ctx context.Context, attempt int) (netip.AddrPort, error) {
		return udp.Resolve(ctx, address, attempt)
	}
}

// Why a relay leads to no room.
var (
	errNotAtRelay  = errors.New("knows no such game: it has ended, or the invite is wrong or old. Ask for a new one")
	errNoHostYet   = errors.New("knows no such game") // but has not said so for long
	errRelayFull   = errors.New("is full")
	errRelaySilent = errors.New("does not answer")
	errRoomTaken   = errors.New("has another host for this room")
)

// registration is a host's rooms at a relay. It is nil for a host with no relay.
type registration struct {
	*relay.Conn
	address string
	stop    context.CancelFunc
}

// register has a socket take guests from a relay too, and logs how that goes.
func register(socket net.PacketConn, address string, o listenOptions) *registration {
	ctx, stop := context.WithCancel(context.Background())
	r := &registration{Conn: relay.Host(socket, locate(address), o.keys, o.standby), address: address, stop: stop}
	go r.report(ctx, o.keys, o.log)
	return r
}

func (r *registration) Close() error {
	r.stop()
	return r.Conn.Close()
}

// trouble returns why guests cannot come to a room by the relay, or nil.
func (r *registration) trouble(key transport.Key) error {
	if r == nil {
		return nil
	}
	cause := errRelaySilent
	switch r.Status(key).State {
	case relay.Registered:
		return nil
	case relay.Full:
		cause = errRelayFull
	case relay.Hosted, relay.Displaced:
		cause = errRoomTaken
	}
	return fmt.Errorf("the relay at %s %w", r.address, cause)
}

// state returns how a room is at the relay.
func (r *registration) state(key transport.Key) relay.State {
	if r == nil {
		return relay.Unknown
	}
	return r.Status(key).State
}

// resign lets a successor have the rooms at once.
func (r *registration) resign() {
	if r != nil {
		r.stop() // The loss of its rooms is no news.
		r.Resign()
	}
}

func (r *registration) report(ctx context.Context, keys func() []transport.Key, log *slog.Logger) {
	ticker := time.NewTicker(relay.LostAfter)
	defer ticker.Stop()
	for last := -1; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		var troubles []error
		for _, key := range keys() {
			if err := r.trouble(key); err != nil {
				troubles = append(troubles, err)
			}
		}
		switch {
		case len(troubles) == last:
		case len(troubles) == 0:
			log.Info("registered at the relay", "relay", r.address)
		default:
			log.Warn("not registered at the relay", "rooms", len(troubles), "cause", troubles[0])
		}
		last = len(troubles)
	}
}
