//go:build cgo

package shell

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/hud"
	"tumbledown/app/internal/lobby"
	"tumbledown/app/internal/window"
	"tumbledown/app/internal/window/pace"
	"tumbledown/app/view"
	"tumbledown/assets"
	"tumbledown/editor"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// authoring is the level editor. It stays open behind a game that is played from it.
type authoring struct {
	author  *editor.LevelEditor // or nil
	editing bool                // it has the window
	seconds float32             // of this drawn frame

	levelView, thumbnailView *view.View

	tunedLock sync.Mutex    // for the two below
	tried     *assets.Level // the level that is being played from it
	tuned     []string      // the paths of the edits made in that game
}

func levelsFolder() string { return filepath.Join(configFolder(), "levels") }

// openEditor needs no window, so that a bad file is reported before one flashes up.
func (s *shell) openEditor(level string) (err error) {
	s.author, err = editor.OpenLevelEditor(editor.LevelEditorOptions{
		Level: level, Levels: levelsFolder(), Autosaves: filepath.Join(configFolder(), "unsaved"),
		Game: s.Game, Thumbnail: s.thumbnail,
	})
	return err
}

func (s *shell) closeEditor() {
	if s.author != nil {
		if err := s.author.Close(); err != nil {
			fmt.Fprintln(s.Messages, "unsaved work could not be kept:", err)
		}
	}
}

// toEditor gives the editor the window. A game with friends in it goes on behind that, and any other ends.
func (s *shell) toEditor() {
	if s.levelView == nil {
		s.levelView = view.New()
		s.thumbnailView = view.New()
	}
	s.tunedLock.Lock()
	tried, tuned := s.tried, s.tuned
	s.tried = nil
	s.tuned = nil
	s.tunedLock.Unlock()
	if tried != nil && s.seat.Level != nil && s.seat.Level.Name == tried.Name {
		s.author.Return(s.seat.Frame, tuned)
	}
	if status := s.lobby.Status; !status.Hosting || !status.Online {
		s.lobby.Stop()
	}
	s.menu.Close()
	s.editing = true
	s.menu.FromEditor = true
	s.menuPaused = false
	s.window.SetMode(window.Tools)
}

// tendEditor stands in for all that a frame does with the hands while there is a game.
func (s *shell) tendEditor(happened window.Happened, seconds float32) {
	s.seconds = seconds
	if happened.Close {
		s.askToQuit()
	}
	s.author.Drop(happened.Dropped)
	s.seat.Hold(action.State{}, 0)
}

// mayQuit reports whether the program can end at once. If not, the editor asks about unsaved work.
func (s *shell) mayQuit() bool {
	if s.author != nil {
		s.toEditor()
		s.author.Quit()
	}
	return s.author == nil
}

func (s *shell) drawEditor() {
	wish := s.author.Update(s.seconds)
	if !s.unseen {
		scene := s.sceneOf(s.levelView, s.author.Picture())
		s.author.Paint(scene)
		width, height := s.window.Size()
		s.renderer.Draw(scene, width, height)
		s.hud.DrawMicrophone(hud.State{Sound: s.sound, Labels: s.labels(), TextScale: s.settings.Video.TextSize})
	}
	s.window.EndFrame(!s.unseen)
	s.obeyEditor(wish)
}

func (s *shell) obeyEditor(wish editor.Request) {
	switch {
	case wish.Play != nil:
		s.tunedLock.Lock()
		s.editing = false
		s.tried = wish.Play
		s.tunedLock.Unlock()
		s.menu.Enter(lobby.StartLoadFrom(wish.Play.Name, func() (*assets.Level, error) { return wish.Play, nil }),
			wish.Host)
	case wish.Leave || wish.Quit:
		s.author = nil
		s.editing = false
		s.menu.FromEditor = false
		if wish.Leave {
			s.menu.Leave()
		} else {
			s.askToQuit()
		}
	}
}

func (s *shell) sceneOf(v *view.View, p editor.LevelPicture) *gfx.Scene {
	v.Update(view.Context{
		Level: p.Level, Previous: p.Frame, Frame: p.Frame, Blend: 1, Elapsed: s.seconds,
		FreeCamera: &p.Camera, NoShake: true, Style: p.Style,
	})
	scene, err := v.Scene()
	scene.Camera.FieldOfView = p.FieldOfView
	if err != nil && v == s.levelView {
		s.author.Warn(err)
	}
	return scene
}

// thumbnail draws in a corner of the window, before the level is drawn over that.
func (s *shell) thumbnail(p editor.LevelPicture, texture uint32) uint32 {
	width, height := s.window.Size()
	side := max(min(128, width, height), 1)
	s.governor = pace.Governor{} // A frame with one is no measure of the others.
	s.renderer.Draw(s.sceneOf(s.thumbnailView, p), side, side)
	return s.renderer.Capture(texture, side, side)
}

// warmEditor runs the editor until it has its thumbnails, for a screenshot.
func (s *shell) warmEditor() {
	for i := 0; s.editing && i < 40; i++ {
		s.window.BeginFrame(world.Dt)
		s.author.Update(0)
		s.window.EndFrame(false)
	}
}

// watchForEditor goes to the editor when the menus ask for that, or when a game that was played from it is left.
func (s *shell) watchForEditor() {
	if s.editing || s.menu.Asking() {
		return
	}
	if level := s.menu.TakeLevelToEdit(); level != "" {
		s.lobby.Err = s.openEditor(level)
		if s.author != nil {
			s.toEditor()
		}
	} else if s.author != nil &&
		(s.menu.OnTitle() || s.menu.TakeReturn() || imgui.IsKeyPressedBoolV(imgui.KeyF5, false)) {
		s.toEditor()
	}
}

// noteTuning is given every verified tick, on any goroutine.
func (s *shell) noteTuning(tick netplay.Tick) {
	if tick.Input == nil || len(tick.Input.Commands) == 0 {
		return
	}
	s.tunedLock.Lock()
	defer s.tunedLock.Unlock()
	for _, command := range tick.Input.Commands {
		if s.tried != nil && command.Kind == world.Set && !slices.Contains(s.tuned, command.Path) {
			s.tuned = append(s.tuned, command.Path)
		}
	}
}
