package shell

import (
	"io"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/session"
	"tumbledown/app/present"
	"tumbledown/assets"
	"tumbledown/editor"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

// Options says what a window starts with. With no Level, Edit, Invite or Replay, that is the title.
type Options struct {
	Level  string
	Climb  levels.Climb // if that is the Level
	Edit   string       // a level to open in the editor
	Host   string       // HOST:PORT, on which the level is opened to friends
	Invite *netplay.Invite
	Link   *netplay.Invite // to ask about on the title
	Replay *editor.Timeline

	Spectate bool // in the game of the Invite
	Seats    int  // of every game that is started here; 0 is all

	Name      string // in place of the one in the settings
	Relay     string // in place of the one in the settings
	Advertise netplay.Advertiser
	Hooks     *session.Hooks // for every game; may be nil
	Faults    <-chan error   // to tell the player of, such as a recording that has failed; may be nil
	// Opened is called once there is a window, before the first tick. Hosted is called once friends can join.
	Opened func() error
	Hosted func(netplay.Invite) error

	Width, Height int          // or 0 for a size that suits the screen
	Quality       *gfx.Quality // in place of the one in the settings
	Inspect       bool
	Screenshot    string // the file in which to save the frame of AtTick, before it ends
	AtTick        world.Tick

	Notice   string // to show at the start
	Version  string // heads a crash's log
	Messages io.Writer
	Game     *assets.Game

	Presenters present.List
}
