package netplay

import (
	"context"
	"errors"
	"slices"

	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
)

// dialWay tries one way to a room.
type dialWay func(ctx context.Context, key transport.Key) (*transport.Conn, error)

// waysTo returns the ways to the room at an address. That of the invite stands for all that the invite has.
func (s *Session) waysTo(address string, attempt int) (ways []dialWay) {
	addresses := []string{address}
	if address == s.invite.Address {
		addresses = s.invite.Addresses()
	}
	for _, address := range addresses {
		ways = append(ways, func(ctx context.Context, key transport.Key) (*transport.Conn, error) {
			return udp.Dial(ctx, address, attempt, key, &s.meter)
		})
	}
	return s.withRelay(ways, attempt)
}

// dialAll tries ways side by side, and returns the first connection. A refusal does not end the others:
// a local address of the host's may be some other game's on the guest's network.
func dialAll(ctx context.Context, ways []dialWay, key transport.Key) (*transport.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	first := make(chan *transport.Conn)
	failed := make(chan error, len(ways))
	for _, dial := range ways {
		go func() {
			conn, err := dial(ctx, key)
			if err == nil {
				select {
				case first <- conn:
					return
				case <-ctx.Done():
					conn.Close()
					err = ctx.Err()
				}
			}
			failed <- err
		}()
	}
	var failures []error
	for range ways {
		select {
		case conn := <-first:
			return conn, nil
		case err := <-failed:
			failures = append(failures, err)
		}
	}
	return nil, mostTelling(failures)
}

// mostTelling returns the failure that came nearest to the room.
func mostTelling(failures []error) error {
	for _, kind := range []error{
		transport.ErrRefused, transport.ErrOtherBuild, errNotAtRelay, errRelayFull, errNoHostYet,
		context.DeadlineExceeded, udp.ErrOffline,
	} {
		if i := slices.IndexFunc(failures, func(err error) bool { return errors.Is(err, kind) }); i >= 0 {
			return failures[i]
		}
	}
	return failures[0]
}
