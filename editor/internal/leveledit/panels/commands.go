//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/panel"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// command is one thing that the menus, the palette and a shortcut can do.
type command struct {
	menu, name string
	keys       string // such as "Ctrl+Z", or several with " / " between
	run        func()
	enabled    func() bool // nil for always
	ticked     func() bool // nil for no tick
	parted     bool        // a line stands above it
	repeats    bool        // while its key is held
}

func (s *Window) allCommands() []command {
	var all []command
	for _, menu := range []struct {
		name     string
		commands []command
	}{
		{"File", s.fileCommands()}, {"Edit", s.editCommands()}, {"Arrange", s.arrangeCommands()},
		{"Tools", s.toolCommands()}, {"View", s.viewCommands()},
	} {
		for _, c := range menu.commands {
			c.menu = menu.name
			all = append(all, c)
		}
	}
	return all
}

func (s *Window) hasSelection() bool { return len(s.ed.Selection) > 0 }

func (s *Window) fileCommands() []command {
	return []command{
		{name: "New level…", keys: "Ctrl+N", run: s.askNew},
		{name: "Open…", keys: "Ctrl+O", run: s.askOpen},
		{name: "Save", keys: "Ctrl+S", run: func() { s.save(nil) }},
		{name: "Save as…", keys: "Ctrl+Shift+S", run: func() { s.askSaveAs(nil) }},
		{name: "Import a model…", keys: "Ctrl+I", run: s.askImport, parted: true},
		{name: "Save the selection as a prefab…", run: s.askPrefab, enabled: s.hasSelection},
		{name: "Export for a friend…", keys: "Ctrl+E", run: s.askExport},
		{name: "Play from the camera", keys: "F5", run: func() { s.play(true, false) }, parted: true},
		{name: "Play from the start", keys: "Shift+F5", run: func() { s.play(false, false) }},
		{name: "Host for friends", keys: "F6", run: func() { s.play(false, true) }},
		{name: "Back to the title", run: func() { s.settle(func() { s.request.Leave = true }) }, parted: true},
		{name: "Quit", run: s.Quit},
	}
}

func (s *Window) editCommands() []command {
	all := func(*document.Entry) bool { return true }
	return []command{
		{
			name: "Undo", keys: "Ctrl+Z", run: func() { s.ed.Undo() },
			enabled: func() bool { undo, _ := s.ed.Steps(); return undo != "" }, repeats: true,
		},
		{
			name: "Redo", keys: "Ctrl+Y / Ctrl+Shift+Z", run: func() { s.ed.Redo() },
			enabled: func() bool { _, redo := s.ed.Steps(); return redo != "" }, repeats: true,
		},
		{
			name: "Cut", keys: "Ctrl+X", run: func() { s.copy(); s.ed.DeleteSelection() },
			enabled: s.hasSelection, parted: true,
		},
		{name: "Copy", keys: "Ctrl+C", run: s.copy, enabled: s.hasSelection},
		{name: "Paste", keys: "Ctrl+V", run: s.paste},
		{name: "Paste in place", keys: "Ctrl+Shift+V", run: func() {
			s.Warn(s.ed.Paste(imgui.ClipboardText(), nil, 0))
		}},
		{name: "Duplicate", keys: "Ctrl+D", run: s.duplicate, enabled: s.hasSelection},
		{name: "Delete", keys: "Delete / Backspace", run: func() { s.ed.DeleteSelection() }, enabled: s.hasSelection},
		{name: "Rename", keys: "F2", run: s.rename, enabled: s.hasSelection},
		{name: "Select all", keys: "Ctrl+A", run: func() { s.ed.Select(all) }, parted: true},
		{name: "Select the rest", run: func() {
			s.ed.Select(func(e *document.Entry) bool { return !s.selected[e.ID] })
		}},
		{name: "Select the same prefab", keys: "Ctrl+Shift+A", enabled: s.hasSelection, run: func() {
			prefab := s.primary().Prefab
			s.ed.Select(func(e *document.Entry) bool { return e.Prefab == prefab })
		}},
		{
			name: "Hide", keys: "H", run: func() { s.ed.Mark(s.ed.Selection, leveledit.Hidden, true) },
			enabled: s.hasSelection, parted: true,
		},
		{name: "Show all", keys: "Shift+H", run: func() { s.ed.Unmark(leveledit.Hidden) }},
		{
			name: "Lock", keys: "K", run: func() { s.ed.Mark(s.ed.Selection, leveledit.Locked, true) },
			enabled: s.hasSelection,
		},
		{name: "Unlock all", keys: "Shift+K", run: func() { s.ed.Unmark(leveledit.Locked) }},
	}
}

