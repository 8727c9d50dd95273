//go:build cgo

package shell

import (
	"cmp"

	"tumbledown/app/internal/menu"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/window"
	"tumbledown/app/present"
	"tumbledown/app/view"
	"tumbledown/assets"
	"tumbledown/editor"
	"tumbledown/gfx"
	"tumbledown/internal/userdir"
)

// gameView shows a game or a replay, with the menus and the inspector over it. It is what the screens [title],
// [playing] and [watching] have in common, and it lasts from one to the next.
//
// Input goes to the session, and pictures come from it. The timeline is told every tick, so that the inspector can
// go back to before it was opened, but it has a part in what is shown only while it is active.
type gameView struct {
	*shell
	player    session.LocalPlayer
	timeline  *editor.Timeline
	inspector *editor.Inspector

	view        *view.View
	scene       *gfx.Scene // as last drawn
	picture     uint32     // the texture that the scene is shown from, between panels
	corrections []present.Correction

	behind behind

	mouseFree  bool // for the panels
	menuPaused bool // the game was running when the menu stopped it
}

func (g *gameView) open() {
	g.view = view.New(g.Presenters)
	g.timeline = cmp.Or(g.Replay, editor.NewTimeline())
	g.inspector = editor.NewInspector(g.timeline, editor.InspectorOptions{
		Levels: levelsFolder(), Replays: userdir.Config("replays"),
		Overlays: g.Presenters.Overlays(),
	})
	g.inspector.Open = g.Inspect
	g.mouseFree = g.Inspect
}

func (g *gameView) close() {
	g.inspector.Close()
	g.timeline.Close()
}

// followSession brings the player and the timeline to the session, which may be a new one.
func (g *gameView) followSession() {
	g.timeline.Follow(g.session.Current)
	g.player.Status = g.session.Status
	if g.timeline.Active() {
		g.player.Status = g.timeline.Status()
	}
	g.player.Hat = g.session.Book.Progress.Worn()
	g.player.Session = g.session.Current
	if g.timeline.Past() || g.Hooks != nil && g.Hooks.Scripted() {
		g.player.Session = nil
	}
}

func (g *gameView) handle(happened window.Happened) {
	g.handleMute(g.menu.IsOpen() || g.menu.Chatting())
	g.handleWindow(happened)
	g.handleInput()
}

func (g *gameView) update(seconds float32) {
	g.advance(seconds)
	g.present(seconds, 0)
}

// advance gives the player the picture of some seconds later.
func (g *gameView) advance(seconds float32) {
	if !g.timeline.Active() {
		g.player.See(g.session.Picture())
		return
	}
	g.timeline.Advance(seconds)
	g.player.See(g.timeline.Show(g.session.Picture()))
}

func (g *gameView) level() *assets.Level { return g.player.Level }

// grant does what the player has chosen in a menu.
func (g *gameView) grant(request menu.Request) {
	switch request.Kind {
	case menu.EnterGame:
		g.show(playing{g})
	case menu.LeaveGame:
		g.leaveGame()
	case menu.Edit:
		g.session.Err = g.openEditor(request.Level)
		if g.session.Err == nil {
			g.show(g.editor)
		}
	case menu.BackToEditor:
		g.show(g.editor)
	case menu.ToggleInspector:
		g.toggleInspector()
	case menu.ToggleNetwork:
		g.togglePanel(&g.inspector.NetworkOpen)
	case menu.ResetHints:
		g.settings.Hints = true
		g.hud.ResetHints()
	case menu.Quit:
		g.askToQuit(nil)
	}
}
