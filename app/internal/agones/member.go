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
//
// The counter "rooms" counts those that have been handed out. An allocation adds one to it, and the sum is the number
// of its room, whose invite is in the annotation "invite-N". So no room is handed out twice, and the count never falls:
// once all who came have left, the server stops, and the fleet starts one with new invites.
type Member struct {
	Host string // the address at which Agones says that it is reached
	Port int

	options Options
	sidecar *sidecar
	trouble string // the last that was logged

	handedOut int
	wantedAt  time.Time // when a room was last handed out, or had a player
	closed    bool      // to allocations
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

// Offer publishes the invites, and then says that the server is ready.
func (m *Member) Offer(ctx context.Context, rooms []netplay.RoomStatus) error {
	key := func(room netplay.RoomStatus) string { return "invite-" + room.Invite.Room }
	err := m.retry(ctx, func() error {
		err := m.sidecar.signal("health")
		for i := 0; i < len(rooms) && err == nil; i++ {
			err = m.sidecar.annotate(key(rooms[i]), rooms[i].Invite.String())
		}
		return err
	})
	if err != nil {
		return err
	}
	// A GameServer that has no counter is allocated whole.
	m.note(cmp.Or(m.sidecar.setRooms("count", 0), m.sidecar.setRooms("capacity", len(rooms))))

	// The sidecar writes them a moment later, and an allocation before that would find none.
	for last, tries := rooms[len(rooms)-1], 0; tries < 20 && ctx.Err() == nil; tries++ {
		if g, _ := m.sidecar.gameServer(); g.Meta.Annotations[annotationPrefix+key(last)] == last.Invite.String() {
			break
		}
		time.Sleep(m.options.Beat / 10)
	}
	return m.retry(ctx, func() error { return m.sidecar.signal("ready") })
}

// Report tells Agones how the rooms are. Call it once a beat. It reports whether the server is still wanted.
func (m *Member) Report(rooms []netplay.RoomStatus, now time.Time) (wanted bool) {
	var health error
	if slices.ContainsFunc(rooms, func(room netplay.RoomStatus) bool { return room.Err == nil }) {
		health = m.sidecar.signal("health")
	}
	g, err := m.sidecar.gameServer()
	if err != nil {
		m.note(err)
		return true
	}
	m.note(errors.Join(health, m.count(&g, rooms, now)))
	if g.Status.State != "Allocated" {
		m.wantedAt = now
	}
	// An allocation may slip in as it closes, so it waits for that one's players too.
	idle := now.Sub(m.wantedAt)
	if idle >= m.options.Idle*4/5 {
		m.Close()
	}
	return g.Status.State != "Shutdown" && idle < m.options.Idle
}

// count follows the allocations, and makes up for them where players have come by an invite that none gave out.
func (m *Member) count(g *gameServer, rooms []netplay.RoomStatus, now time.Time) (err error) {
	counter, counted := g.Status.Counters[roomsCounter]
	last := 0 // of the rooms with players
	for i, room := range rooms {
		if room.Occupied() {
			last = i + 1
		}
	}
	if last > 0 || counter.Count > m.handedOut || m.wantedAt.IsZero() {
		m.wantedAt = now
	}
	m.handedOut = counter.Count
	if counted && last > counter.Count && !m.closed {
		m.handedOut = last
		err = m.sidecar.setRooms("count", last)
	}
	if last > 0 && g.Status.State == "Ready" { // Else the fleet could scale it away under them.
		err = errors.Join(err, m.sidecar.signal("allocate"))
	}
	return err
}

// Close has no more rooms handed out.
func (m *Member) Close() {
	if m.closed {
		return
	}
	g, err := m.sidecar.gameServer()
	if counter, counted := g.Status.Counters[roomsCounter]; counted {
		err = m.sidecar.setRooms("capacity", counter.Count)
	}
	m.closed = err == nil
	m.note(err)
}

// Leave has Agones delete the GameServer.
func (m *Member) Leave() { m.note(m.sidecar.signal("shutdown")) }
