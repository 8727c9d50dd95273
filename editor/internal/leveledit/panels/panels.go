//go:build cgo

package panels

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/assets"
	"tumbledown/editor/debugdraw"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Picture is what the caller is to draw.
type Picture struct {
	Level       *assets.Level // for its models
	Frame       *world.Frame  // which has no physics
	Camera      geom.Pose
	FieldOfView float32
	// Style says how an entity is drawn. It may be nil.
	Style func(ecs.Entity) (hidden, highlighted bool)
	// Preview is a clip that a character loops, or "".
	Preview   string
	PreviewOn ecs.Entity
}

// Thumbnailer draws a small square picture into an OpenGL texture,
// which it makes if that is zero, and returns the texture.
type Thumbnailer func(p Picture, texture uint32) uint32

// Window is the level editor's panels around a workspace. It is that one's [workspace.UI].
type Window struct {
	*workspace.Workspace

	dock       panel.Dock
	area       image.Rectangle // of this frame's picture
	outliner   outliner
	browser    browser
	properties properties
	palette    palette
	dialog     dialog
}

// Open opens a level.
func Open(options leveledit.Options, gizmos []debugdraw.Gizmo, thumbnail Thumbnailer) (w *Window, err error) {
	w = &Window{browser: browser{thumbnail: thumbnail}}
	w.Workspace, err = workspace.Open(options, gizmos, w)
	return w, err
}

// Draw draws the panels and handles the input, in a frame of some seconds.
func (w *Window) Draw(seconds float32) workspace.Request {
	hadPopup := panel.PopupOpen()
	w.area = w.dock.Area()
	w.Begin(panel.ReadInput(seconds, w.area))
	w.drawBars()
	w.drawPanels()
	w.drawPalette()
	w.drawDialog()
	beginGizmo(w.area)
	w.Update(workspace.Focus{Popup: hadPopup, Widget: imgui.IsAnyItemActive(), DraggingItem: w.browser.draggingItem})
	panel.DrawToasts(&w.Toasts, w.area, seconds)
	request := w.Request
	w.Request = workspace.Request{}
	return request
}

// Picture returns the level as it is to be seen.
func (w *Window) Picture() Picture {
	return Picture{
		w.Level.Files, w.Level.Frame(), w.Camera.Pose(), viewport.FieldOfView, w.Style, w.properties.preview,
		w.Entity(),
	}
}

// Area returns the part of the window in which the last [Window.Draw] expects that picture. Empty is all of it.
func (w *Window) Area() image.Rectangle { return w.area }

// Paint adds the editor's lines and labels to the scene of [Window.Picture].
func (w *Window) Paint(scene *gfx.Scene) {
	panel.Paint(&w.Sketch, panel.SceneLens(scene, w.area), scene)
}

// Clipboard returns the system's.
func (w *Window) Clipboard() string { return imgui.ClipboardText() }

// SetClipboard fills the system's.
func (w *Window) SetClipboard(text string) { imgui.SetClipboardText(text) }

// Typing reports whether the keys belong to a text box or a dialog, or to one that is on its way.
func (w *Window) Typing() bool {
	return w.palette.box.Waiting() || w.properties.name.box.Waiting() || w.dialog.opens ||
		imgui.CurrentIO().WantTextInput()
}
