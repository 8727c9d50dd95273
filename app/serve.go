package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tumbledown/app/internal/agones"
	"tumbledown/app/internal/lan"
	"tumbledown/app/internal/monitor"
	"tumbledown/app/internal/record"
	"tumbledown/app/internal/session"
	"tumbledown/internal/safefile"
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

type serveCommand struct {
	Level          string        `arg:"" default:"dungeon" help:"${level}"`
	Listen         listenAddress `default:":47800" placeholder:"HOST:PORT" help:"The UDP address to listen on; port 0 picks one (default: :47800, on every interface)."`
	Advertise      advertised    `placeholder:"HOST:PORT" help:"The address that invites carry; a name or an IPv6 address will do."`
	Rooms          int           `default:"1" placeholder:"N" help:"How many games to hold (default: 1)."`
	Metrics        listenAddress `placeholder:"HOST:PORT" help:"Serve /metrics and /healthz over HTTP on this address."`
	Record         string        `placeholder:"FILE" help:"Save a replay. With several rooms, each has its number put into the name."`
	Invites        string        `env:"TUMBLEDOWN_INVITES" placeholder:"FILE" help:"Write the invites to this file, and do not print them."`
	AllowEdits     bool          `help:"Let players edit the game with the inspector."`
	HearSpectators bool          `help:"Let spectators be heard, by voice and chat."`
	SecretFile     string        `placeholder:"FILE" help:"Keep the invites the same from start to start, by a secret in this file. It is made if there is none."`
	fleetFlags
	seatsFlag
	relayFlag
	climbFlags
}

// listenAddress is HOST:PORT, where HOST may be empty and PORT may be 0.
type listenAddress string

func (a *listenAddress) UnmarshalText(text []byte) error {
	_, port, unsplit := net.SplitHostPort(string(text))
	if _, err := strconv.ParseUint(port, 10, 16); cmp.Or(unsplit, err) != nil {
		return errors.New("write it as HOST:PORT, such as 127.0.0.1:47800, [::1]:47800, or :47800 for every interface")
	}
	*a = listenAddress(text)
	return nil
}

// advertised is the address for an invite. A part that is left out is the socket's own.
type advertised struct{ host, port string }

func (a *advertised) UnmarshalText(text []byte) (err error) {
	if a.host, a.port, err = net.SplitHostPort(string(text)); err != nil {
		a.host = strings.Trim(string(text), "[]")
	}
	if a.port == "0" {
		a.port = ""
	}
	_, err = netplay.CheckAddress(net.JoinHostPort(a.host, cmp.Or(a.port, "1")))
	if err != nil {
		return errors.New("write it as the HOST:PORT that friends can reach, " +
			"such as example.org:47800 or [2001:db8::1]:47800")
	}
	return nil
}

// address is a [netplay.Advertiser].
func (a advertised) address(listening netip.AddrPort) string {
	if a.host == "" {
		return lan.Advertise(listening)
	}
	return net.JoinHostPort(a.host, cmp.Or(a.port, strconv.Itoa(int(listening.Port()))))
}

func (s *serveCommand) Validate() error {
	const most = 1000
	if s.Rooms < 1 || s.Rooms > most {
		return fmt.Errorf("--rooms must be from 1 to %d", most)
	}
	return cmp.Or(s.checkTimes(), s.check(s.Level))
}

func (s *serveCommand) Run(c *console) error {
	secret, err := keepSecret(s.SecretFile)
	if err != nil {
		return fmt.Errorf("--secret-file: %w", err)
	}
	if err := inviteLists.Check(s.Invites, s.SecretFile); err != nil {
		return err
	}
	err = s.serve(c, secret)
	if errors.Is(err, context.Canceled) { // A signal has come while it waited for a sidecar.
		return nil
	}
	return err
}

