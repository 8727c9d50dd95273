//go:build cgo

package studio

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/workshop"
)

// outliner is the list of entries.
type outliner struct {
	search string
	shown  workshop.ID // the selected entry that it last scrolled to
}

// matches reports whether every word of a search is in a text, in any letter case.
func matches(text, search string) bool {
	if search == "" {
		return true
	}
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(search)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

func searchBox(text *string) bool {
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##search", "Search", text, imgui.InputTextFlagsAutoSelectAll, nil)
	return imgui.IsItemDeactivated() && entered()
}

func (s *Studio) drawOutliner() {
	o := &s.outliner
	entered := searchBox(&o.search)
	names := s.w.Names()
	var rows []workshop.ID
	for i, entry := range s.w.Entries() {
		if matches(names[i], o.search) || matches(entry.Prefab, o.search) {
			rows = append(rows, entry.ID)
		}
	}
	if entered {
		s.w.Selection = rows
	}
	imgui.BeginChildStr("rows")
	defer imgui.EndChild()
	height := imgui.TextLineHeightWithSpacing()
	if primary := s.primary(); primary != nil && primary.ID != o.shown {
		top := float32(slices.Index(rows, primary.ID)) * height
		if o.shown = primary.ID; top >= 0 && (top < imgui.ScrollY() || top+height > imgui.ScrollY()+imgui.WindowHeight()) {
			imgui.SetScrollYFloat(top - imgui.WindowHeight()/2)
		}
	}
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.BeginV(int32(len(rows)), height); clipper.Step(); {
		for row := int(clipper.DisplayStart()); row < int(clipper.DisplayEnd()); row++ {
			s.drawRow(s.w.Entry(rows[row]), rows, row)
		}
	}
}

func (s *Studio) drawRow(entry *document.Entry, rows []workshop.ID, row int) {
	imgui.PushIDInt(int32(entry.ID))
	defer imgui.PopID()
	at, width := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	imgui.SetNextItemAllowOverlap()
	if imgui.SelectableBoolV("##row", s.selected[entry.ID], imgui.SelectableFlagsAllowDoubleClick, imgui.Vec2{}) {
		s.clickRow(rows, row)
	}
	hovered := imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenOverlappedByItem | imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
	color := imgui.ColorU32Col(imgui.ColText)
	if s.w.Broken(entry.ID) {
		color = packed(brokenColor)
	} else if entry.Hidden || entry.Locked {
		color = imgui.ColorU32Col(imgui.ColTextDisabled)
	}
	imgui.WindowDrawList().AddTextVec2(at, color, s.w.Name(entry.ID))
	for i, flag := range [...]struct {
		flag  workshop.Flag
		label string
		on    bool
	}{{workshop.Hidden, "hide", entry.Hidden}, {workshop.Locked, "lock", entry.Locked}} {
		if !hovered && !flag.on {
			continue
		}
		if flag.on {
			flag.label = string(flag.flag)
		}
		imgui.SameLineV(width-float32(2-i)*3.6*imgui.FontSize(), 0)
		if imgui.SmallButton(flag.label + "###" + string(flag.flag)) {
			s.w.Mark([]workshop.ID{entry.ID}, flag.flag, !flag.on)
		}
	}
}

func (s *Studio) clickRow(rows []workshop.ID, row int) {
	io, from := imgui.CurrentIO(), slices.Index(rows, s.outliner.shown)
	switch {
	case io.KeyCtrl():
		s.w.Toggle(rows[row])
	case io.KeyShift() && from >= 0:
		s.w.Extend(rows[min(from, row) : max(from, row)+1])
	case imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		s.goTo(rows[row])
	default:
		s.w.Selection = []workshop.ID{rows[row]}
	}
}

// goTo selects an entry and brings the camera to it. What is wrong with the level itself is in its own panel.
func (s *Studio) goTo(id workshop.ID) {
	if s.layout.bare, s.layout.front = false, levelPanel; s.w.Entry(id) != nil {
		s.w.Selection, s.layout.front = []workshop.ID{id}, propertiesPanel
		s.frameSelection()
	}
}
