package agones

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"tumbledown/netplay"
)

// Options says how a server keeps to its fleet.
type Options struct {
	Port string        // the sidecar's
	Beat time.Duration // between reports
	Idle time.Duration // for which an allocated server waits with nobody in it
	Log  *slog.Logger
}

// Member is a server in a fleet.
type Member struct {
	Host string // the address at which Agones says that it is reached
	Port int

	options Options
	sidecar *sidecar
	trouble string // the last that was logged

	server *netplay.Server
	ledger
	wantedAt time.Time // when an invite was last handed out, or a room had a player
	closed   bool      // to allocations
}

// Join waits for the sidecar, which may start after the server, and for the address.
func Join(ctx context.Context, options Options) (*Member, error) {
	sidecar, err := newSidecar(options.Port)
	if err != nil {
		return nil, err
	}
	m := &Member{options: options, sidecar: sidecar}
	return m, m.retry(ctx, func() error {
		g, err := sidecar.gameServer()
		m.Host = g.Status.Address
		m.Port = g.port()
		if err == nil && (m.Host == "" || m.Port == 0) {
			return errors.New("the GameServer has no address and port")
		}
		return err
	})
}

// retry is for the start, which cannot go on without an answer.
func (m *Member) retry(ctx context.Context, try func() error) error {
	const tries = 60
	for i := 1; ; i++ {
		err := try()
		m.note(err)
		if err == nil {
			return nil
		}
		if i == tries {
			return fmt.Errorf("the Agones sidecar at %s: %w", m.sidecar.address, err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(m.options.Beat / 2):
		}
	}
}

// note logs a trouble once, however long it lasts. None stops a game.
func (m *Member) note(err error) {
	trouble := ""
	if err != nil {
		trouble = err.Error()
	}
	if err != nil && trouble != m.trouble {
		m.options.Log.Warn("a call to the Agones sidecar has failed", "cause", err)
	}
	m.trouble = trouble
}

// Offer publishes a server's invites, and then says that it is ready.
func (m *Member) Offer(ctx context.Context, server *netplay.Server) error {
	m.server = server
	for number, room := range server.Rooms() {
		m.games = append(m.games, game{room: number, invite: room.Invite.String()})
	}
	m.offered = len(m.games)
	err := m.retry(ctx, func() error {
		err := m.sidecar.signal("health")
		for i := 0; i < len(m.games) && err == nil; i++ {
			err = m.sidecar.annotate(inviteKey(i), m.games[i].invite)
		}
		return err
	})
	if err != nil {
		return err
	}
	// A GameServer that has no counter is allocated whole.
	m.note(cmp.Or(m.sidecar.updateCounter(roomsCounter, "count", 0),
		m.sidecar.updateCounter(roomsCounter, "capacity", len(m.games))))

	// The sidecar writes them a moment later, and an allocation before that would find none.
	for tries := 0; tries < 20 && ctx.Err() == nil; tries++ {
		if g, _ := m.sidecar.gameServer(); m.isPublished(&g, len(m.games)-1) {
			break
		}
		time.Sleep(m.options.Beat / 10)
	}
	return m.retry(ctx, func() error { return m.sidecar.signal("ready") })
}

// Report tells Agones how the rooms are. Call it once a beat. It reports whether the server is still wanted.
func (m *Member) Report(rooms []netplay.RoomStatus, now time.Time) (wanted bool) {
	var failures []error
	if slices.ContainsFunc(rooms, func(room netplay.RoomStatus) bool { return room.Err == nil }) {
		failures = append(failures, m.sidecar.signal("health"))
	}
	g, err := m.sidecar.gameServer()
	if err != nil {
		m.note(err)
		return true
	}
	occupied := countOccupied(rooms)
	if occupied > 0 || g.Status.State != "Allocated" || m.wantedAt.IsZero() {
		m.wantedAt = now
	}
	if occupied > 0 && g.Status.State == "Ready" { // Else the fleet could scale it away under them.
		failures = append(failures, m.sidecar.signal("allocate"))
	}
	// An allocation may slip in as it closes, so it waits for that one's players too.
	if now.Sub(m.wantedAt) >= m.options.Idle*4/5 {
		m.Close()
	}
	m.note(errors.Join(append(failures, m.count(&g, rooms, now))...))
	return g.Status.State != "Shutdown" && now.Sub(m.wantedAt) < m.options.Idle
}

// Close has no more rooms handed out, from the next report on.
func (m *Member) Close() { m.closed = true }

// Leave has Agones delete the GameServer.
func (m *Member) Leave() { m.note(m.sidecar.signal("shutdown")) }
