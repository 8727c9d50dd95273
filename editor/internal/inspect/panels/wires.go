//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

var wireColumns = []panel.Column{
	{Title: "source", Share: 2}, {Title: "state", Share: 1.2}, {Title: "receiver", Share: 2}, {Title: "key", Share: 2},
}

func (w *Window) drawWires() {
	panel.Search("Source or receiver", &w.WireQuery, 12*imgui.FontSize())
	imgui.SameLine()
	w.drawOverlaySwitch("Wires")
	w.drawForces()
	if !panel.BeginTable(wireColumns...) {
		return
	}
	defer imgui.EndTable()
	wires := w.WireRows()
	panel.Rows(len(wires), -1, func(i int) {
		wire := wires[i]
		if w.Frame.On(wire.Source) {
			imgui.PushStyleColorVec4(imgui.ColText, panel.Vec4(viewport.WireOn))
			defer imgui.PopStyleColor()
		}
		goTo := func() {
			if panel.DoubleClicked() {
				w.GoTo(wire.Source)
			}
		}
		if panel.TableRow(i, wire.Source == w.Entity, goTo, w.WireCells(wire)...) {
			w.Inspect(w.Frame.Name(wire.Source))
		}
	})
}

// drawForces draws the buttons that hold the selected source's wire.
func (w *Window) drawForces() {
	enabled := w.Status.MayEdit && world.Wires.Has(w.Frame, w.Entity)
	for _, force := range [...]struct {
		label, help string
		state       ecs.Option[bool]
	}{
		{"Force on", "Holds the selected source's wire on.", ecs.Some(true)},
		{"Force off", "Holds the selected source's wire off.", ecs.Some(false)},
		{"Release", "Lets it follow its source again.", ecs.Option[bool]{}},
	} {
		imgui.SameLine()
		if panel.Button(force.label, force.help, enabled && w.Forced(w.Entity) != force.state) {
			w.Force(w.Entity, force.state)
		}
	}
}
