// Package workspace is how the level editor answers its user: the camera, the tools and their gestures, the commands
// and their keys, the dialogs, and what each panel lists. Package panels draws it.
// It imports leveledit and the editor's other parts, assets and sim, and never ImGui, netplay or a feature.
package workspace

import (
	"fmt"
	"path/filepath"

	"tumbledown/assets"
	"tumbledown/editor/debugdraw"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/toast"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// UI is what a workspace needs of the window.
type UI interface {
	Clipboard() string
	SetClipboard(text string)
	Show(Panel)
	ResetLayout()
	FocusName()
	OpenPalette()
	Ask(Dialog)
	// Typing reports whether the keys belong to a text box or a dialog, or to one that is on its way.
	Typing() bool
	// Manipulate draws a gizmo, and lets the mouse change its matrix.
	Manipulate(*Gizmo) (hovered, dragged bool)
	ReleaseGizmo()
}

// Panel is one that a workspace may bring forward.
type Panel int

// The panels.
const (
	PropertiesPanel Panel = iota
	LevelPanel
)

// Focus is what the panels are doing with the mouse and keys in this frame.
type Focus struct {
	Popup        bool // one was open as the frame began, so that the key that closed it means nothing more
	Widget       bool // one is being dragged or typed in
	DraggingItem bool // a prefab is being dragged from the browser, and is over the world
}

// Request is what the user asks of the window. Mostly it is nothing.
type Request struct {
	Play  *assets.Level
	Host  bool // Play is for friends too
	Leave bool // to the title; the level has been closed
	Quit  bool // likewise
}

// Workspace is one open level, and the state of the work on it that is not saved with it.
type Workspace struct {
	Level   *leveledit.Editor
	Camera  viewport.Camera
	Sketch  viewport.Sketch
	Toasts  toast.List
	Menus   []Menu
	Request Request    // until the window takes it
	Node    ecs.Entity // within the primary entry: the one whose components are shown
	Tools
	ShowNavmesh bool
	HidePanels  bool
	ConfigQuery string // of the level's panel

	ui       UI
	options  leveledit.Options
	gizmos   []debugdraw.Gizmo
	input    viewport.Input
	focus    Focus
	selected map[leveledit.ID]bool // as of the last frame
	catalog  catalog
	tree     tree
	shown    shownEntity
}

// Open opens a level. The gizmos are the features'.
func Open(options leveledit.Options, gizmos []debugdraw.Gizmo, ui UI) (*Workspace, error) {
	w := &Workspace{ui: ui, options: options, gizmos: gizmos, Tools: defaultTools()}
	w.Menus = w.menus()
	return w, w.open(options.Level)
}

func (w *Workspace) open(name string) error {
	w.options.Level = name
	level, err := leveledit.Open(w.options)
	if err != nil {
		return err
	}
	w.Level = level
	w.Node = 0
	w.tree = tree{folded: map[leveledit.ID]bool{}}
	w.ConfigQuery = ""
	w.Use(MoveTool)
	w.lookFromTheStart()
	return nil
}

// lookFromTheStart puts the camera behind and above the first spawn point.
func (w *Workspace) lookFromTheStart() {
	start := w.Level.Start()
	w.Camera = viewport.Camera{}
	w.Camera.Place(start)
	w.Camera.Pitch = -40
	ahead := start.Apply(geom.V(0, 0, -6))
	w.Camera.Frame(geom.Box{Min: ahead, Max: ahead}.Pad(4.5))
}

// Begin starts a drawn frame. The panels are drawn next, and then comes [Workspace.Update].
func (w *Workspace) Begin(input viewport.Input) {
	w.input = input
	w.Sketch.Clear()
	seconds := input.Seconds
	if w.gesture != nil || w.focus.Popup { // Those hold on to entities, so no file is read again under them.
		seconds = 0
	}
	if w.Level.Poll(seconds, w.ShowNavmesh) {
		w.askAboutOutside()
	}
}

// Update handles the input that the panels have left, and sketches the overlay.
func (w *Workspace) Update(focus Focus) {
	if w.Request.Leave || w.Request.Quit {
		return
	}
	w.focus = focus
	steering := w.Camera.Steer(&w.input, w.lens())
	if !steering || w.gesture != nil {
		w.handleKeys()
	}
	w.handleMouse()
	if !w.input.AnyButtonDown() && w.gesture == nil {
		w.Level.EndDrag()
	}
	w.selected = make(map[leveledit.ID]bool, len(w.Level.Selection))
	for _, id := range w.Level.Selection {
		w.selected[id] = true
	}
	w.drawOverlay()
	for _, message := range w.Level.Messages {
		w.Toasts.Post(message.Text, message.Error)
	}
	w.Level.Messages = nil
}

func (w *Workspace) lens() viewport.Lens { return w.input.Lens(w.Camera.Pose(), viewport.FieldOfView) }

func (w *Workspace) ray() viewport.Ray { return w.lens().Ray(w.input.Mouse) }

// show brings a panel forward, and with it the others if they were put away.
func (w *Workspace) show(panel Panel) {
	w.HidePanels = false
	w.ui.Show(panel)
}

// Selected reports whether an entry was in the selection at the end of the last frame.
func (w *Workspace) Selected(id leveledit.ID) bool { return w.selected[id] }

func (w *Workspace) hasSelection() bool { return len(w.Level.Selection) > 0 }

// Primary returns the entry that was selected last, or nil.
func (w *Workspace) Primary() *document.Entry {
	if !w.hasSelection() {
		return nil
	}
	return w.Level.Entry(w.Level.Selection[len(w.Level.Selection)-1])
}

// Style says how an entity is drawn.
func (w *Workspace) Style(e ecs.Entity) (hidden, highlighted bool) {
	if entry := w.Level.EntryOf(e); entry != nil {
		return entry.Hidden, w.selectedAround(entry) != nil
	}
	return false, true // It is about to be placed.
}

// Title returns the file's name, and says if there is unsaved work.
func (w *Workspace) Title() string {
	if w.Level.Changed() {
		return filepath.Base(w.Level.Path) + " (not saved)"
	}
	return filepath.Base(w.Level.Path)
}

// Status returns what is selected, and what the mouse would do.
func (w *Workspace) Status() (summary, hint string) {
	hint = w.Tool.Hint()
	if w.hasSelection() {
		size := w.Level.BoundsOf(w.Level.Selection).Size()
		return fmt.Sprintf("%d selected: %.3g × %.3g × %.3g m", len(w.Level.Selection), size.X, size.Y, size.Z), hint
	}
	if w.Tool == MoveTool {
		hint = "Space finds anything. " + w.input.CameraHelp()
	}
	return fmt.Sprintf("Entities: %d", len(w.Level.Entries())), hint
}
