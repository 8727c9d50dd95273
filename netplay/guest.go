package netplay

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/room"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
	"tumbledown/netplay/internal/wire"
)

// Join joins a room. It returns at once: [Session.Status] says how it goes, and [Session.Close] cancels it.
func Join(game *assets.Game, invite Invite, options Options) *Session {
	s := newSession(game, options, invite)
	s.dialer.attempts = map[string]context.CancelFunc{}
	s.client = client.New(client.Options{
		Address: invite.Address, Game: game, Cache: content.Cache(options.Cache), Reports: options.Reports,
		Secret: invite.Secret, Identity: wire.NewIdentity(s.options.Identity),
		Hello: wire.Hello{
			Name: s.options.Name, Instance: rand.Uint64(), CanHost: !options.Unattended, Spectate: options.Spectate,
		},
	}, s.hooks(), &s.scene, time.Now())
	go s.runClock(s.ctx)
	return s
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
	d, wanted := &s.dialer, s.client.Dials()
	if d.joinBytes == 0 && s.scene.Frame != nil {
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
		ways, keys := s.waysTo(address, d.count), s.keys(s.client.Secrets())
		d.attempts[address] = cancel
		d.count++
		go func() {
			conn, err := tryKeys(ctx, ways, keys)
			cancel()
			if err == nil {
				go s.receive(conn, address)
			} else {
				s.do(func(time.Time) { s.dialFailed(err) })
			}
			time.Sleep(pause)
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
		if !errors.Is(err, transport.ErrRefused) && !errors.Is(err, errNotAtRelay) {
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
	case errors.Is(err, udp.ErrOffline):
		if !s.dialer.wasOnline {
			s.client.NoteDialError(err)
		}
	case errors.Is(err, context.DeadlineExceeded):
		s.dialer.wasOnline = true
		s.client.NoteDialError(nil)
	}
}

func (s *Session) receive(conn *transport.Conn, address string) {
	var connection *client.Connection
	s.do(func(now time.Time) {
		if s.client == nil {
			conn.Close()
			return
		}
		connection = s.client.Connect(conn, address, now)
		if connection != nil {
			s.dialer.via, _ = conn.Socket().(*relay.Conn)
			s.dialer.local = transport.AddrPort(conn.LocalAddr())
			if address != s.invite.Address {
				s.invite = s.invite.at(Invite{Address: address})
			}
		}
	})
	if connection != nil {
		conn.Serve(func(packet []byte) { s.do(func(now time.Time) { connection.Receive(packet, now) }) })
	}
}

// TakeOver hosts the game from its last verified tick, when [Status] says that it can.
// The room and the secret stay the same, and the other guests come by themselves if they can reach it.
func (s *Session) TakeOver() (err error) {
	s.do(func(time.Time) {
		if s.client == nil || !s.client.CanTakeOver() {
			err = errors.New("only the successor can take over, and only once the host has gone")
			return
		}
		host, local := "", s.dialer.local // The others know this player by the port that they joined from.
		if local.Addr().IsLoopback() {
			host = local.Addr().String()
		}
		s.client.Disconnect()
		err = s.listen(net.JoinHostPort(host, strconv.Itoa(int(local.Port()))))
		if err != nil {
			return
		}
		s.room = room.Resume(s.client.Handover(), s.hooks(), &s.scene)
		s.client.Leave()
		s.past = s.client.Stats()
		s.client = nil
	})
	return err
}
