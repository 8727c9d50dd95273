//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/internal/ui"
)

// coordinates is the boxes for the place of a whole selection.
type coordinates struct {
	boxes [len(leveledit.PlaceKeys)][3]draftText
	of    []leveledit.ID // the selection for which one is being typed in
}

func (w *Window) drawCoordinates() {
	c := &w.properties.coordinates
	for key, label := range leveledit.PlaceKeys {
		imgui.PushIDStr(label)
		drawRowOfBoxes(label, 3, func(axis int) {
			which, box := leveledit.Coordinate{Key: key, Axis: axis}, &c.boxes[key][axis]
			shown := ""
			if value, same := w.Level.Shared(which); same {
				shown = workspace.Number(value)
			}
			if box.edit(0, shown, func(text *string) {
				imgui.InputTextWithHint("##number", "mixed", text, imgui.InputTextFlagsAutoSelectAll, nil)
			}) {
				w.Toasts.Warn(w.Level.SetCoordinate(c.of, which, box.text))
			}
			if imgui.IsItemActivated() {
				c.of = w.Level.Selection
			}
			ui.Tooltip("A number for all that are selected. +=2 adds to each.")
		})
		imgui.PopID()
	}
}
