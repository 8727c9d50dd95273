//go:build cgo

package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/panel"
)

// outliner is the list of entries.
type outliner struct {
	search string
	shown  leveledit.ID // the selected entry that it last scrolled to
}

func (s *Window) drawOutliner() {
	o := &s.outliner
	entered := panel.Search("Search", &o.search, -1)
	names := s.ed.Names()
	var rows []leveledit.ID
	for i, entry := range s.ed.Entries() {
		if panel.Matches(names[i], o.search) || panel.Matches(entry.Prefab, o.search) {
			rows = append(rows, entry.ID)
		}
	}
	if entered {
		s.ed.Selection = rows
	}
	imgui.BeginChildStr("rows")
	defer imgui.EndChild()
	scrollTo := -1
	if primary := s.primary(); primary != nil && primary.ID != o.shown {
		scrollTo = slices.Index(rows, primary.ID)
		o.shown = primary.ID
	}
	panel.Rows(len(rows), scrollTo, func(row int) { s.drawRow(s.ed.Entry(rows[row]), rows, row) })
}

func (s *Window) drawRow(entry *document.Entry, rows []leveledit.ID, row int) {
	imgui.PushIDInt(int32(entry.ID))
	defer imgui.PopID()
	at, width := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	imgui.SetNextItemAllowOverlap()
	if imgui.SelectableBoolV("##row", s.selected[entry.ID], imgui.SelectableFlagsAllowDoubleClick, imgui.Vec2{}) {
		s.clickRow(rows, row)
	}
	hovered := imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenOverlappedByItem | imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
	color := imgui.ColorU32Col(imgui.ColText)
	if s.ed.Broken(entry.ID) {
		color = brokenColor.Packed()
	} else if entry.Hidden || entry.Locked {
		color = imgui.ColorU32Col(imgui.ColTextDisabled)
	}
	imgui.WindowDrawList().AddTextVec2(at, color, s.ed.Name(entry.ID))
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
			s.ed.Mark([]leveledit.ID{entry.ID}, flag.flag, !flag.on)
		}
	}
}

func (s *Window) clickRow(rows []leveledit.ID, row int) {
	io, from := imgui.CurrentIO(), slices.Index(rows, s.outliner.shown)
	switch {
	case io.KeyCtrl():
		s.ed.Toggle(rows[row])
	case io.KeyShift() && from >= 0:
		s.ed.Extend(rows[min(from, row) : max(from, row)+1])
	case imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		s.goTo(rows[row])
	default:
		s.ed.Selection = []leveledit.ID{rows[row]}
	}
}

// goTo selects an entry and brings the camera to it. What is wrong with the level itself is in its own panel.
func (s *Window) goTo(id leveledit.ID) {
	if s.ed.Entry(id) == nil {
		s.show(levelPanel)
		return
	}
	s.ed.Selection = []leveledit.ID{id}
	s.show(propertiesPanel)
	s.frameSelection()
}
