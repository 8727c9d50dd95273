//go:build cgo

package panel

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Panel is a window that can be docked.
type Panel struct {
	Name string
	Draw func()
}

// Plan divides the space, which has a size, by [Split].
// It returns the names of the panels in each part, the front one first.
type Plan func(space imgui.ID, size imgui.Vec2) map[imgui.ID][]string

// Split cuts a share off one side of a space, which is then what remains.
func Split(space *imgui.ID, side imgui.Dir, share float32) (part imgui.ID) {
	imgui.InternalDockBuilderSplitNode(*space, side, share, &part, space)
	return part
}

// Dock holds panels around the world. Its zero value lays them out afresh.
type Dock struct {
	frames int      // for which it has been drawn
	front  []string // panels to bring forward
	area   image.Rectangle
}

// Area returns the part of the window that the panels left for the world, when they were last drawn.
func (d *Dock) Area() image.Rectangle { return d.area }

// Bounds returns the corner and size of an area. An empty one stands for the whole window.
func Bounds(area image.Rectangle) (corner, size imgui.Vec2) {
	if area.Empty() {
		return imgui.Vec2{}, imgui.CurrentIO().DisplaySize()
	}
	corner = imgui.Vec2{X: float32(area.Min.X), Y: float32(area.Min.Y)}
	return corner, imgui.Vec2{X: float32(area.Dx()), Y: float32(area.Dy())}
}

// Show brings a panel in front of those that share its place.
func (d *Dock) Show(name string) { d.front = append(d.front, name) }

// Draw draws some panels. Each dock needs a name of its own.
func (d *Dock) Draw(name string, plan Plan, panels []Panel) {
	const flags = imgui.DockNodeFlagsPassthruCentralNode | imgui.DockNodeFlagsNoDockingOverCentralNode |
		imgui.DockNodeFlags(imgui.DockNodeFlagsNoWindowMenuButton)
	root, class := imgui.InternalImHashStr(name), imgui.NewWindowClass()
	defer class.Destroy()
	if d.frames == 0 {
		d.layOut(root, plan)
	}
	imgui.DockSpaceOverViewportV(root, imgui.MainViewport(), flags, class)
	for _, p := range panels {
		if imgui.BeginV(p.Name, nil, imgui.WindowFlagsNoFocusOnAppearing) {
			p.Draw()
		}
		imgui.End()
	}
	d.frames++
	if d.frames > 1 { // A tab is there from the frame after its window's first.
		d.bringForward()
	}
	if middle := imgui.InternalDockBuilderGetCentralNode(root); middle.CData != nil {
		from, to := middle.Pos(), middle.Pos().Add(middle.Size())
		d.area = image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
	}
}

func (d *Dock) layOut(root imgui.ID, plan Plan) {
	size := imgui.MainViewport().WorkSize()
	size = imgui.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)}
	imgui.InternalDockBuilderRemoveNode(root)
	imgui.InternalDockBuilderAddNodeV(root, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(root, size)
	for part, names := range plan(root, size) {
		for _, name := range names {
			imgui.InternalDockBuilderDockWindow(name, part)
		}
		d.front = slices.Insert(d.front, 0, names[0])
	}
	imgui.InternalDockBuilderFinish(root)
}

// bringForward selects tabs without taking the focus, which would end a drag that is under way. But ImGui keeps the
// focused window in front, so a tab that is to cover that one must take it.
func (d *Dock) bringForward() {
	for _, name := range d.front {
		window := imgui.InternalFindWindowByName(name)
		if window.CData == nil || window.DockNode().CData == nil || window.DockNode().TabBar().CData == nil {
			continue
		}
		window.DockNode().TabBar().SetNextSelectedTabId(window.TabId())
		if neighborHasFocus(window) {
			imgui.SetWindowFocusStr(name)
		}
	}
	d.front = nil
}

// neighborHasFocus reports whether another tab of a docked window's place has the focus.
func neighborHasFocus(window *imgui.Window) bool {
	focused := imgui.CurrentContext().NavWindow()
	return focused.CData != nil && focused.RootWindow().CData != window.CData &&
		focused.RootWindow().DockNode().CData == window.DockNode().CData
}
