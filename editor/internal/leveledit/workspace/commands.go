package workspace

import (
	"iter"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Menu is one of the menu bar's.
type Menu struct {
	Name     string
	Commands []Command
}

// Command is one thing that a menu, the palette and a shortcut can do.
type Command struct {
	Name      string
	Keys      string // such as "Ctrl+Z", or several with " / " between
	Run       func()
	Separator bool // a line stands above it

	enabled func() bool   // nil for always
	checked func() bool   // nil for never
	detail  func() string // follows its name in the menu; may be nil
	repeats bool          // while its key is held
}

// Enabled reports whether it can run now.
func (c *Command) Enabled() bool { return c.enabled == nil || c.enabled() }

// Checked reports whether the menu shows a tick beside it.
func (c *Command) Checked() bool { return c.checked != nil && c.checked() }

// Label returns what the menu calls it now.
func (c *Command) Label() string {
	if c.detail == nil || c.detail() == "" {
		return c.Name
	}
	return c.Name + ": " + c.detail()
}

const paletteKeys = "Space / Ctrl+P"

func (w *Workspace) commands() iter.Seq[*Command] {
	return func(yield func(*Command) bool) {
		for _, menu := range w.Menus {
			for i := range menu.Commands {
				if !yield(&menu.Commands[i]) {
					return
				}
			}
		}
	}
}

func (w *Workspace) handleKeys() {
	if w.ui.Typing() || w.focus.Popup || w.focus.Widget && w.gesture == nil {
		return
	}
	if w.input.Pressed("Esc") {
		w.escape()
	}
	if w.gesture != nil {
		return
	}
	if w.input.Shortcut(paletteKeys, false) { // A letter that falls in the same frame is meant for it.
		w.ui.OpenPalette()
		return
	}
	for c := range w.commands() {
		if w.input.Shortcut(c.Keys, c.repeats) && c.Enabled() && !w.ui.Typing() {
			c.Run()
		}
	}
}

func (w *Workspace) menus() []Menu {
	return []Menu{
		{"File", w.fileCommands()},
		{"Edit", w.editCommands()},
		{"Arrange", w.arrangeCommands()},
		{"Selection", w.selectionCommands()},
		{"Groups", w.groupCommands()},
		{"Tools", w.toolCommands()},
		{"View", w.viewCommands()},
	}
}

func (w *Workspace) fileCommands() []Command {
	leave := func() { w.confirmClose(func() { w.Request.Leave = true }) }
	return []Command{
		{Name: "New level…", Keys: "Ctrl+N", Run: w.askNew},
		{Name: "Open…", Keys: "Ctrl+O", Run: w.askOpen},
		{Name: "Save", Keys: "Ctrl+S", Run: func() { w.save(nil) }},
		{Name: "Save as…", Keys: "Ctrl+Shift+S", Run: func() { w.askSaveAs(nil) }},
		{Name: "Import a model…", Keys: "Ctrl+I", Run: w.askImport, Separator: true},
		{Name: "Add a kit's folder…", Run: w.askKit},
		{Name: "Save the selection as a prefab…", Run: w.askPrefab, enabled: w.hasSelection},
		{Name: "Export for a friend…", Keys: "Ctrl+E", Run: w.askExport},
		{Name: "Play from the camera", Keys: "F5", Run: w.PlayFromCamera, Separator: true},
		{Name: "Play from the start", Keys: "Shift+F5", Run: w.playFromStart},
		{Name: "Host for friends", Keys: "F6", Run: w.host},
		{Name: "Back to the title", Run: leave, Separator: true},
		{Name: "Quit", Run: w.Quit},
	}
}

func (w *Workspace) editCommands() []Command {
	undone := func() string {
		undo, _ := w.Level.Steps()
		return undo
	}
	redone := func() string {
		_, redo := w.Level.Steps()
		return redo
	}
	selects := func(wanted func(*document.Entry) bool) func() { return func() { w.Level.Select(wanted) } }
	marks := func(flag leveledit.Flag) func() { return func() { w.Level.Mark(w.Level.Selection, flag, true) } }
	return []Command{
		{
			Name: "Undo", Keys: "Ctrl+Z", Run: func() { w.Level.Undo() },
			enabled: func() bool { return undone() != "" }, detail: undone, repeats: true,
		},
		{
			Name: "Redo", Keys: "Ctrl+Y / Ctrl+Shift+Z", Run: func() { w.Level.Redo() },
			enabled: func() bool { return redone() != "" }, detail: redone, repeats: true,
		},
		{Name: "Cut", Keys: "Ctrl+X", Run: w.cut, enabled: w.hasSelection, Separator: true},
		{Name: "Copy", Keys: "Ctrl+C", Run: w.copy, enabled: w.hasSelection},
		{Name: "Paste", Keys: "Ctrl+V", Run: w.paste},
		{Name: "Paste in place", Keys: "Ctrl+Shift+V", Run: w.pasteInPlace},
		{Name: "Duplicate", Keys: "Ctrl+D", Run: w.duplicate, enabled: w.hasSelection},
		{
			Name: "Delete", Keys: "Delete / Backspace", enabled: w.hasSelection,
			Run: func() { w.Level.DeleteSelection() },
		},
		{Name: "Rename", Keys: "F2", Run: w.rename, enabled: w.hasSelection},
		{Name: "Select all", Keys: "Ctrl+A", Run: selects(func(*document.Entry) bool { return true }), Separator: true},
		{Name: "Select the rest", Run: selects(func(e *document.Entry) bool { return w.selectedAround(e) == nil })},
		{
			Name: "Select the same prefab", Keys: "Ctrl+Shift+A", enabled: w.hasSelection,
			Run: selects(func(e *document.Entry) bool { return e.Prefab == w.Primary().Prefab }),
		},
		{Name: "Hide", Keys: "H", Run: marks(leveledit.Hidden), enabled: w.hasSelection, Separator: true},
		{Name: "Show all", Keys: "Shift+H", Run: func() { w.Level.Unmark(leveledit.Hidden) }},
		{Name: "Lock", Keys: "K", Run: marks(leveledit.Locked), enabled: w.hasSelection},
		{Name: "Unlock all", Keys: "Shift+K", Run: func() { w.Level.Unmark(leveledit.Locked) }},
	}
}

func (w *Workspace) arrangeCommands() []Command {
	random := geom.Random(1)
	nudge := func(name, key string, way geom.Vec3) Command {
		return Command{
			Name: "Move " + name, Keys: key + " / Shift+" + key, Run: func() { w.nudge(way) },
			enabled: w.hasSelection, repeats: true,
		}
	}
	return []Command{
		nudge("left", "Left", geom.V(-1, 0, 0)),
		nudge("right", "Right", geom.V(1, 0, 0)),
		nudge("away", "Up", geom.V(0, 0, -1)),
		nudge("nearer", "Down", geom.V(0, 0, 1)),
		nudge("up", "PageUp", geom.Up(1)),
		nudge("down", "PageDown", geom.Up(-1)),
		{Name: "Turn a quarter", Keys: "T", Run: func() { w.turn(90) }, Separator: true},
		{Name: "Turn a step", Keys: "Shift+T", Run: func() { w.turn(w.Angle) }, repeats: true},
		{
			Name: "Turn each at random", Keys: "Y", enabled: w.hasSelection,
			Run: func() { w.Level.RandomizeYaw(&random) },
		},
		{Name: "Drop to the floor", Keys: "End", Run: func() { w.Level.DropToFloor() }, enabled: w.hasSelection},
		{Name: "Snap to the grid", Keys: "G", Run: func() { w.Level.SnapToGrid(w.Grid) }, enabled: w.hasSelection},
		{Name: "Finer grid", Keys: "[", Run: func() { w.Grid = max(w.Grid/2, Grids[0]) }, Separator: true},
		{Name: "Coarser grid", Keys: "]", Run: func() { w.Grid = min(w.Grid*2, Grids[len(Grids)-1]) }},
	}
}

func (w *Workspace) toolCommands() (commands []Command) {
	for tool := range PlaceTool {
		commands = append(commands, Command{
			Name: tool.String(), Keys: tool.Key(), Run: func() { w.Use(tool) },
			checked: func() bool { return w.Tool == tool },
		})
	}
	for kind, word := range world.Hinge.Words() {
		commands = append(commands, Command{Name: "Joint: " + word, Separator: kind == 0, Run: func() {
			w.Use(JointTool)
			w.Joint = world.JointType(kind)
		}})
	}
	return append(commands, Command{
		Name: "Find a command, prefab or entity…", Keys: paletteKeys, Run: w.ui.OpenPalette, Separator: true,
	})
}

func (w *Workspace) viewCommands() []Command {
	return []Command{
		{Name: "Go to the selection", Keys: "F", Run: w.frameSelection},
		{Name: "Go to the start", Keys: "Home", Run: w.lookFromTheStart},
		{Name: "Look straight down", Keys: "Shift+F", Run: w.lookDown},
		{
			Name: "Navmesh", Keys: "M / Ctrl+M", Run: func() { w.ShowNavmesh = !w.ShowNavmesh },
			checked: func() bool { return w.ShowNavmesh }, Separator: true,
		},
		{
			Name: "Panels", Keys: "Tab", Run: func() { w.HidePanels = !w.HidePanels },
			checked: func() bool { return !w.HidePanels },
		},
		{Name: "Put the panels back", Run: func() {
			w.ui.ResetLayout()
			w.HidePanels = false
		}},
	}
}
