//go:build cgo

package form

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/search"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

const none = "none"

// drawReference draws a name to choose or type, and an arrow that goes to what it names.
func (f *Form) drawReference(v *ecs.Value, editable bool) (changed bool) {
	f.drawLink(v.Target, v.Text)
	imgui.BeginDisabledV(!editable)
	defer imgui.EndDisabled()
	imgui.SetNextItemWidth(-1)
	if f.Choices == nil || v.Target == world.Text(0).Target() || v.Target == world.Level(0).Target() {
		imgui.InputTextWithHint("##value", none, &v.Text, 0, nil)
		changed = imgui.IsItemDeactivatedAfterEdit()
	} else if name, chosen := f.drawChooser(property.Wanted(v.Field), cmp.Or(v.Text, none), true); chosen {
		v.Text = name
		changed = true
	}
	v.Null = v.Text == ""
	return changed
}

func (f *Form) drawLink(target, name string) {
	if f.Follow == nil || name == "" || !property.CanFollow(target) {
		return
	}
	if imgui.ArrowButton("follow", imgui.DirRight) {
		f.Follow(target, name)
	}
	ui.Tooltip("Go to " + name)
	imgui.SameLineV(0, gap)
}

// drawReferences draws a list of names, with a button to remove each and a menu to add one.
func (f *Form) drawReferences(v *ecs.Value, editable bool) (changed bool) {
	for i, item := range v.Items {
		imgui.PushIDInt(int32(i))
		f.drawLink(v.Target, item.Text)
		if editable {
			if imgui.ButtonV("×", imgui.Vec2{X: imgui.FrameHeight()}) {
				v.Items = slices.Delete(slices.Clone(v.Items), i, i+1)
				changed = true
			}
			imgui.SameLine()
		}
		imgui.TextUnformatted(item.Text)
		imgui.PopID()
	}
	if !editable || f.Choices == nil {
		return changed
	}
	imgui.SetNextItemWidth(-1)
	name, chosen := f.drawChooser(property.Wanted(v.Field), "Add…", false)
	if chosen {
		v.Items = append(slices.Clip(v.Items), ecs.Value{Field: &ecs.Field{Kind: ecs.ReferenceField}, Text: name})
	}
	return changed || chosen
}

// drawChooser draws a menu of names with a search box. Enter takes the first that matches, or else what was typed.
func (f *Form) drawChooser(target, shown string, offersNone bool) (name string, chosen bool) {
	const most = 200 // A level may have a hundred thousand.
	list, corner := imgui.WindowDrawList(), imgui.CursorScreenPos()
	end := corner.Add(imgui.Vec2{X: imgui.ContentRegionAvail().X - imgui.FrameHeight(), Y: imgui.FrameHeight()})
	color := imgui.ColorU32Col(imgui.ColText)
	open := imgui.BeginComboV("##value", "", imgui.ComboFlagsHeightLarge) // Its own preview would end at a ##.
	list.PushClipRectV(corner, end, true)
	list.AddTextVec2(corner.Add(imgui.CurrentStyle().FramePadding()), color, shown)
	list.PopClipRect()
	if !open {
		return "", false
	}
	defer imgui.EndCombo()
	if imgui.IsWindowAppearing() {
		f.search = ""
		f.searchBox.Focus()
	}
	f.searchBox.Draw("Search", &f.search)
	matches := search.Filter(f.Choices(target), f.search)
	if panel.Entered() {
		imgui.CloseCurrentPopup()
		return append(matches, f.search)[0], f.search != ""
	}
	chosen = offersNone && f.search == "" && ui.Choice(-1, none, shown == none)
	for i, match := range matches[:min(most, len(matches))] {
		if ui.Choice(i, match, match == shown) {
			name = match
			chosen = true
		}
	}
	if len(matches) > most {
		ui.Dim("Type to narrow the rest down.")
	}
	return name, chosen
}
