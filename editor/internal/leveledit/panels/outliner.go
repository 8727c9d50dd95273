//go:build cgo

package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
)

// outliner is the list of entries.
type outliner struct {
	search string
	shown  leveledit.ID // the selected entry that it last scrolled to
}

func (w *Window) drawOutliner() {
	o := &w.outliner
	entered := panel.Search("Search, or has:light", &o.search, -1)
	rows := w.Outline(o.search)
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
	panel.Rows(len(rows), scrollTo, func(row int) { w.drawRow(w.Level.Entry(rows[row]), rows, row) })
}

func (w *Window) drawRow(entry *document.Entry, rows []leveledit.ID, row int) {
	imgui.PushIDInt(int32(entry.ID))
	defer imgui.PopID()
	at := imgui.CursorScreenPos()
	width := imgui.ContentRegionAvail().X
	imgui.SetNextItemAllowOverlap()
	if imgui.SelectableBoolV("##row", w.Selected(entry.ID), imgui.SelectableFlagsAllowDoubleClick, imgui.Vec2{}) {
		w.ClickRow(rows, row)
	}
	const evenIfCovered = imgui.HoveredFlagsAllowWhenOverlappedByItem | imgui.HoveredFlagsAllowWhenBlockedByActiveItem
	hovered := imgui.IsItemHoveredV(evenIfCovered)
	color := imgui.ColorU32Col(imgui.ColText)
	if w.Level.Broken(entry.ID) {
		color = panel.Packed(workspace.BrokenColor)
	} else if entry.Hidden || entry.Locked {
		color = imgui.ColorU32Col(imgui.ColTextDisabled)
	}
	imgui.WindowDrawList().AddTextVec2(at, color, w.Level.Name(entry.ID))
	for i, flag := range [...]struct {
		flag  leveledit.Flag
		label string
		on    bool
	}{{leveledit.Hidden, "hide", entry.Hidden}, {leveledit.Locked, "lock", entry.Locked}} {
		if !hovered && !flag.on {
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
