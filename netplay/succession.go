package netplay

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/room"
	"tumbledown/netplay/internal/transport"
)

// TakeOver hosts the game from its last verified tick, when [Status] says that it can. A successor who is sure
// that the host has gone needs no call. If the host is still there after all, the two games become one again.
func (s *Session) TakeOver() (err error) {
	s.do(func(now time.Time) {
		if s.client == nil || !s.client.CanTakeOver() {
			err = errors.New("only the successor can take over, and only once the host has gone")
		} else if err = s.standBy(); err == nil {
			s.takeOver(now)
		}
	})
	return err
}

// succeed has a guest listen while the host is lost, and host once that is certain.
func (s *Session) succeed(now time.Time) {
	if !s.client.StandsBy() {
		if s.listener != nil {
			s.listener.Close()
			s.listener = nil
		}
		return
	}
	if err := s.standBy(); err != nil {
		s.client.Fail(fmt.Errorf("the host has gone, and this game cannot take over: %w", err))
		return
	}
	state := s.listener.registration.state(s.keys(s.client.StandbySecrets())[0])
	if s.client.TakesOver(state == relay.Registered) {
		s.takeOver(now)
	}
}

func (s *Session) standBy() error {
	if s.listener != nil {
		return nil
	}
	host, local := "", s.dialer.local
	if local.Addr().IsLoopback() {
		host = local.Addr().String()
	}
	if s.client.KnownByPort() {
		s.client.Disconnect()
		if s.listen(net.JoinHostPort(host, strconv.Itoa(int(local.Port())))) == nil {
			return nil
		}
	}
	return s.listen(net.JoinHostPort(host, "0"))
}

func (s *Session) takeOver(now time.Time) {
	handover := s.client.Handover()
	for _, address := range handover.Roster.Followers {
		s.listener.punch(address)
	}
	s.past = s.client.Stats()
	s.hostChange = s.client.Status().HostChange
	s.room = room.Resume(handover, s.hooks(), &s.scene, now)
	s.client = nil
	if address, err := CheckRelay(s.relay()); err == nil && s.listener.registration == nil {
		s.listener.useRelay(address)
	}
	s.invite = s.listener.invite(s.invite)
}

// accept hands a connection to the room. One that comes while a guest stands by may be what makes them the host.
func (s *Session) accept(conn *transport.Conn) {
	var peer *room.Peer
	conn.Serve(func(packet []byte) {
		s.do(func(now time.Time) {
			if peer == nil && s.client != nil {
				s.client.Overhear(packet, now)
				s.succeed(now)
			}
			if peer == nil && s.room != nil {
				peer = s.room.Connect(conn, now)
			}
			if peer != nil {
				peer.Receive(packet, now)
			}
		})
	})
}

// seekRival has a host ask to be the guest of any other host that its game may have.
func (s *Session) seekRival(now time.Time) {
	if s.room.Closed() {
		s.listener.resign()
	}
	if registration := s.listener.registration; registration != nil {
		s.room.NoteRelay(func(secret string) relay.State {
			return registration.state(transport.Key{Room: s.invite.Room, Secret: secret})
		}, now)
	}
	rival := s.room.Rival()
	if s.scout != nil && !s.scout.Seeks(rival) {
		s.scout.Disconnect()
		s.scout = nil
	}
	if s.scout == nil && rival != (play.Rival{}) {
		stepDown := func() bool { return s.stepDown(rival) }
		s.scout = client.NewScout(rival, s.guestOptions(), s.past, s.hooks(), &s.scene, now, stepDown)
	}
	if s.scout != nil {
		s.scout.Update(now)
	}
}

// stepDown makes a host a guest, unless the rival has become its guest meanwhile.
func (s *Session) stepDown(rival play.Rival) bool {
	old, listener := s.room, s.listener
	if !old.GivesWayTo(rival) {
		return false
	}
	listener.resign()
	old.GiveWay(rival)
	go func() {
		s.linger(func() bool {
			old.Update(time.Now())
			return old.Drained()
		})
		listener.Close()
	}()
	s.client = s.scout.Client
	s.scout = nil
	s.room = nil
	s.listener = nil
	if rival.Address != "" {
		s.invite = s.invite.at(Invite{Address: rival.Address})
	}
	return true
}
