//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/panel"
)

var jointColumns = []panel.Column{
	{Title: "type", Share: 1}, {Title: "body", Share: 2.4}, {Title: "to", Share: 2.4},
	{Title: "angle or length", Share: 2}, {Title: "force", Share: 1}, {Title: "error", Share: 1},
}

func (w *Window) drawJoints() {
	panel.Search("Body or type", &w.Joints.Query, 14*imgui.FontSize())
	imgui.SameLine()
	imgui.Checkbox("Greatest error first", &w.Joints.WorstFirst)
	imgui.SameLine()
	w.drawOverlaySwitch("Joints")
	if !panel.BeginTable(jointColumns...) {
		return
	}
	defer imgui.EndTable()
	joints := w.JointRows()
	panel.Rows(len(joints), -1, func(i int) {
		j := joints[i]
		if panel.TableRow(i, j.Entity == w.Entity, func() { w.drawJointMenu(j) }, w.JointCells(j)...) {
			w.InspectJoint(j)
		}
	})
}

func (w *Window) drawJointMenu(j overlay.Joint) {
	if panel.DoubleClicked() {
		w.GoTo(j.Entity)
	}
	if imgui.BeginPopupContextItem() {
		w.offerPlots(w.JointPlots(j))
		imgui.EndPopup()
	}
}
