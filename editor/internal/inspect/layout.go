//go:build cgo

package inspect

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
)

// The panels' names.
const (
	entitiesPanel   = "Entities"
	entityPanel     = "Entity"
	configsPanel    = "Configs"
	systemsPanel    = "Systems"
	navigationPanel = "Navmesh"
	eventsPanel     = "Events"
	plotsPanel      = "Plots"
	jointsPanel     = "Joints"
	whatIfPanel     = "What if"
	reportPanel     = "Desync"
)

type layout struct {
	built bool
	front []string        // panels to bring forward
	since int             // frames for which they have been on show
	area  image.Rectangle // between them
}

// Area returns the part of the window that the panels leave for the picture. It is empty where they leave all of it.
func (in *Inspector) Area(open bool) image.Rectangle {
	if !open {
		return image.Rectangle{}
	}
	return in.layout.area
}

func pointOf(p image.Point) viewport.Point { return viewport.Point{X: float32(p.X), Y: float32(p.Y)} }

func (l *layout) show(panel string) { l.front = append(l.front, panel) }

func (l *layout) build(root imgui.ID) {
	size := imgui.MainViewport().WorkSize()
	size = imgui.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)}
	imgui.InternalDockBuilderRemoveNode(root)
	imgui.InternalDockBuilderAddNodeV(root, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(root, size)
	var left, right, below imgui.ID
	middle, rightShare := root, min(24*imgui.FontSize()/size.X, 0.35)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirRight, rightShare, &right, &middle)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirDown, min(11.5*imgui.FontSize()/size.Y, 0.3), &below, &middle)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirLeft, min(15*imgui.FontSize()/size.X, 0.22)/(1-rightShare), &left, &middle)
	for node, panels := range map[imgui.ID][]string{
		left:  {entitiesPanel},
		right: {entityPanel, configsPanel, systemsPanel, navigationPanel},
		below: {eventsPanel, plotsPanel, jointsPanel, whatIfPanel, reportPanel},
	} {
		for _, panel := range panels {
			imgui.InternalDockBuilderDockWindow(panel, node)
		}
	}
	imgui.InternalDockBuilderFinish(root)
	l.built, l.since, l.front = true, 0, slices.Insert(l.front, 0, eventsPanel, entityPanel)
}

func (in *Inspector) drawPanels() {
	l, root := &in.layout, imgui.InternalImHashStr("inspector dock")
	if !l.built {
		l.build(root)
	}
	class := imgui.NewWindowClass()
	defer class.Destroy()
	const plain = imgui.DockNodeFlags(imgui.DockNodeFlagsNoWindowMenuButton)
	imgui.DockSpaceOverViewportV(root, imgui.MainViewport(), imgui.DockNodeFlagsPassthruCentralNode|imgui.DockNodeFlagsNoDockingOverCentralNode|plain, class)
	for _, panel := range [...]struct {
		name string
		draw func()
	}{
		{entitiesPanel, in.drawEntities},
		{entityPanel, in.drawEntity}, {configsPanel, in.drawConfigs}, {systemsPanel, in.drawSystems}, {navigationPanel, in.drawNavigation},
		{eventsPanel, in.drawEvents}, {plotsPanel, in.drawPlots}, {jointsPanel, in.drawJoints}, {whatIfPanel, in.drawWhatIf}, {reportPanel, in.drawReport},
	} {
		if panel.name == reportPanel && in.report == nil {
			continue
		}
		if imgui.BeginV(panel.name, nil, imgui.WindowFlagsNoFocusOnAppearing) {
			panel.draw()
		}
		imgui.End()
	}
	l.bringForward()
	if middle := imgui.InternalDockBuilderGetCentralNode(root); middle.CData != nil {
		from, to := middle.Pos(), middle.Pos().Add(middle.Size())
		l.area = image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
	}
}

// bringForward selects tabs without taking the focus, which would end a drag that is under way.
func (l *layout) bringForward() {
	if l.since++; l.since < 2 { // A tab is there from the frame after its window's first.
		return
	}
	for _, name := range l.front {
		if panel := imgui.InternalFindWindowByName(name); panel.CData != nil && panel.DockNode().CData != nil && panel.DockNode().TabBar().CData != nil {
			panel.DockNode().TabBar().SetNextSelectedTabId(panel.TabId())
		}
	}
	l.front = nil
}

// clipped draws only the rows that are in sight, as there may be a hundred thousand. It scrolls to one unless that is negative.
func clipped(count, scrollTo int, drawRow func(i int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	if clipper.Begin(int32(count)); scrollTo >= 0 {
		clipper.IncludeItemByIndex(int32(scrollTo))
	}
	for clipper.Step() {
		for i := int(clipper.DisplayStart()); i < int(clipper.DisplayEnd()); i++ {
			if drawRow(i); i == scrollTo && !imgui.IsItemVisible() {
				imgui.SetScrollHereY()
			}
		}
	}
}

// column is a table's, with its share of the width.
type column struct {
	title string
	share float32
}

// beginTable begins one that scrolls under its header. If it is true, follow it with imgui.EndTable.
func beginTable(columns ...column) bool {
	const flags = imgui.TableFlagsRowBg | imgui.TableFlagsScrollY | imgui.TableFlagsResizable | imgui.TableFlagsNoBordersInBody
	if !imgui.BeginTableV("table", int32(len(columns)), flags, imgui.Vec2{}, 0) {
		return false
	}
	imgui.TableSetupScrollFreeze(0, 1)
	for _, c := range columns {
		imgui.TableSetupColumnV(c.title, imgui.TableColumnFlagsWidthStretch, c.share, 0)
	}
	imgui.TableHeadersRow()
	return true
}

// tableRow draws a row that can be clicked anywhere, and reports whether it was. It calls also, if given, while the row is the last item.
func tableRow(id int, selected bool, also func(), cells ...string) (clicked bool) {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	imgui.TableNextColumn()
	left := imgui.CursorPosX()
	if clicked = imgui.SelectableBoolV("##row", selected, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{}); also != nil {
		also()
	}
	imgui.SameLine()
	imgui.SetCursorPosX(left)
	for i, cell := range cells {
		if i > 0 {
			imgui.TableNextColumn()
		}
		imgui.TextUnformatted(cell)
	}
	return clicked
}

func search(hint string, text *string, width float32) {
	imgui.SetNextItemWidth(width)
	imgui.InputTextWithHint("##search", hint, text, imgui.InputTextFlagsEscapeClearsAll, nil)
}

// button is one with help, which may be greyed out.
func button(label, help string, enabled bool) bool {
	imgui.BeginDisabledV(!enabled)
	defer imgui.EndDisabled()
	defer ui.Tooltip(help)
	return imgui.Button(label)
}
