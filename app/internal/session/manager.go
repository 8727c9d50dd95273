package session

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/saves"
	"tumbledown/assets"
	"tumbledown/netplay"
)

// Manager keeps the session that is being played. It hosts, joins, leaves and changes level without holding up its
// caller, and is for one goroutine.
type Manager struct {
	Game    *assets.Game
	Current *netplay.Session // nil until the first level has loaded, or a game is joined
	Status  netplay.Status   // as of the last update
	Options netplay.Options  // for the next session
	Level   string           // the name or path of the last that was loaded here
	Err     error            // why the last request failed
	Book    *saves.Book      // where climbs are saved and counted; with none, they are not

	picture    netplay.Picture
	epoch      int // as the picture's, but it goes on from one session to the next
	task       *task
	sharing    sharing
	inputDelay int
	notices    []string
	wentAway   []netplay.Player // since the last picture
	warnings   []error
	workers    sync.WaitGroup

	follower follower
	run      *run
	result   *Result
}

// task is slow work on the side.
type task struct {
	what     string
	began    time.Time
	cancel   context.CancelFunc
	finished chan func() error
}

// NewManager returns one with no session.
func NewManager(game *assets.Game, options netplay.Options) *Manager {
	m := &Manager{Game: game, Options: options, Level: levels.Home, Status: netplay.Status{Phase: netplay.Loading}}
	m.Options.Bot = NewBot()
	m.Options.Verified = func(tick netplay.Tick) error {
		m.follower.verified(tick)
		if options.Verified == nil {
			return nil
		}
		return options.Verified(tick)
	}
	return m
}

// Update takes in what has finished since the last drawn frame.
func (m *Manager) Update(now time.Time) {
	if t := m.task; t != nil {
		select {
		case finish := <-t.finished:
			m.task = nil
			m.Err = finish()
			t.cancel()
		default:
		}
	}
	if m.Current != nil {
		m.takeStatus()
	}
	m.updateClimb()
	m.updateSharing(now)
}

func (m *Manager) takeStatus() {
	before := m.Status
	m.Status = m.Current.Status()
	if public := m.Forwarded(); public.IsValid() {
		_ = m.Status.Invite.Add(public.String()) // lan.Advertise leaves room for it.
	}
	m.noteChanges(&before)
}

// Picture runs the ticks that are due, and returns the present. It has no level while there is no game.
// Its epoch is never negative, and its frames and events are good until the next call.
func (m *Manager) Picture() netplay.Picture {
	if m.Current != nil {
		before := m.picture.Epoch
		m.Current.Show(&m.picture)
		if m.picture.Epoch != before {
			m.epoch++
		}
		m.noteAbsences()
		if m.picture.Frame != nil && !m.OnCrag() {
			m.InviteBot(false)
		}
	}
	picture := m.picture
	picture.Epoch = m.epoch
	return picture
}

// Busy returns the slow work that is under way, or "", and when it began.
func (m *Manager) Busy() (what string, began time.Time) {
	if m.task == nil {
		return "", began
	}
	return m.task.what, m.task.began
}

// Guests returns the other people in a game that is hosted here.
func (m *Manager) Guests() []netplay.Player {
	if !m.Status.Hosting || m.Status.Phase != netplay.Playing {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Status.Players), func(p netplay.Player) bool { return p.Host || p.Bot })
}

// Cancel gives up the slow work.
func (m *Manager) Cancel() {
	if m.task != nil {
		m.task.cancel()
		m.task = nil
	}
}

// startTask starts slow work in place of any other. What that returns is run by a later update, unless it has been
// cancelled.
func (m *Manager) startTask(what string, work func(context.Context) (finish func() error)) {
	m.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	t := &task{what, time.Now(), cancel, make(chan func() error)}
	m.task = t
	m.Err = nil
	m.workers.Go(func() {
		select {
		case t.finished <- work(ctx):
		case <-ctx.Done():
		}
	})
}

// Play goes to a level by its name or path, as [Manager.Enter] does.
func (m *Manager) Play(name string) { m.Enter(StartLoad(m.Game, name)) }

// Enter goes to a level once it has loaded. A host takes everyone there, and a guest leaves to play it alone.
func (m *Manager) Enter(load *Load) {
	var hosted *netplay.Session
	if m.Status.Hosting && m.Status.Online && m.Status.Phase == netplay.Playing {
		hosted = m.Current
	}
	if m.Book == nil {
		load.Unsaved()
	}
	load = m.unrankLocked(load)
	slot := load.slot
	m.startTask("Loading "+filepath.Base(load.Name), func(ctx context.Context) func() error {
		select {
		case <-load.done:
		case <-ctx.Done():
			return nil
		}
		err := load.err
		if err == nil && hosted != nil {
			m.follower.expect(load.level.Assets(), slot)
			err = hosted.ChangeLevel(load.level) // Here, since it lists the level's files.
		}
		return func() error {
			if err != nil {
				return err
			}
			m.Level = load.Name
			m.warnings = append(m.warnings, load.warnings...)
			if hosted == nil {
				m.follower.expect(load.level.Assets(), slot)
				m.PlayAlone(load.level)
			}
			return nil
		}
	})
}

// PlayAlone leaves the present game for a new one of a level that is loaded, and returns that.
func (m *Manager) PlayAlone(level *netplay.Level) *netplay.Session {
	m.end()
	m.follower.reset(false)
	m.enter(netplay.Play(level, m.Options))
	return m.Current
}

// JoinPasted leaves the present game for that of an invite in some text.
func (m *Manager) JoinPasted(text string) {
	invite, err := netplay.ParseInvite(text)
	m.Err = err
	if err == nil {
		m.Join(invite)
	}
}

// Join leaves the present game for a friend's.
func (m *Manager) Join(invite netplay.Invite) { m.join(invite, false) }

// Watch is [Manager.Join] as a spectator.
func (m *Manager) Watch(invite netplay.Invite) { m.join(invite, true) }

func (m *Manager) join(invite netplay.Invite, spectate bool) {
	m.Stop()
	m.follower.reset(true)
	options := m.Options
	options.Spectate = spectate
	m.enter(netplay.Join(m.Game, invite, options))
}

// Leave ends the present game, or the wait for one, and loads the level behind the title.
func (m *Manager) Leave() {
	m.end()
	m.Play(levels.Home)
}

// Stop ends the present game, or the wait for one, and starts no other.
func (m *Manager) Stop() {
	m.Cancel()
	m.end()
}

// end must come before a new session, so that two never share the hooks.
func (m *Manager) end() {
	if m.Current != nil {
		m.Current.Close()
	}
	m.updateClimb()
	m.Current = nil
	m.run = nil
	m.result = nil
	m.picture = netplay.Picture{}
	m.epoch++
	m.Status = netplay.Status{Phase: netplay.Loading}
	m.stopSharing()
}

func (m *Manager) enter(session *netplay.Session) {
	m.Current = session
	m.Status = session.Status()
	session.SetInputDelay(m.inputDelay)
}

// SetInputDelay holds back a guest's own input by some ticks, in this game and the next.
func (m *Manager) SetInputDelay(ticks int) {
	if ticks != m.inputDelay && m.Current != nil {
		m.Current.SetInputDelay(ticks)
	}
	m.inputDelay = ticks
}

// Close leaves the game, and has the router close the port.
func (m *Manager) Close() {
	m.Stop()
	m.Search(false)
	m.workers.Wait()
	if m.Book != nil {
		m.Book.Wait()
	}
}
