//go:build cgo

package form

import (
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
)

const (
	colorUnit = "sRGB"
	gap       = 3 // pixels between the widgets of one field
)

// drawValue draws the widget for a field, and reports whether it changed v.
func (f *Form) drawValue(v *ecs.Value, editable bool) bool {
	switch {
	case v.Kind == ecs.ReferenceField:
		return f.drawReference(v, editable)
	case v.Kind == ecs.ListField && v.Target != "":
		return f.drawReferences(v, editable)
	case v.Kind == ecs.ListField:
		ui.Dim(property.JSON(*v))
		return false
	}
	imgui.BeginDisabledV(!editable)
	defer imgui.EndDisabled()
	if v.Optional {
		if drawGiven(v) {
			return true
		}
		imgui.SameLineV(0, gap)
		if v.Null {
			ui.Dim("left out")
			return false
		}
	}
	imgui.SetNextItemWidth(-1)
	switch v.Kind {
	case ecs.GroupField:
		imgui.NewLine()
		return false
	case ecs.BoolField:
		on := v.Whole != 0
		if !imgui.Checkbox("##value", &on) {
			return false
		}
		v.Whole ^= 1
		return true
	case ecs.IntegerField:
		number := int32(v.Whole)
		changed := imgui.DragIntV("##value", &number, 0.2, 0, 0, "%d", 0)
		v.Whole = int64(number)
		return changed
	case ecs.EnumField:
		return drawWords(v)
	}
	return drawNumbers(v)
}

// drawGiven draws the box that says whether an optional value is there.
func drawGiven(v *ecs.Value) bool {
	given := !v.Null
	if !imgui.Checkbox("##given", &given) {
		return false
	}
	property.SetGiven(v, given)
	return true
}

func drawWords(v *ecs.Value) (changed bool) {
	if imgui.BeginCombo("##value", v.Text) {
		for i, word := range v.Words {
			if ui.Choice(i, word, word == v.Text) {
				v.Text = word
				changed = true
			}
		}
		imgui.EndCombo()
	}
	return changed
}

// drawNumbers draws a slider where the schema gives a range. That is no limit: Ctrl+click types any number.
func drawNumbers(v *ecs.Value) (changed bool) {
	// A number that is being typed counts once it is whole: on the way to 25, a mass is not 2.
	defer func() { changed = changed && !imgui.CurrentIO().WantTextInput() || typed() }()
	v.Numbers = slices.Clone(v.Numbers)
	switch {
	case v.Unit == colorUnit && len(v.Numbers) == 3:
		return imgui.ColorEdit3V("##value", (*[3]float32)(v.Numbers),
			imgui.ColorEditFlagsFloat|imgui.ColorEditFlagsNoOptions)
	case v.Slider != [2]float32{} && v.Kind == ecs.NumberField:
		return ui.Slider("##value", &v.Numbers[0], v.Slider[0], v.Slider[1], "%.4g", 0)
	}
	speed := property.DragSpeed(*v)
	count := float32(len(v.Numbers))
	width := (imgui.ContentRegionAvail().X - 1 - gap*(count-1)) / count
	imgui.BeginGroup()
	defer imgui.EndGroup()
	for i := range v.Numbers {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.SetNextItemWidth(width)
		if count > 1 && math.Abs(float64(v.Numbers[i])) < 0.0005 {
			v.Numbers[i] = 0 // or a body at rest flickers between 0.000 and -0.000
		}
		changed = imgui.DragFloatV("##"+strconv.Itoa(i), &v.Numbers[i], speed, 0, 0, "%.3f", 0) || changed
	}
	return changed
}

// typed reports whether typing in the last item has just ended, with a change.
func typed() bool { return imgui.IsItemDeactivatedAfterEdit() && imgui.CurrentIO().WantTextInput() }
