package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"strconv"
	"time"

	"tumbledown/app/internal/agones"
	"tumbledown/netplay"
)

type fleetFlags struct {
	Agones bool          `help:"Run in a fleet, by the Agones sidecar on AGONES_SDK_HTTP_PORT. It gets the invites, which are not printed."`
	Drain  time.Duration `default:"30m" placeholder:"30m" help:"With --agones: how long games may go on after SIGTERM (default: 30m)."`
	Idle   time.Duration `default:"5m" placeholder:"5m" help:"With --agones: how long an allocated server waits with no players, before it stops (default: 5m)."`
}

// beat is how often a server looks at its rooms.
var beat = time.Second

func (f *fleetFlags) checkTimes() error {
	if f.Drain < 0 || f.Idle <= 0 {
		return errors.New("--drain cannot be negative, and --idle must be more than 0")
	}
	return nil
}

// joinFleet returns the server's place in it, and takes from that whatever --advertise leaves out.
func (s *serveCommand) joinFleet(ctx context.Context, log *slog.Logger) (*agones.Member, error) {
	member, err := agones.Join(ctx,
		agones.Options{Port: os.Getenv("AGONES_SDK_HTTP_PORT"), Beat: beat, Idle: s.Idle, Log: log})
	if err != nil {
		return nil, err
	}
	s.Advertise.host = cmp.Or(s.Advertise.host, member.Host)
	s.Advertise.port = cmp.Or(s.Advertise.port, strconv.Itoa(member.Port))
	return member, nil
}

// serveFleet runs until a signal comes or the server is no longer wanted, and then until its games have ended.
func (f *fleetFlags) serveFleet(c *console, member *agones.Member, server *netplay.Server, log *slog.Logger) error {
	if err := member.Offer(c.ctx, server); err != nil {
		return err
	}
	log.Info("ready")
	wanted := func(rooms []netplay.RoomStatus) bool { return member.Report(rooms, time.Now()) }
	if err := awaitEnd(c, server, wanted); err != nil {
		return err
	}
	log.Info("draining", "at_most", f.Drain.String())
	member.Close()
	for end := time.Now().Add(f.Drain); ; time.Sleep(beat) {
		member.Report(server.Rooms(), time.Now())
		if server.CloseEmpty() == 0 || !time.Now().Before(end) {
			return nil
		}
	}
}
