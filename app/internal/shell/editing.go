//go:build cgo

package shell

import (
	"context"
	"fmt"

	"tumbledown/app/internal/hud"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/window"
	"tumbledown/app/internal/window/pace"
	"tumbledown/app/present"
	"tumbledown/app/view"
	"tumbledown/assets"
	"tumbledown/editor"
	"tumbledown/gfx"
	"tumbledown/internal/userdir"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// editing is the screen of the level editor. It stays open behind a game that is played from it.
type editing struct {
	*shell
	*editor.LevelEditor
	levelView, thumbnailView *view.View
	seconds                  float32 // of the present step
}

// openEditor needs no window, so that a bad file is reported before one flashes up.
func (s *shell) openEditor(level string) (err error) {
	e := &editing{shell: s}
	e.LevelEditor, err = editor.OpenLevelEditor(editor.LevelEditorOptions{
		Level: level, Levels: levelsFolder(), Autosaves: userdir.Config("unsaved"),
		Game: s.Game, Gizmos: s.Presenters.Gizmos(), Thumbnail: e.thumbnail,
	})
	if err == nil {
		s.editor = e
	}
	return err
}

func (s *shell) closeEditor() {
	if s.editor == nil {
		return
	}
	if err := s.editor.Close(); err != nil {
		fmt.Fprintln(s.Messages, "unsaved work could not be kept:", err)
	}
}

// enter ends the game, unless friends are in it.
func (e *editing) enter() {
	if e.levelView == nil {
		e.levelView = view.New(e.Presenters)
		e.thumbnailView = view.New(e.Presenters)
	}
	tested, edited := e.playtest.end()
	if shown := e.game.player; tested != nil && shown.Level != nil && shown.Level.Name == tested.Name &&
		shown.Frame.Library().Stage() == 0 {
		e.Return(shown.Frame, edited)
	}
	if status := e.session.Status; !status.Hosting || !status.Online {
		e.session.Stop()
	}
	e.menu.Close()
	e.game.menuPaused = false
	e.window.SetMode(window.Tools)
}

func (e *editing) handle(happened window.Happened) {
	// The editor has a use of its own for M, which it keeps while there is no voice to mute.
	if state, _ := e.sound.Microphone(); state != sound.Closed && state != sound.Unchosen {
		e.handleMute(true)
	}
	if happened.Close {
		if len(e.session.Guests()) > 0 { // The menus ask over the game.
			e.show(playing{e.game})
		}
		e.askToQuit(func() { e.show(e) })
	}
	e.Drop(happened.Dropped)
	e.game.player.Hold(action.State{}, 0)
}

// update keeps up a game with friends in it, whose host still hears them, and is heard.
func (e *editing) update(seconds float32) { e.game.update(seconds) }

func (e *editing) draw(seconds float32) error {
	e.seconds = seconds
	request := e.Update(seconds)
	if !e.unseen {
		scene := e.sceneOf(e.levelView, e.Picture())
		e.game.drawIn(e.Area(), scene, func() { e.Paint(scene) })
		e.hud.DrawMicrophone(hud.State{Sound: e.sound, Label: e.label, TextScale: e.settings.Video.TextSize})
	}
	e.grant(request)
	return nil
}

func (e *editing) grant(request editor.Request) {
	switch {
	case request.Play != nil:
		e.playtest.begin(request.Play)
		e.show(playing{e.game})
		open := func() (*assets.Level, error) { return request.Play, nil }
		e.menu.Enter(session.StartLoadFrom(request.Play.Name, open), request.Host)
	case request.Leave:
		e.editor = nil
		e.show(playing{e.game})
		e.menu.AskToEnd("Leave", e.leaveGame, nil)
	case request.Quit:
		e.editor = nil
		e.show(playing{e.game})
		e.askToQuit(nil)
	}
}

func (e *editing) level() *assets.Level { return e.Picture().Level }

// prepareScreenshot runs the editor until it has its thumbnails.
func (e *editing) prepareScreenshot(context.Context) error {
	for range 40 {
		e.window.BeginFrame(world.Dt)
		e.Update(0)
		e.window.EndFrame(false)
	}
	return nil
}

func (e *editing) sceneOf(v *view.View, p editor.LevelPicture) *gfx.Scene {
	v.Filter = p.Style
	v.Update(present.Context{
		Level: p.Level, Previous: p.Frame, Frame: p.Frame, Blend: 1, Elapsed: e.seconds,
		FreeCamera: &p.Camera, NoShake: true, Paused: true, Preview: p.Preview, PreviewOn: p.PreviewOn,
	})
	scene, err := v.Scene()
	scene.Camera.FieldOfView = p.FieldOfView
	if err != nil && v == e.levelView {
		e.Warn(err)
	}
	return scene
}

// thumbnail draws in a corner of the window, before the level is drawn over that.
func (e *editing) thumbnail(p editor.LevelPicture, texture uint32) uint32 {
	width, height := e.window.Size()
	side := max(min(128, width, height), 1)
	e.governor = pace.Governor{} // A frame with one is no measure of the others.
	e.renderer.Draw(e.sceneOf(e.thumbnailView, p), side, side)
	return e.renderer.Capture(texture, side, side)
}
