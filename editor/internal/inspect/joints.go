//go:build cgo

package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/panel"
	"tumbledown/sim/world"
)

var jointColumns = []panel.Column{
	{Title: "type", Share: 1}, {Title: "body", Share: 2.4}, {Title: "to", Share: 2.4},
	{Title: "angle or length", Share: 2}, {Title: "force", Share: 1}, {Title: "error", Share: 1},
}

type jointList struct {
	search   string
	strained bool // the worst come first
}

func (in *Inspector) drawJoints() {
	f, list := in.f, &in.joints
	panel.Search("Body or type", &list.search, 14*imgui.FontSize())
	imgui.SameLine()
	imgui.Checkbox("Greatest error first", &list.strained)
	imgui.SameLine()
	imgui.Checkbox("Draw them all",
		&in.overlays[slices.IndexFunc(in.overlays, func(o overlay.Overlay) bool { return o.Name == jointsPanel })].On)

	joints := slices.DeleteFunc(overlay.Joints(f), func(j overlay.Joint) bool {
		return list.search != "" &&
			!panel.Matches(f.Name(j.Entity)+" "+f.Name(j.To)+" "+j.Type.Words()[j.Type], list.search)
	})
	if list.strained {
		slices.SortStableFunc(joints, func(a, b overlay.Joint) int { return cmp.Compare(b.Gap, a.Gap) })
	}
	if !panel.BeginTable(jointColumns...) {
		return
	}
	defer imgui.EndTable()
	panel.Rows(len(joints), -1, func(i int) {
		j := joints[i]
		name := f.Name(j.Entity)
		if panel.TableRow(i, j.Entity == in.chosen, func() { in.jointMenu(j) },
			j.Type.Words()[j.Type], name, cmp.Or(f.Name(j.To), "the world"), j.Reading(),
			fmt.Sprintf("%.0f N", j.Force), fmt.Sprintf("%.1f mm", 1000*j.Gap)) {
			in.choose(name)
			in.form.Reveal(fmt.Sprintf("%s.joints.%d.type", name, j.Index))
		}
	})
}

func (in *Inspector) jointMenu(j overlay.Joint) {
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		in.focus(j.Entity)
	}
	if !imgui.BeginPopupContextItem() {
		return
	}
	defer imgui.EndPopup()
	name := in.f.Name(j.Entity)
	offer := func(what, unit string, read func(overlay.Joint) float32) {
		if !imgui.MenuItemBool("Plot its " + what) {
			return
		}
		in.pin(fmt.Sprintf("%s joint %d %s", name, j.Index, what), unit, func(f *world.Frame) (float32, bool) {
			for _, then := range overlay.JointsOf(f, f.Find(name)) {
				if then.Index == j.Index {
					return read(then), true
				}
			}
			return 0, false
		})
	}
	if j.Pivots() {
		offer("turn", "°", func(j overlay.Joint) float32 { _, twist := j.Angles(); return twist })
		offer("swing", "°", func(j overlay.Joint) float32 { swing, _ := j.Angles(); return swing })
	} else {
		offer("length", "m", func(j overlay.Joint) float32 { return j.Span() })
	}
	offer("force", "N", func(j overlay.Joint) float32 { return j.Force })
	offer("error", "mm", func(j overlay.Joint) float32 { return 1000 * j.Gap })
}
