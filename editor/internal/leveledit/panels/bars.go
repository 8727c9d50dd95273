//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
	"tumbledown/sim/geom"
)

func (w *Window) drawBars() {
	if imgui.BeginMainMenuBar() {
		w.drawMenus()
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
	bar("##author tools", imgui.DirUp, imgui.FrameHeight(), w.drawToolbar)
	bar("##author status", imgui.DirDown, imgui.TextLineHeight(), w.drawStatus)
}

func (w *Window) drawMenus() {
	for _, menu := range w.Menus {
		if imgui.BeginMenu(menu.Name) {
			drawCommands(menu.Commands)
			panel.CloseOnEscape()
			imgui.EndMenu()
		}
	}
	title := w.Title()
	imgui.SetCursorPosX(max(imgui.CursorPosX(), (imgui.WindowWidth()-imgui.CalcTextSize(title).X)/2))
	imgui.TextUnformatted(title)
	ui.Tooltip(w.Level.Path)
}

func drawCommands(commands []workspace.Command) {
	for _, c := range commands {
		if c.Separator {
			imgui.Separator()
		}
		if imgui.MenuItemBoolV(c.Label(), c.Keys, c.Checked(), c.Enabled()) {
			c.Run()
		}
	}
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

func (w *Window) drawToolbar() {
	gap := func() {
		imgui.Dummy(imgui.Vec2{X: imgui.FontSize() / 2})
		imgui.SameLine()
	}
	toggle := func(on *bool, label, help string) { *on = *on != panel.Toggle(label, help, *on) }
	if panel.Toggle("Play", "From where the camera is. The same key comes back. (F5)", false) {
		w.PlayFromCamera()
	}
	gap()
	for tool := range workspace.PlaceTool {
		if panel.Toggle(tool.String(), tool.Hint()+" ("+tool.Key()+")", w.Tool == tool) {
			w.Use(tool)
		}
	}
	gap()
	toggle(&w.Snap, "Snap", "Keep to the grid and the angle. Holding Ctrl does the opposite.")
	panel.Choose("grid", "The grid. [ and ] change it.", &w.Grid, workspace.Grids, func(g leveledit.Grid) string {
		return workspace.Metres(float32(g))
	})
	panel.Choose("angle", "The step of a turn.", &w.Angle, workspace.Angles, func(a float32) string {
		return workspace.Number(a) + "°"
	})
	toggle(&w.OnSurface, "Surface", "A small thing that is dragged keeps to the surface under it.")
	toggle(&w.Edges, "Edges", "A piece that is placed or dragged meets its neighbours. Holding Ctrl frees it.")
	toggle(&w.LocalAxes, "Local", "The gizmo has the selection's own axes, and not the world's.")
	toggle(&w.ShowNavmesh, "Navmesh", "Where the monster can walk. It is baked again after each change. (M)")
	gap()
	switch w.Tool {
	case workspace.BoxTool, workspace.RampTool, workspace.RoomTool, workspace.StairsTool:
		chooseWord("material", "What it is made of.", &w.Finish.Material)
		color := [3]float32{w.Finish.Color.X, w.Finish.Color.Y, w.Finish.Color.Z}
		imgui.ColorEdit3V("##color", &color, imgui.ColorEditFlagsNoInputs|imgui.ColorEditFlagsNoTooltip)
		w.Finish.Color = geom.V(color[0], color[1], color[2])
		ui.Tooltip("Its colour. White leaves the material as it is.")
		imgui.SameLineV(0, 3)
		if w.Tool == workspace.RoomTool {
			toggle(&w.Ceiling, "Ceiling", "The room gets one.")
		}
	case workspace.JointTool:
		chooseWord("joint", "The type of joint.", &w.Joint)
	}
	imgui.NewLine()
}

func (w *Window) drawStatus() {
	summary, hint := w.Status()
	imgui.TextUnformatted(summary)
	imgui.SameLineV(0, 2*imgui.FontSize())
	imgui.BeginDisabled()
	imgui.TextUnformatted(hint)
	imgui.EndDisabled()
	ui.Tooltip(hint)
}