func (s *serveCommand) serve(c *console, secret string) (err error) {
	level, err := s.load(c, s.Level)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewJSONHandler(c.messages, nil))
	var member *agones.Member
	if s.Agones {
		if member, err = s.joinFleet(c.ctx, log); err != nil {
			return err
		}
		defer member.Leave()
	}
	options := netplay.ServerOptions{
		Listen: string(s.Listen), Advertise: s.Advertise.address, Rooms: s.Rooms, AllowEdits: s.AllowEdits, Log: log,
		NewBot: session.NewBot, Relay: string(s.Relay), Seats: int(s.Seats), HearSpectators: s.HearSpectators,
		Secret: secret,
	}

	var watchers net.Listener
	if s.Metrics != "" {
		if watchers, err = net.Listen("tcp", string(s.Metrics)); err != nil {
			return fmt.Errorf("--metrics: %w", err)
		}
		defer watchers.Close()
	}
	var recorders []*record.Recorder
	defer func() {
		for _, recorder := range recorders {
			err = cmp.Or(err, recorder.Close())
		}
	}()
	for room := 0; room < s.Rooms && s.Record != ""; room++ {
		recorder, err := record.Options{File: s.replayName(room), KeepOld: true, Failed: func(cause error) {
			log.Error("the recording has ended, and the game goes on", "room", room+1, "cause", cause)
		}}.Start()
		if err != nil {
			return err
		}
		recorders = append(recorders, recorder)
		options.Stepping = func(room int, input *world.Input) { recorders[room].Stepping(input) }
	}
	fresh := &climbs{game: c.game, choice: s.climb(), log: log, ended: make([]atomic.Pointer[time.Time], s.Rooms)}
	options.Verified = func(room int, tick netplay.Tick) error {
		fresh.verified(room, tick)
		if recorders == nil {
			return nil
		}
		return recorders[room].Add(tick)
	}

	server, err := netplay.Serve(level, options)
	if err != nil {
		return err
	}
	defer log.Info("stopped")
	defer server.Close()
	if c.game.IsClimb(s.Level) {
		ctx, stop := context.WithCancel(context.WithoutCancel(c.ctx))
		var renewing sync.WaitGroup
		defer renewing.Wait()
		defer stop()
		renewing.Go(func() { fresh.renew(ctx, server) })
	}
	if watchers != nil {
		defer monitor.Serve(watchers, server, log)()
	}
	if err := s.announce(c, server, log); err != nil {
		return err
	}
	if s.Agones {
		return s.serveFleet(c, member, server, log)
	}
	return awaitEnd(c, server, func([]netplay.RoomStatus) bool { return true })
}

func (s *serveCommand) replayName(room int) string {
	if s.Rooms == 1 {
		return s.Record
	}
	extension := filepath.Ext(s.Record)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(s.Record, extension), room+1, extension)
}

// announce gives out the invites. They stay out of the log, which more people read than are to play.
func (s *serveCommand) announce(c *console, server *netplay.Server, log *slog.Logger) error {
	rooms := server.Rooms()
	address := rooms[0].Invite.Address
	log.Info("listening", "listen", server.Listening().String(), "address", address,
		"rooms", len(rooms), "game_level", s.Level)
	if caveat := session.Caveat(rooms[0].Invite); caveat != "" {
		log.Info(caveat + " For the internet, give --relay, or forward the UDP port and give --advertise.")
	}
	var lines []byte
	for _, room := range rooms {
		lines = appendInvite(lines, room.Invite)
	}
	if s.Invites != "" {
		log.Info("the invites are in a file, which `tumbledown invites FILE` prints", "file", s.Invites)
		return safefile.WriteSecret(s.Invites, lines)
	}
	if s.Agones {
		return nil
	}
	_, err := c.stdout.Write(lines)
	return err
}

// awaitEnd waits for a signal, for a fault to have ended every room, or for the server to be no longer wanted.
func awaitEnd(c *console, server *netplay.Server, wanted func([]netplay.RoomStatus) bool) error {
	for {
		select {
		case <-c.ctx.Done():
			return nil
		case <-time.After(beat):
		}
		rooms := server.Rooms()
		if !slices.ContainsFunc(rooms, func(room netplay.RoomStatus) bool { return room.Err == nil }) {
			return fmt.Errorf("every room has ended: %w", rooms[0].Err)
		}
		if !wanted(rooms) {
			return nil
		}
	}
}
