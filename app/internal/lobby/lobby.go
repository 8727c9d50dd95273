// Package lobby is what the menu does: it keeps the session that is being played, and hosts, joins, leaves
// and changes level without holding up the window. It imports netplay and reach, and knows nothing of ImGui.
package lobby

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay"
)

// HomeLevel is the level behind the title.
const HomeLevel = "dungeon"

// Lobby is for one goroutine.
type Lobby struct {
	Game    *assets.Game
	Session *netplay.Session // nil until the first level has loaded, or a game is joined
	Status  netplay.Status   // as of the last update
	Options netplay.Options  // for the next session
	Level   string           // the name or path of the last that was loaded here
	Err     error            // why the last request failed

	chore      *chore
	door       door
	inputDelay int
	notices    []string
	workers    sync.WaitGroup
}

// chore is slow work on the side.
type chore struct {
	what     string
	began    time.Time
	cancel   context.CancelFunc
	finished chan func() error
}

// New returns a lobby with no session.
func New(game *assets.Game, options netplay.Options) *Lobby {
	return &Lobby{Game: game, Options: options, Level: HomeLevel, Status: netplay.Status{Phase: netplay.Loading}}
}

// Update takes in what has finished since the last drawn frame.
func (l *Lobby) Update(now time.Time) {
	if c := l.chore; c != nil {
		select {
		case finish := <-c.finished:
			l.chore = nil
			l.Err = finish()
			c.cancel()
		default:
		}
	}
	if l.Session != nil {
		before := l.Status
		l.Status = l.Session.Status()
		l.notices = appendNotices(l.notices, &before, &l.Status)
	}
	l.tendDoor(now)
}

// Busy returns the slow work that is under way, or "", and when it began.
func (l *Lobby) Busy() (what string, began time.Time) {
	if l.chore == nil {
		return "", began
	}
	return l.chore.what, l.chore.began
}

// Guests returns the others in a game that is hosted here.
func (l *Lobby) Guests() []netplay.Player {
	if !l.Status.Hosting || l.Status.Phase != netplay.Playing {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(l.Status.Players), func(p netplay.Player) bool { return p.Host })
}

// Cancel gives up the slow work.
func (l *Lobby) Cancel() {
	if l.chore != nil {
		l.chore.cancel()
		l.chore = nil
	}
}

// begin starts slow work in place of any other. What it returns is run by a later update, unless it has been cancelled.
func (l *Lobby) begin(what string, work func(context.Context) (finish func() error)) {
	l.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	c := &chore{what, time.Now(), cancel, make(chan func() error)}
	l.chore = c
	l.Err = nil
	l.workers.Go(func() {
		select {
		case c.finished <- work(ctx):
		case <-ctx.Done():
		}
	})
}

// Play goes to a level by its name or path, as [Lobby.Enter] does.
func (l *Lobby) Play(name string) { l.Enter(StartLoad(l.Game, name)) }

// Enter goes to a level once it has loaded. A host takes everyone there, and a guest leaves to play it alone.
func (l *Lobby) Enter(load *Load) {
	var hosted *netplay.Session
	if l.Status.Hosting && l.Status.Online && l.Status.Phase == netplay.Playing {
		hosted = l.Session
	}
	l.begin("Loading "+filepath.Base(load.Name), func(ctx context.Context) func() error {
		select {
		case <-load.done:
		case <-ctx.Done():
			return nil
		}
		err := load.err
		if err == nil && hosted != nil {
			err = hosted.ChangeLevel(load.level) // Here, since it lists the level's files.
		}
		return func() error {
			if err != nil {
				return err
			}
			l.Level = load.Name
			if hosted == nil {
				l.PlayAlone(load.level)
			}
			return nil
		}
	})
}

// PlayAlone leaves the present game for a new one of a level that is loaded, and returns that.
func (l *Lobby) PlayAlone(level *netplay.Level) *netplay.Session {
	l.end()
	l.enter(netplay.Play(level, l.Options))
	return l.Session
}

// JoinPasted leaves the present game for that of an invite in some text.
func (l *Lobby) JoinPasted(text string) {
	invite, err := netplay.ParseInvite(text)
	l.Err = err
	if err == nil {
		l.Join(invite)
	}
}

// Join leaves the present game for a friend's.
func (l *Lobby) Join(invite netplay.Invite) {
	l.Cancel()
	l.end()
	l.enter(netplay.Join(l.Game, invite, l.Options))
}

// Leave ends the present game, or the wait for one, and loads the level behind the title.
func (l *Lobby) Leave() {
	l.end()
	l.Play(HomeLevel)
}

// end must come before a new session, so that two never share the hooks.
func (l *Lobby) end() {
	if l.Session != nil {
		l.Session.Close()
	}
	l.Session = nil
	l.Status = netplay.Status{Phase: netplay.Loading}
	l.shutDoor()
}

func (l *Lobby) enter(session *netplay.Session) {
	l.Session = session
	l.Status = session.Status()
	session.SetInputDelay(l.inputDelay)
}

// SetInputDelay holds back a guest's own input by some ticks, in this game and the next.
func (l *Lobby) SetInputDelay(ticks int) {
	if ticks != l.inputDelay && l.Session != nil {
		l.Session.SetInputDelay(ticks)
	}
	l.inputDelay = ticks
}

// Close leaves the game, and has the router close the port.
func (l *Lobby) Close() {
	l.Cancel()
	l.end()
	l.Search(false)
	l.workers.Wait()
}
