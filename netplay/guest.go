package netplay

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
	"tumbledown/netplay/internal/wire"
)

// Join joins a room. It returns at once: [Session.Status] says how it goes, and [Session.Close] cancels it.
func Join(game *assets.Game, invite Invite, options Options) *Session {
	s := newSession(game, options, invite)
	s.client = client.New(s.guestOptions(), s.hooks(), &s.scene, time.Now())
	go s.runClock(s.ctx)
	return s
}

func (s *Session) guestOptions() client.Options {
	return client.Options{
		Address: s.invite.Address, Secret: s.invite.Secret,
		Game: s.game, Cache: content.Cache(s.options.Cache), Reports: s.options.Reports,
		Identity: wire.NewIdentity(s.options.Identity), Unattended: s.options.Unattended,
		Hello: wire.Hello{
			Name: s.options.Name, Instance: rand.Uint64(), CanHost: true, Spectate: s.options.Spectate,
			Relayed: s.invite.Relay != "",
		},
	}
}

// caller returns the client for which it dials: a guest's own, a host's scout, or nil.
func (s *Session) caller() *client.Client {
	if s.scout != nil {
		return s.scout.Client
	}
	return s.client
}

type dialer struct {
	attempts  map[string]context.CancelFunc // by address
	count     int
	local     netip.AddrPort // of the last connection
	via       *relay.Conn    // under the last connection, if that was made at a relay
	joinBytes int64
	wasOnline bool // some attempt has left this machine
}

// dial starts an attempt on each address that the client wants, and stops those that it does not.
func (s *Session) dial() {
	const pause = 500 * time.Millisecond
	d, caller := &s.dialer, s.caller()
	var wanted []string
	if caller != nil {
		wanted = caller.Dials()
	}
	if d.joinBytes == 0 && s.scene.Frame != nil && s.client != nil {
		d.joinBytes = s.meter.Down.Load()
	}
	for address, cancel := range d.attempts {
		if !slices.Contains(wanted, address) {
			cancel()
		}
	}
	for _, address := range wanted {
		if d.attempts[address] != nil {
			continue
		}
		ctx, cancel := context.WithCancel(s.ctx)
		ways, keys := s.waysTo(address, d.count), s.keys(caller.Secrets())
		if caller.Punches(address) {
			caller.Disconnect()
			local := d.local
			ways = append(ways, func(ctx context.Context, key transport.Key) (*transport.Conn, error) {
				return udp.DialFrom(ctx, local, address, key, &s.meter)
			})
		}
		d.attempts[address] = cancel
		d.count++
		go func() {
			conn, err := tryKeys(ctx, ways, keys)
			cancel()
			if err == nil {
				s.connect(conn, address)
			} else {
				s.do(func(time.Time) { s.dialFailed(err) })
				time.Sleep(pause)
			}
			s.do(func(time.Time) { delete(d.attempts, address) })
		}()
	}
}

// tryKeys dials with each key in turn, for as long as they are refused.
func tryKeys(ctx context.Context, ways []dialWay, keys []transport.Key) (conn *transport.Conn, err error) {
	const longest = 3 * time.Second
	for _, key := range keys {
		ctx, cancel := context.WithTimeout(ctx, longest)
		conn, err = dialAll(ctx, ways, key)
		cancel()
		if !errors.Is(err, transport.ErrRefused) && !errors.Is(err, errNotAtRelay) && !errors.Is(err, errNoHostYet) {
			break
		}
	}
	return conn, err
}

func (s *Session) dialFailed(err error) {
	switch {
	case s.client == nil:
	case errors.Is(err, transport.ErrRefused):
		s.client.DialFailed(client.ErrRefused)
	case errors.Is(err, udp.ErrNoHost), errors.Is(err, transport.ErrOtherBuild),
		errors.Is(err, errNotAtRelay), errors.Is(err, errRelayFull):
		s.client.DialFailed(err)
	case errors.Is(err, errNoHostYet):
		s.client.NoteDialError(err)
	case errors.Is(err, udp.ErrOffline):
		if !s.dialer.wasOnline {
			s.client.NoteDialError(err)
		}
	case errors.Is(err, context.DeadlineExceeded):
		s.dialer.wasOnline = true
		s.client.NoteDialError(nil)
	}
}

func (s *Session) connect(conn *transport.Conn, address string) {
	var connection *client.Connection
	s.do(func(now time.Time) {
		if s.client != nil {
			s.succeed(now) // If the relay has only just given it the room, this connection leads to itself.
		}
		if s.caller() == nil {
			conn.Close()
			return
		}
		connection = s.caller().Connect(conn, address, now)
		if connection != nil {
			s.dialer.via, _ = conn.Socket().(*relay.Conn)
			s.dialer.local = transport.AddrPort(conn.LocalAddr())
			if address != s.invite.Address && s.client != nil {
				s.invite = s.invite.at(Invite{Address: address})
			}
		}
	})
	if connection != nil {
		go conn.Serve(func(packet []byte) { s.do(func(now time.Time) { connection.Receive(packet, now) }) })
	}
}
