//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

func (w *Window) drawEntities() {
	panel.Search("Name or component", &w.Tree.Query, -1)
	imgui.Checkbox("Scenery too", &w.Tree.Scenery)
	ui.Tooltip("Walls, floors and lights. A search always finds them.")
	rows, scrollTo := w.TreeRows()
	if imgui.BeginChildStr("tree") {
		panel.Rows(len(rows), scrollTo, func(i int) { w.drawEntityRow(i, rows[i]) })
	}
	imgui.EndChild()
}

func (w *Window) drawEntityRow(i int, row inspect.TreeRow) {
	flags := imgui.TreeNodeFlagsOpenOnArrow | imgui.TreeNodeFlagsSpanFullWidth | imgui.TreeNodeFlagsNoTreePushOnOpen
	if !row.IsParent {
		flags |= imgui.TreeNodeFlagsLeaf
	}
	if row.Name == w.Selected {
		flags |= imgui.TreeNodeFlagsSelected
	}
	imgui.PushIDInt(int32(i))
	defer imgui.PopID()
	imgui.SetCursorPosX(imgui.CursorPosX() + 0.8*imgui.FontSize()*float32(row.Depth))
	imgui.SetNextItemOpen(row.Unfolded)
	switch open := imgui.TreeNodeExStrV("##row", flags); {
	case imgui.IsItemToggledOpen():
		w.Tree.Unfold(row.Name, open)
	case imgui.IsItemClicked():
		w.Inspect(row.Name)
		if imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
			w.GoTo(w.Frame.Find(row.Name))
		}
	}
	imgui.SameLineV(0, 0)
	imgui.TextUnformatted(row.Label)
}
