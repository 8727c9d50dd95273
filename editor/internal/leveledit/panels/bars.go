//go:build cgo

package panels

import (
	"fmt"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
)

func (s *Window) drawBars() {
	s.hadPopup = imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	if imgui.BeginMainMenuBar() {
		s.drawMenus()
		imgui.EndMainMenuBar()
	}
	bar := func(name string, side imgui.Dir, height float32, draw func()) {
		imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: imgui.FontSize() / 2, Y: 4})
		open := imgui.InternalBeginViewportSideBar(name, imgui.MainViewport(), side, height+8,
			imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse)
		imgui.PopStyleVar()
		if open {
			draw()
		}
		imgui.End()
	}
	bar("##author tools", imgui.DirUp, imgui.FrameHeight(), s.drawToolbar)
	bar("##author status", imgui.DirDown, imgui.TextLineHeight(), s.drawStatus)
}

func (s *Window) drawMenus() {
	open := false
	for i := range s.commands {
		c := &s.commands[i]
		if i == 0 || c.menu != s.commands[i-1].menu {
			if open {
				imgui.EndMenu()
			}
			open = imgui.BeginMenu(c.menu)
		}
		if open && c.parted {
			imgui.Separator()
		}
		if open && imgui.MenuItemBoolV(s.labelOf(c), c.keys, c.ticked != nil && c.ticked(), c.allowed()) {
			c.run()
		}
	}
	if open {
		imgui.EndMenu()
	}
	title := filepath.Base(s.ed.Path)
	if s.ed.Changed() {
		title += " (not saved)"
	}
	imgui.SetCursorPosX(max(imgui.CursorPosX(), (imgui.WindowWidth()-imgui.CalcTextSize(title).X)/2))
	imgui.TextUnformatted(title)
	ui.Tooltip(s.ed.Path)
}

func (s *Window) labelOf(c *command) string {
	undo, redo := s.ed.Steps()
	if step := map[string]string{"Undo": undo, "Redo": redo}[c.name]; step != "" {
		return c.name + ": " + step
	}
	return c.name
}

// chooseWord is [panel.Choose] for one of the schema's enums.
func chooseWord[T interface {
	~uint8
	Words() []string
}](id, help string, value *T) {
	var values []T
	for i := range (*value).Words() {
		values = append(values, T(i))
	}
	panel.Choose(id, help, value, values, func(v T) string { return v.Words()[v] })
}

func (s *Window) drawToolbar() {
	gap := func() { imgui.Dummy(imgui.Vec2{X: imgui.FontSize() / 2}); imgui.SameLine() }
	if panel.Toggle("Play", "From where the camera is. The same key comes back. (F5)", false) {
		s.play(true, false)
	}
	gap()
	for t, about := range toolList[:placeTool] {
		if panel.Toggle(about.name, about.hint+" ("+about.key+")", s.tool == tool(t)) {
			s.use(tool(t))
		}
	}
	gap()
	s.snaps = s.snaps != panel.Toggle("Snap",
		"Keep to the grid and the angle. Holding Ctrl does the opposite.", s.snaps)
	panel.Choose("grid", "The grid. [ and ] change it.", &s.grid, grids, func(g leveledit.Grid) string {
		return metres(float32(g))
	})
	panel.Choose("angle", "The step of a turn.", &s.angle, []float32{1, 5, 15, 30, 45, 90}, func(a float32) string {
		return number(a) + "°"
	})
	s.surface = s.surface != panel.Toggle("Surface",
		"A small thing that is dragged keeps to the surface under it.", s.surface)
	s.local = s.local != panel.Toggle("Local", "The gizmo has the selection's own axes, and not the world's.", s.local)
	s.showsNavmesh = s.showsNavmesh != panel.Toggle("Navmesh",
		"Where the monster can walk. It is baked again after each change. (M)", s.showsNavmesh)
	gap()
	switch s.tool {
	case boxTool, rampTool:
		chooseWord("material", "What it is made of.", &s.material)
	case jointTool:
		chooseWord("joint", "The type of joint.", &s.joint)
	}
	imgui.NewLine()
}

func (s *Window) drawStatus() {
	hint := toolList[s.tool].hint
	if s.tool == moveTool && !s.hasSelection() {
		hint = "Space finds anything. " + viewport.Help
	}
	count := fmt.Sprintf("%d entities", len(s.ed.Entries()))
	if size := s.ed.BoundsOf(s.ed.Selection).Size(); s.hasSelection() {
		count = fmt.Sprintf("%d selected: %.3g × %.3g × %.3g m", len(s.ed.Selection), size.X, size.Y, size.Z)
	}
	imgui.TextUnformatted(count)
	imgui.SameLineV(0, 2*imgui.FontSize())
	imgui.BeginDisabled()
	imgui.TextUnformatted(hint)
	imgui.EndDisabled()
	ui.Tooltip(hint)
}
