//go:build cgo

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
)

func (w *Window) drawReport() {
	r := w.Report
	if imgui.Button("Go to the field") {
		w.OpenReport()
	}
	imgui.SameLine()
	ui.Text(fmt.Sprintf("Tick %d: %s, %s", r.Tick, r.Entity, r.Field))
	if r.Here != r.Host {
		ui.Alarm("Here: " + r.Here)
		ui.Text("On the host: " + r.Host)
	}
	if imgui.CollapsingHeaderTreeNodeFlags("The whole report") {
		ui.Dim(r.File)
		ui.Text(r.Text)
	}
}
