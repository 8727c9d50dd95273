//go:build cgo

package editor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

// drawProcessors lists a KCC's processors in the order that they run, with what became of each in this tick.
func drawProcessors(f *world.Frame, registrations []kcc.Registration) {
	if !imgui.BeginTableV("processors", 4, imgui.TableFlagsRowBg|imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		return
	}
	for i, title := range []string{"processor", "source", "priority", "this tick"} {
		imgui.TableSetupColumnV(title, imgui.TableColumnFlagsWidthStretch, []float32{2, 2.4, 1, 2}[i], 0)
	}
	imgui.TableHeadersRow()
	for _, r := range registrations {
		source, fate := r.Source.Words()[r.Source], strings.ReplaceAll(r.Status.Words()[r.Status], "_", " ")
		if r.Source == kcc.Collision {
			source += " with " + f.Name(r.Collider)
		}
		if r.Suppressed {
			fate = strings.TrimPrefix(fate+", suppressed", "active, ")
		}
		write := imgui.TextUnformatted
		if r.Suppressed || !r.Runs() {
			write = ui.Dim
		}
		for _, cell := range []string{f.Names().Name(r.Processor.Target(), uint64(r.Processor)), source, strconv.Itoa(int(r.Priority)), fate} {
			imgui.TableNextColumn()
			imgui.PushTextWrapPos()
			write(cell)
			imgui.PopTextWrapPos()
		}
	}
	imgui.EndTable()
}

// drawKCC draws the component with its list of registrations as a table, at the top.
func (in *Inspector) drawKCC(f *world.Frame, path string, component ecs.Value) {
	if imgui.CollapsingHeaderTreeNodeFlagsV(component.Name, imgui.TreeNodeFlagsDefaultOpen) {
		imgui.PushIDStr(component.Name)
		drawProcessors(f, kcc.Controllers.Get(f, in.selected).Registrations())
		in.form.drawFields(path, slices.DeleteFunc(component.Items, func(v ecs.Value) bool { return v.Name == "running" }), true)
		imgui.PopID()
	}
}

// drawProcessorList draws a list of processors with a button to remove each and a menu to add one, and reports whether it changed v.
func drawProcessorList(v *ecs.Value, known []string) (changed bool) {
	imgui.BeginGroup()
	defer imgui.EndGroup()
	for i, item := range slices.Clone(v.Items) {
		imgui.PushIDInt(int32(i))
		if imgui.SmallButton("×") {
			v.Items, changed = slices.Delete(v.Items, i, i+1), true
		}
		imgui.SameLine()
		imgui.TextUnformatted(item.Text)
		imgui.PopID()
	}
	if imgui.SetNextItemWidth(-1); imgui.BeginComboV("##add", "Add…", imgui.ComboFlagsHeightLarge) {
		for i, name := range known {
			if ui.Choice(i, name, false) {
				v.Items, changed = append(v.Items, ecs.Value{Field: &ecs.Field{Kind: ecs.ReferenceField}, Text: name}), true
			}
		}
		imgui.EndCombo()
	}
	return changed
}