func (s *Window) arrangeCommands() []command {
	dice := geom.Random(1)
	nudge := func(name, keys string, way geom.Vec3) command {
		return command{name: "Move " + name, keys: keys + " / Shift+" + keys,
			enabled: s.hasSelection, repeats: true, run: func() {
				far := s.step()
				if imgui.CurrentIO().KeyShift() {
					far = 4 // m, which is a piece of the kit
				}
				s.Warn(s.ed.Nudge("Move", leveledit.Shift(s.seen(way).Scale(far))))
			}}
	}
	return []command{
		nudge("left", "Left", geom.V(-1, 0, 0)), nudge("right", "Right", geom.V(1, 0, 0)),
		nudge("away", "Up", geom.V(0, 0, -1)), nudge("nearer", "Down", geom.V(0, 0, 1)),
		nudge("up", "PageUp", geom.Up(1)), nudge("down", "PageDown", geom.Up(-1)),
		{name: "Turn a quarter", keys: "T", run: func() { s.turn(90) }, parted: true},
		{name: "Turn a step", keys: "Shift+T", run: func() { s.turn(s.angle) }, repeats: true},
		{name: "Turn each at random", keys: "Y", run: func() { s.ed.RandomizeYaw(&dice) }, enabled: s.hasSelection},
		{name: "Drop to the floor", keys: "End", run: func() { s.ed.DropToFloor() }, enabled: s.hasSelection},
		{name: "Snap to the grid", keys: "G", run: func() { s.ed.SnapToGrid(s.grid) }, enabled: s.hasSelection},
		{name: "Finer grid", keys: "[", run: func() { s.grid = max(s.grid/2, grids[0]) }, parted: true},
		{name: "Coarser grid", keys: "]", run: func() { s.grid = min(s.grid*2, grids[len(grids)-1]) }},
	}
}

func (s *Window) toolCommands() (commands []command) {
	for t, about := range toolList[:placeTool] {
		commands = append(commands, command{
			name: about.name, keys: about.key, run: func() { s.use(tool(t)) }, ticked: func() bool {
				return s.tool == tool(t)
			},
		})
	}
	for kind, word := range world.Hinge.Words() {
		commands = append(commands, command{name: "Joint: " + word, parted: kind == 0, run: func() {
			s.use(jointTool)
			s.joint = world.JointType(kind)
		}})
	}
	return append(commands, command{
		name: "Find a command, prefab or entity…", keys: paletteKeys, run: s.palette.open, parted: true,
	})
}

func (s *Window) viewCommands() []command {
	return []command{
		{name: "Go to the selection", keys: "F", run: s.frameSelection},
		{name: "Go to the start", keys: "Home", run: s.lookFromTheStart},
		{name: "Look straight down", keys: "Shift+F", run: func() {
			s.camera.Orbit(leveledit.Grid(90).Round(s.camera.Yaw)-s.camera.Yaw, -180)
		}},
		{
			name: "Navmesh", keys: "M / Ctrl+M", run: func() { s.showsNavmesh = !s.showsNavmesh },
			ticked: func() bool { return s.showsNavmesh }, parted: true,
		},
		{name: "Panels", keys: "Tab", run: func() { s.bare = !s.bare }, ticked: func() bool { return !s.bare }},
		{name: "Put the panels back", run: func() {
			s.dock = panel.Dock{}
			s.bare = false
		}},
	}
}

func (c *command) allowed() bool { return c.enabled == nil || c.enabled() }
