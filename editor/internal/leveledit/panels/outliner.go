//go:build cgo

package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

// outliner is the tree of entries.
type outliner struct {
	search string
	shown  leveledit.ID // the selected entry that it last scrolled to

	dragged leveledit.ID // the row that the mouse holds, or zero
	onto    leveledit.ID // the row under it in this frame, or zero
}

func (w *Window) drawOutliner() {
	o := &w.outliner
	w.drawOpenPrefab()
	entered := panel.Search("Search, or has:light", &o.search, -1)
	leaves := imgui.IsItemHoveredV(evenIfCovered)
	var rows []leveledit.ID
	if o.search == "" {
		rows = w.Tree()
	} else {
		rows = w.Outline(o.search)
	}
	if entered {
		w.Level.Selection = rows
	}
	imgui.BeginChildStr("rows")
	defer imgui.EndChild()
	scrollTo := -1
	if primary := w.Primary(); primary != nil && primary.ID != o.shown {
		scrollTo = slices.Index(rows, primary.ID)
		o.shown = primary.ID
	}
	o.onto = document.Level
	panel.Rows(len(rows), scrollTo, func(row int) { w.drawRow(w.Level.Entry(rows[row]), rows, row) })
	imgui.Dummy(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: max(imgui.ContentRegionAvail().Y, imgui.FontSize())})
	w.dragRow(leaves || imgui.IsItemHoveredV(evenIfCovered))
}

const evenIfCovered = imgui.HoveredFlagsAllowWhenOverlappedByItem | imgui.HoveredFlagsAllowWhenBlockedByActiveItem

// dragRow says what letting go of a row would do, and does it. Above or below the rows it leaves its group.
func (w *Window) dragRow(leaves bool) {
	o := &w.outliner
	if w.Level.Entry(o.dragged) == nil {
		return
	}
	hint := "Drop it on its new parent, or below the list for none"
	lands := leaves || o.onto != document.Level && o.onto != o.dragged
	if leaves {
		hint = "Out of any group"
	} else if lands {
		hint = "Into " + w.Level.Name(o.onto)
	}
	if imgui.BeginTooltip() {
		imgui.TextUnformatted(hint)
		imgui.EndTooltip()
	}
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		if lands {
			w.DropRow(o.dragged, o.onto)
		}
		o.dragged = 0
	}
}

// drawOpenPrefab says which prefab is being edited, and offers the two ways to end that.
func (w *Window) drawOpenPrefab() {
	open := w.Level.Opened()
	if open == nil {
		return
	}
	ui.Heading("Editing " + document.Stem(open.Opened))
	if panel.Button("Save the prefab", "Writes its file, and every instance changes.", true) {
		w.ClosePrefab()
	}
	imgui.SameLine()
	if panel.Button("Discard", "Leaves the prefab as it was.", true) {
		w.Level.DiscardPrefab()
	}
}

// drawFold draws the triangle before a group's name.
func drawFold(at imgui.Vec2, folded bool, color uint32) {
	point := func(x, y float32) imgui.Vec2 { return at.Add(imgui.Vec2{X: x, Y: y}.Mul(imgui.FontSize())) }
	if folded {
		imgui.WindowDrawList().AddTriangleFilled(point(0.25, 0.27), point(0.65, 0.52), point(0.25, 0.77), color)
	} else {
		imgui.WindowDrawList().AddTriangleFilled(point(0.15, 0.35), point(0.65, 0.35), point(0.4, 0.75), color)
	}
}

func (w *Window) drawRow(entry *document.Entry, rows []leveledit.ID, row int) {
	imgui.PushIDInt(int32(entry.ID))
	defer imgui.PopID()
	at := imgui.CursorScreenPos()
	width := imgui.ContentRegionAvail().X
	o, shown := &w.outliner, workspace.Row{Label: w.Level.Name(entry.ID)}
	if o.search == "" {
		shown = w.Row(entry)
	}
	indent := 0.9 * imgui.FontSize()
	at.X += min(float32(shown.Depth)*indent, width/2)
	imgui.SetNextItemAllowOverlap()
	if imgui.SelectableBoolV("##row", w.Selected(entry.ID), imgui.SelectableFlagsAllowDoubleClick, imgui.Vec2{}) {
		if !shown.Folds || imgui.MousePos().X > at.X+indent {
			w.ClickRow(rows, row)
		} else {
			w.Fold(entry.ID)
		}
	}
	if imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		o.dragged = entry.ID
	}
	hovered := imgui.IsItemHoveredV(evenIfCovered)
	if hovered && o.dragged != 0 {
		hovered = false
		o.onto = entry.ID
		imgui.WindowDrawList().AddRect(imgui.ItemRectMin(), imgui.ItemRectMax(), imgui.ColorU32Vec4(ui.Accent))
	}
	color := w.colorOf(entry)
	if shown.Folds {
		drawFold(at, shown.Folded, color)
	}
	imgui.WindowDrawList().AddTextVec2(at.Add(imgui.Vec2{X: indent}), color, shown.Label)
	w.drawFlags(entry, width, hovered)
}

func (w *Window) colorOf(entry *document.Entry) uint32 {
	switch {
	case w.Level.Broken(entry.ID):
		return panel.Packed(workspace.BrokenColor)
	case entry.Opened != "":
		return imgui.ColorU32Vec4(ui.Accent)
	case entry.Hidden || entry.Locked:
		return imgui.ColorU32Col(imgui.ColTextDisabled)
	}
	return imgui.ColorU32Col(imgui.ColText)
}

// drawFlags draws the buttons at the end of a row of some width: those that are on, or under the mouse all.
func (w *Window) drawFlags(entry *document.Entry, width float32, hovered bool) {
	for i, flag := range [...]struct {
		flag          leveledit.Flag
		label         string
		on, inherited bool
	}{
		{leveledit.Hidden, "hide", entry.Hidden, entry.Parent != nil && entry.Parent.Hidden},
		{leveledit.Locked, "lock", entry.Locked, entry.Parent != nil && entry.Parent.Locked},
	} {
		if !hovered && !flag.on || flag.inherited {
			continue
		}
		if flag.on {
			flag.label = string(flag.flag)
		}
		imgui.SameLineV(width-float32(2-i)*3.6*imgui.FontSize(), 0)
		if imgui.SmallButton(flag.label + "###" + string(flag.flag)) {
			w.Level.Mark([]leveledit.ID{entry.ID}, flag.flag, !flag.on)
		}
	}
}
