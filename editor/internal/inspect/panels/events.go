//go:build cgo

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

var eventColumns = []panel.Column{
	{Title: "tick", Share: 0.7}, {Title: "event", Share: 1.7}, {Title: "entity", Share: 1.7},
	{Title: "other", Share: 1.7}, {Title: "", Share: 3.5},
}

func (w *Window) drawEvents() {
	log := &w.Events
	at := w.Playback.At()
	panel.Search("Kind, name or text", &log.Query, 14*imgui.FontSize())
	imgui.SameLine()
	imgui.Checkbox("Impacts and landings", &log.Minor)
	imgui.SameLine()
	imgui.Checkbox("Only the selection's", &log.OnlySelected)
	const hint = "A click goes to its tick."
	panel.SameLineFor(hint)
	ui.Dim(hint)

	events, latest := w.EventRows()
	if !panel.BeginTable(eventColumns...) {
		return
	}
	defer imgui.EndTable()
	scrollTo := -1
	if at != w.scrolledUpTo && !imgui.IsWindowHovered() { // It keeps up with the time, unless it is being read.
		scrollTo = latest
		w.scrolledUpTo = at
	}
	panel.Rows(len(events), scrollTo, func(i int) {
		event := events[i]
		color, _ := inspect.EventStyle(event)
		if event.At > at {
			color = color.Faded(0.55)
		}
		imgui.PushStyleColorVec4(imgui.ColText, panel.Vec4(color))
		defer imgui.PopStyleColor()
		details := inspect.EventDetails(event) + " "
		cells := []string{fmt.Sprint(event.Tick), event.Kind.String(), event.Who, event.Whom, details}
		if panel.TableRow(i, event.At == at, nil, cells...) {
			w.GoToEvent(event)
		}
	})
}
