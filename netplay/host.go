package netplay

import (
	"cmp"
	"errors"
	"time"

	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/wire"
)

// asHost runs a call that only the host may make.
func (s *Session) asHost(call func() error) (err error) {
	s.do(func(time.Time) {
		switch {
		case s.closed || s.fault != nil:
			err = errors.New("the game has ended")
		case s.room == nil:
			err = errors.New("only the host can do that")
		default:
			err = call()
		}
	})
	return err
}

// Host lets others join a game that is being played alone, at any moment. It listens on HOST:PORT, where an
// empty HOST is every interface and port 0 picks one. [Session.Status] then has the invite.
func (s *Session) Host(listen string) error {
	return s.asHost(func() error {
		if s.listener != nil {
			return errors.New("this game is hosted already")
		}
		if err := s.room.Level().Prepare(); err != nil {
			return err
		}
		if err := s.listen(listen); err != nil {
			return err
		}
		s.invite = s.listener.invite(s.invite)
		s.paused = false
		go s.runClock(s.ctx)
		return nil
	})
}

// SetRelay changes [Options.Relay]. A game that is hosted already registers there at once, and its invite changes.
// That is refused while it has a relay that works, as guests may depend on that.
func (s *Session) SetRelay(address string) error {
	return s.asHost(func() error {
		if s.listener == nil {
			s.options.Relay = address
			return nil
		}
		key := transport.Key{Room: s.invite.Room, Secret: s.room.Secret()}
		if s.invite.Relay != "" && s.listener.registration.trouble(key) == nil {
			return errors.New("this game has a relay already")
		}
		address, err := CheckRelay(address)
		if err == nil {
			s.listener.useRelay(address)
			s.invite = s.listener.invite(s.invite)
		}
		return err
	})
}

// Rename changes the name that a host is known by.
func (s *Session) Rename(name string) {
	s.do(func(time.Time) {
		if s.room != nil {
			s.room.RenameHost(wire.CleanName(name))
		}
	})
}

func (s *Session) keys(secrets []string) (keys []transport.Key) {
	for _, secret := range secrets {
		keys = append(keys, transport.Key{Room: s.invite.Room, Secret: secret})
	}
	return keys
}

// relay returns where it registers when it hosts, or "".
func (s *Session) relay() string { return cmp.Or(s.invite.Relay, s.options.Relay) }

func (s *Session) listen(address string) error {
	keys := func() (keys []transport.Key) {
		s.do(func(time.Time) {
			if s.room != nil {
				keys = s.keys(s.room.Secrets())
			} else {
				keys = s.keys(s.client.StandbySecrets())
			}
		})
		return keys
	}
	options := listenOptions{
		advertise: s.options.Advertise, keys: keys, accept: s.accept,
		meter: &s.meter, log: s.log, standby: s.client != nil,
	}
	if s.client == nil || s.client.AsksRelay() {
		options.relay = s.relay()
	}
	listener, err := listen(address, options)
	if err == nil {
		s.listener = listener
		go s.followAddresses(listener)
	}
	return err
}

// followAddresses keeps the invite true when this machine moves to another network.
func (s *Session) followAddresses(l *listener) {
	for listens := true; listens; {
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(2 * time.Second):
		}
		present, err := l.options.advertise.addresses(transport.AddrPort(l.Addr()))
		s.do(func(time.Time) {
			listens = s.listener == l
			if !listens || err != nil {
				return
			}
			l.advertised = l.advertised.at(present)
			if s.room != nil {
				s.invite = l.invite(s.invite)
			}
		})
	}
}

var errOnline = errors.New("a game with others in it cannot be paused")

// Pause stops or starts the clock of a game that is played alone.
func (s *Session) Pause(on bool) error {
	return s.asHost(func() error {
		if on && s.online() {
			return errOnline
		}
		s.paused = on
		if on {
			s.room.StopClock()
		}
		return nil
	})
}

// Step pauses a game that is played alone, and runs one tick.
func (s *Session) Step() error {
	return s.asHost(func() error {
		if s.online() {
			return errOnline
		}
		s.paused = true
		s.room.StopClock()
		s.room.Step()
		return s.room.Err()
	})
}

// AddBot gives a seat to a bot, alone or online. [Options.Bot] plays it, from level to level, until [Session.Remove]
// sends it home or a person finds the room full.
func (s *Session) AddBot(name string) error {
	return s.asHost(func() error { return s.room.AddBot(wire.CleanName(name)) })
}

// Remove sends a guest or a spectator away, and changes the invite. The old one then works only for those who have a
// seat, and the new one for anybody but a game with that guest's [Options.Identity].
func (s *Session) Remove(player int) error {
	return s.asHost(func() error { return s.room.Remove(player) })
}

// Restart starts the level that the players are in again from tick 0, with the same players and invite.
func (s *Session) Restart() error {
	return s.asHost(func() error {
		s.room.Restart()
		return nil
	})
}

// ChangeLevel starts another level, with the same players and invite. It must be of the same game.
func (s *Session) ChangeLevel(level *Level) error {
	tooLarge := level.loaded.Prepare() // It takes a while, so the game goes on meanwhile.
	return s.asHost(func() error {
		if s.online() && tooLarge != nil {
			return tooLarge
		}
		if level.loaded.Build != s.room.Level().Build {
			return errors.New("that level is of another game")
		}
		s.room.ChangeLevel(level.loaded)
		return nil
	})
}

// AllowEdits says whether guests may edit. At first they may not.
func (s *Session) AllowEdits(allowed bool) error {
	return s.asHost(func() error {
		s.room.AllowEdits(allowed)
		return nil
	})
}
