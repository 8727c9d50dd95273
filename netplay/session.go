package netplay

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"tumbledown/assets"
	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/room"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// The limits of a session.
const (
	MaxVoice      = wire.MaxVoice // bytes in a voice packet
	MaxInputDelay = 10            // ticks
)

// ErrQuit is how a hook ends the session as if its player had quit, and with no fault.
var ErrQuit = play.ErrQuit

type (
	// Tick is a verified frame, and how it came about.
	Tick = play.Tick
	// Bot returns a player's input for the tick that follows f, or reports that no bot plays in that frame's level.
	Bot = play.Bot
	// Conditions is a bad network to put on top of the real one.
	Conditions = transport.Conditions
)

// Level is a loaded level. It never changes, so sessions and rooms may share it.
type Level struct{ loaded *content.Level }

// Load loads a level. Guests are sent the files that it has read by the time that Load returns.
// One that it names by a whole path is known in the game by a name that does not show this machine's folders.
func Load(level *assets.Level) (*Level, error) {
	loaded, err := content.Load(level)
	if err != nil {
		return nil, err
	}
	return &Level{loaded}, nil
}

// Assets returns the level as a [Tick] and a [Picture] name it.
func (l *Level) Assets() *assets.Level { return l.loaded.Assets }

// Start returns a new frame of the level at tick 0, with no players.
func (l *Level) Start() *world.Frame { return l.loaded.Start() }

// Options says who plays, and what else is to hear of the game. All may be left out.
//
// The hooks are called on any goroutine, with the session locked. They must
// be quick, must not call the session, and must not keep what they are handed.
type Options struct {
	Name       string
	Identity   string // a secret to keep: it gives [Player.ID], and a restarted game its avatar back
	Cache      string // the folder for downloaded files
	Reports    string // the folder for desync reports
	Unattended bool   // nobody would call [Session.TakeOver], so it does not wait for that for ever
	Spectate   bool   // [Join] takes no seat, until [Session.TakeSeat]
	Seats      int    // of a game that is started here; 0 is [MaxSeats]
	Advertise  Advertiser
	Relay      string     // HOST:PORT of a relay at which to register when hosting. A successor keeps to the invite's.
	Conditions Conditions // until [Session.SetConditions]
	Log        *slog.Logger

	// Pilot may change the input of the tick that follows f. On a host all of it counts,
	// and on a guest the player's own part and the commands that set. An error ends the session.
	Pilot func(f *world.Frame, player int, input *world.Input) error
	// Bot plays, on a host, the seats of [Session.AddBot], and stands in for each player who is away.
	Bot Bot
	// Stepping is given each verified tick's input just before that is simulated. After a panic in a
	// prediction or an edit, it is given the inputs that led there. So it always has the way to a crash.
	Stepping func(*world.Input)
	// Verified is given every verified tick in order. An error ends the session.
	Verified func(Tick) error
	// Hear is given each voice packet as it arrives. Packets may be lost or out of order.
	Hear func(speaker int, packet []byte)
}

// Session is one player's game. Alone it has no socket and no goroutine, and [Session.Show] runs
// the ticks that are due. Online it keeps its own time, so a window that stalls stalls nobody.
type Session struct {
	driver
	game    *assets.Game
	options Options
	scene   play.Scene
	meter   transport.Meter
	invite  Invite          // but for its secret, which the machine has
	ctx     context.Context // ends at Close
	stop    context.CancelFunc

	room       *room.Room     // if it is in this process
	client     *client.Client // if it is not
	scout      *client.Scout  // while a host looks for a rival
	listener   *listener      // of a host, or of a guest who stands by
	dialer     dialer
	past       client.Stats // from before it took over
	hostChange string       // likewise

	chatLimit *rate.Limiter
	unread    []Line

	paused  bool
	closed  bool
	fault   error
	shown   int // the last epoch that Show gave, or −1 if it has never been called
	preview *world.Frame
}

// machine is what a room with a host and a client have in common.
type machine interface {
	Update(now time.Time)
	Due() time.Time
	Drained() bool
	Player() int
	Secret() string
	Hold(input action.State, tapped action.Buttons)
	Say(packet []byte, now time.Time)
	Chat(text string, now time.Time) error
	Edit(path, value string)
	Waiting() []world.Command
}

func newSession(game *assets.Game, options Options, invite Invite) *Session {
	options.Identity = cmp.Or(options.Identity, rand.Text())
	options.Name = wire.CleanName(options.Name)
	s := &Session{game: game, options: options, invite: invite, shown: -1}
	s.log = logOrDiscard(options.Log)
	s.chatLimit = rate.NewLimiter(wire.ChatRate, wire.ChatBurst)
	s.dialer.attempts = map[string]context.CancelFunc{}
	s.update = s.advance
	s.fail = s.end
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.SetConditions(options.Conditions)
	return s
}

