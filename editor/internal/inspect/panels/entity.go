//go:build cgo

package panels

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

func (w *Window) drawEntity() {
	if w.Selected == "" {
		ui.Dim("Click something in the world, or in the list.")
		return
	}
	ui.Heading(w.Selected)
	if w.Entity == 0 {
		ui.Dim("It is not there at this tick.")
		return
	}
	w.drawEntityButtons()
	imgui.BeginChildStr("components")
	defer imgui.EndChild()
	w.form.Fields(property.Path{Owner: w.Selected}, w.Placement(), nil)
	for _, c := range w.Components() {
		if w.drawHeader(c) {
			w.drawComponent(c)
		}
	}
	if !w.Status.MayEdit {
		return
	}
	if kind := form.AddMenu(w.Addable); kind != nil {
		w.Add(kind)
	}
}

func (w *Window) drawHeader(c inspect.Component) (open bool) {
	if !c.Removable {
		return w.form.Header(c.Path, c.Value)
	}
	open, remove := w.form.RemovableHeader(c.Path, c.Value)
	if remove {
		w.Remove(c)
	}
	return open
}

func (w *Window) drawEntityButtons() {
	f := w.Frame
	if panel.Button("Go to", "Bring the camera here (F).", true) {
		w.GoTo(w.Entity)
	}
	imgui.SameLine()
	if panel.Button("Follow", "Keep the camera with it (Shift+F).", true) {
		w.ToggleFollowing()
	}
	imgui.SameLine()
	if panel.Button("Delete", "Remove it, and all that is below it (Delete).", w.Status.MayEdit) {
		w.Delete()
	}
	if parent := f.Name(world.Nodes.Get(f, w.Entity).Parent); parent != "" {
		imgui.SameLine()
		if panel.Button("Parent", parent, true) {
			w.Inspect(parent)
		}
	}
	if world.Bodies.Has(f, w.Entity) {
		imgui.SameLine()
		if panel.Button("Plot speed", "A right click on the name of any number plots that.", true) {
			w.PinSpeed()
		}
		ui.Dim(w.BodyStatus())
	}
}

func (w *Window) drawComponent(c inspect.Component) {
	if c.Value.Name == kcc.Controllers.Name() {
		drawProcessors(w.Processors())
	}
	if c.Value.Name != world.Joints.Name() {
		w.form.Fields(c.Path, c.Value, c.Base)
		return
	}
	for i, joint := range c.Value.Items {
		key := strconv.Itoa(i)
		imgui.SeparatorText(key + ": " + w.JointStatus(i))
		w.form.Fields(c.Path.To(key), joint, property.Member(c.Base, key))
		if c.Removable && imgui.SmallButton("Remove this joint##"+key) {
			w.RemoveJoint(i)
		}
	}
}

func drawProcessors(rows []inspect.ProcessorRow) {
	if !imgui.BeginTableV("processors", 4, imgui.TableFlagsRowBg|imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	for i, title := range []string{"processor", "source", "priority", "this tick"} {
		imgui.TableSetupColumnV(title, imgui.TableColumnFlagsWidthStretch, []float32{2, 2.4, 1, 2}[i], 0)
	}
	imgui.TableHeadersRow()
	for _, row := range rows {
		write := ui.Dim
		if row.Ran {
			write = ui.Text
		}
		for _, cell := range row.Cells {
			imgui.TableNextColumn()
			write(cell)
		}
	}
}
