//go:build cgo

package editor

import (
	"image"

	"tumbledown/assets"
	"tumbledown/editor/debugdraw"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/leveledit/panels"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// LevelEditorOptions says what a [LevelEditor] opens, and gives it what only the window has.
type LevelEditorOptions struct {
	Level     string // a level file, which need not exist yet; or a built-in level, a pack or a model to start from
	Levels    string // the folder in which a copy of those goes
	Autosaves string // the folder for unsaved work
	Game      *assets.Game
	Gizmos    []debugdraw.Gizmo // the features'
	// Thumbnail draws a small square picture into an OpenGL texture,
	// which it makes if that is zero, and returns the texture.
	Thumbnail func(p LevelPicture, texture uint32) uint32
}

// LevelPicture is a level as the editor has it drawn.
type LevelPicture struct {
	Level       *assets.Level // for its models
	Frame       *world.Frame  // which has no physics
	Camera      geom.Pose
	FieldOfView float32
	Style       func(ecs.Entity) (hidden, highlighted bool) // may be nil
	// Preview is a clip that a character loops, or "".
	Preview   string
	PreviewOn ecs.Entity
}

// Request is what the editor asks of the window. Mostly it is nothing.
type Request struct {
	Play  *assets.Level
	Host  bool // Play is for friends too
	Leave bool // to the title; its work is settled, and it needs no closing
	Quit  bool // likewise
}

// LevelEditor builds levels. It draws its panels with ImGui,
// which must have docking on, and leaves the world to its caller.
type LevelEditor struct{ window *panels.Window }

// OpenLevelEditor opens a level, with any work on it that was never saved. It needs no window yet.
func OpenLevelEditor(o LevelEditorOptions) (*LevelEditor, error) {
	level := leveledit.Options{Level: o.Level, Levels: o.Levels, Autosaves: o.Autosaves, Game: o.Game}
	thumbnail := func(p panels.Picture, texture uint32) uint32 { return o.Thumbnail(LevelPicture(p), texture) }
	window, err := panels.Open(level, o.Gizmos, thumbnail)
	if err != nil {
		return nil, err
	}
	return &LevelEditor{window}, nil
}

// Update handles the mouse and keys and draws the panels, in an ImGui frame of some seconds.
func (ed *LevelEditor) Update(seconds float32) Request { return Request(ed.window.Draw(seconds)) }

// Picture returns what to draw between the panels.
func (ed *LevelEditor) Picture() LevelPicture { return LevelPicture(ed.window.Picture()) }

// Area returns the part of the window, in ImGui's units, in which the last [LevelEditor.Update] expects that picture.
// Empty is all of it.
func (ed *LevelEditor) Area() image.Rectangle { return ed.window.Area() }

// Paint adds the editor's lines and labels to the scene of that picture.
func (ed *LevelEditor) Paint(scene *gfx.Scene) { ed.window.Paint(scene) }

// Drop takes files that were dropped on the window.
func (ed *LevelEditor) Drop(files []string) { ed.window.Drop(files) }

// Return offers to keep what was tuned in a frame that was played, given the paths of the edits made in play.
func (ed *LevelEditor) Return(played *world.Frame, edited []string) { ed.window.Return(played, edited) }

// Warn shows an error, unless it is nil.
func (ed *LevelEditor) Warn(err error) { ed.window.Toasts.Warn(err) }

// Quit asks about unsaved work. A later update requests to quit, unless the user cancels.
func (ed *LevelEditor) Quit() { ed.window.Quit() }

// Close keeps unsaved work for the next time.
func (ed *LevelEditor) Close() error { return ed.window.Level.Close(false) }