// Play starts a level for one player, who is there at tick 0. The clock starts at the first [Session.Show].
func Play(level *Level, options Options) *Session {
	s := newSession(level.loaded.Assets.Game, options, Invite{Room: "1"})
	host := room.Host{Name: s.options.Name, Identity: wire.NewIdentity(s.options.Identity), Scene: &s.scene}
	s.room = room.NewHosted(level.loaded, capacity(options.Seats), s.hooks(), host)
	return s
}

func (s *Session) hooks() play.Hooks {
	return play.Hooks{
		Work: s.work, Pilot: s.options.Pilot, Bot: s.options.Bot, Stepping: s.options.Stepping,
		Verified: s.options.Verified, Hear: s.options.Hear, Read: s.read, Log: s.log,
	}
}

func (s *Session) machine() machine {
	if s.room != nil {
		return s.room
	}
	return s.client
}

func (s *Session) online() bool { return s.room == nil || s.listener != nil }

func (s *Session) advance(now time.Time) time.Time {
	s.machine().Update(now)
	if s.client != nil {
		s.succeed(now)
	} else if s.listener != nil {
		s.seekRival(now)
	}
	s.dial()
	return s.machine().Due()
}

func (s *Session) end(fault error) {
	s.fault = cmp.Or(s.fault, fault)
	if s.room != nil {
		s.room.Close(wire.Failed)
	} else {
		s.client.Fail(fault)
	}
}

// Hold sets the move, the look and the buttons that are down. A tap counts in the next tick that can take it,
// however short it was. Once a new epoch has begun, the look is left alone until [Session.Show] has told of that.
func (s *Session) Hold(input action.State, tapped action.Buttons) {
	s.do(func(time.Time) {
		input.Looks = input.Looks && (s.shown < 0 || s.shown == s.scene.Epoch)
		s.machine().Hold(s.game.Rules.Actions().Limit(input), tapped)
	})
}

// Say sends a voice packet at once to those in earshot. One past [MaxVoice], or past 100 a second, is dropped.
func (s *Session) Say(packet []byte) { s.do(func(now time.Time) { s.machine().Say(packet, now) }) }

// Edit queues a command that sets a path to a JSON value, or says why it would be refused.
// The next [Picture] shows it, even while paused.
func (s *Session) Edit(path, value string) (err error) {
	s.do(func(time.Time) {
		if s.scene.Frame == nil || s.fault != nil {
			err = errors.New("there is no game to edit")
		} else if s.client != nil {
			err = s.client.MayEdit(path, value)
		}
		if err != nil {
			return
		}
		value = s.scene.Level.Assets.Alias(value)
		s.preview = s.copyEdited(s.preview)
		err = s.tryEdit(world.Command{Kind: world.Set, Path: path, Value: value})
		if err == nil {
			s.machine().Edit(path, value)
			s.scene.Changed()
		}
	})
	return err
}

func (s *Session) tryEdit(command world.Command) error {
	survived := false
	defer func() {
		if hooks := s.hooks(); !survived {
			hooks.BeforeStep(&world.Input{Commands: append(slices.Clone(s.machine().Waiting()), command)})
		}
	}()
	err := s.preview.Apply(command)
	survived = true
	return err
}

// SetInputDelay has a guest's own input show some ticks late, so that as many fewer are predicted.
// A host's is never late.
func (s *Session) SetInputDelay(ticks int) {
	s.do(func(time.Time) {
		if s.client != nil {
			s.client.SetDelay(max(0, min(ticks, MaxInputDelay)))
		}
	})
}

// SetConditions adds lag, jitter and loss to all of the session's datagrams, from now on.
func (s *Session) SetConditions(conditions Conditions) { s.meter.Conditions.Store(&conditions) }

// Close ends the session. Online it waits up to half a second for the others to hear. No hook is called after it.
func (s *Session) Close() {
	online := false
	s.do(func(time.Time) {
		online = s.online() && s.ctx.Err() == nil
		s.closed = true
		if s.listener != nil {
			s.listener.resign()
		}
		if s.room != nil {
			s.room.Close(wire.Closed)
		} else {
			s.client.Leave()
		}
	})
	if online {
		s.linger(func() bool { return s.machine().Drained() })
	}
	s.stop()
	s.do(func(time.Time) {
		if s.caller() != nil {
			s.caller().Disconnect()
		}
		if s.listener != nil {
			s.listener.Close()
		}
	})
}
