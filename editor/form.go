//go:build cgo

package editor

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// form draws values by their schema, and turns each change into a command.
type form struct {
	set        func(path, value string) error
	refusal    error    // of the last edit
	processors []string // the names that a list of them can take
}

// beginDetails opens the scrolling part, and leaves room for a refusal below it.
func (f *form) beginDetails() {
	var below float32
	if f.refusal != nil {
		below = 3 * imgui.TextLineHeightWithSpacing()
	}
	imgui.BeginChildStrV("details", imgui.Vec2{Y: -below}, 0, 0)
}

func (f *form) drawRefusal() {
	if f.refusal != nil {
		ui.Alarm(f.refusal.Error())
	}
}

// drawSection draws a group or a list under a header. Its title comes from the schema, never from a user.
func (f *form) drawSection(path, title string, v ecs.Value) {
	flags := imgui.TreeNodeFlagsDefaultOpen
	if len(v.Items) == 0 {
		flags |= imgui.TreeNodeFlagsBullet | imgui.TreeNodeFlagsLeaf
	}
	imgui.PushIDStr(title)
	defer imgui.PopID()
	open := imgui.CollapsingHeaderTreeNodeFlagsV(title, flags)
	if ui.Tooltip(v.Help); !open {
		return
	}
	if v.Kind != ecs.ListField {
		f.drawFields(path, v.Items, v.Editable)
		return
	}
	imgui.Indent()
	for i, item := range v.Items {
		f.drawSection(path+"."+strconv.Itoa(i), strconv.Itoa(i), item)
	}
	imgui.Unindent()
}

func (f *form) drawFields(path string, fields []ecs.Value, editable bool) {
	for _, field := range fields {
		isProcessors := field.Kind == ecs.ListField && field.Target == world.Processor(0).Target()
		if field.Kind == ecs.GroupField {
			f.drawSection(path+"."+field.Name, field.Name, field)
			continue
		}
		imgui.PushIDStr(field.Name)
		drawLabel(field)
		imgui.BeginDisabledV(!editable || !field.Editable || f.set == nil)
		if isProcessors && drawProcessorList(&field, f.processors) || !isProcessors && drawValue(&field) {
			text, _ := json.Marshal(field) // It fails only for a number that is not finite, and set then refuses it.
			f.refusal = f.set(path+"."+field.Name, string(text))
		}
		imgui.EndDisabled()
		imgui.PopID()
	}
}

func drawLabel(field ecs.Value) {
	imgui.AlignTextToFramePadding()
	imgui.BeginGroup()
	if imgui.TextUnformatted(field.Name); field.Unit != "" {
		imgui.SameLine()
		ui.Dim(field.Unit)
	}
	imgui.EndGroup()
	ui.Tooltip(field.Help)
	imgui.SameLineV(11*imgui.FontSize(), -1)
}

// drawValue draws the widget for a field, and reports whether it changed v.
func drawValue(v *ecs.Value) bool {
	if v.Optional {
		given := !v.Null
		if imgui.Checkbox("##given", &given) {
			// What was never set is zero, which many fields refuse.
			if v.Null = !given; !slices.ContainsFunc(v.Numbers, func(n float32) bool { return n != 0 }) {
				v.Numbers = slices.Repeat([]float32{1}, len(v.Numbers))
			}
			return true
		}
		if imgui.SameLine(); v.Null {
			ui.Dim("left out")
			return false
		}
	}
	imgui.SetNextItemWidth(-1)
	switch v.Kind {
	case ecs.BoolField:
		on := v.Whole != 0
		v.Whole ^= 1 // It is read only if it was clicked.
		return imgui.Checkbox("##value", &on)
	case ecs.IntegerField:
		number := int32(v.Whole)
		changed := imgui.DragInt("##value", &number)
		v.Whole = int64(number)
		return changed
	case ecs.EnumField:
		return drawWords(v)
	case ecs.ListField:
		text, _ := json.Marshal(v) // What is in a frame is finite.
		ui.Dim(string(text))
		return false
	case ecs.ReferenceField:
		entered := imgui.InputTextWithHint("##value", "none", &v.Text, imgui.InputTextFlagsEnterReturnsTrue, nil)
		v.Null = v.Text == ""
		return entered
	}
	return drawNumbers(v)
}

func drawWords(v *ecs.Value) (changed bool) {
	if imgui.BeginCombo("##value", v.Text) {
		for i, word := range v.Words {
			if ui.Choice(i, word, word == v.Text) {
				v.Text, changed = word, true
			}
		}
		imgui.EndCombo()
	}
	return changed
}

// drawNumbers draws sliders where the schema gives a range. That is no limit: Ctrl+click types any number.
func drawNumbers(v *ecs.Value) (changed bool) {
	const format, gap = "%.4g", 3
	if v.Slider != [2]float32{} && v.Kind == ecs.NumberField {
		return imgui.SliderFloatV("##value", &v.Numbers[0], v.Slider[0], v.Slider[1], format, 0)
	}
	var speed float32 = 0.01
	if v.Unit == "°" || v.Unit == "°/s" {
		speed = 0.5
	}
	count := float32(len(v.Numbers))
	width := (imgui.ContentRegionAvail().X - 1 - gap*(count-1)) / count
	for i := range v.Numbers {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		if imgui.SetNextItemWidth(width); math.Abs(float64(v.Numbers[i])) < 0.0005 {
			v.Numbers[i] = 0 // or a body at rest flickers between 0.000 and -0.000
		}
		changed = imgui.DragFloatV("##"+strconv.Itoa(i), &v.Numbers[i], speed, 0, 0, "%.3f", 0) || changed
	}
	return changed
}
