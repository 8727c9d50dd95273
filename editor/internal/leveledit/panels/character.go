//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
)

// drawCharacter draws a character component as its model was matched, with what the model has to choose from.
func (w *Window) drawCharacter(f *form.Form, path property.Path, c leveledit.Component) {
	rig, shown := w.Rig(), c.Value
	if rig != nil {
		shown.Items = slices.DeleteFunc(slices.Clone(shown.Items), func(v ecs.Value) bool {
			return v.Kind == ecs.GroupField || v.Kind == ecs.ListField
		})
	}
	f.Fields(path, shown, c.Base)
	if rig == nil {
		return
	}
	ui.Dim(fmt.Sprintf("In its file it is %.2f high, and faces %.0f°.", rig.Stature, rig.Facing/geom.Degree))
	if name, chosen := chooseName("preview", w.properties.preview, "Stop", rig.Clips); chosen {
		w.properties.preview = name
	}
	if imgui.TreeNodeExStrV("Meshes", imgui.TreeNodeFlagsDefaultOpen) {
		w.drawMeshes(rig)
		imgui.TreePop()
	}
	if imgui.TreeNodeExStrV("Clips", imgui.TreeNodeFlagsDefaultOpen) {
		w.drawMatches("clips", humanoid.StateNames[:], rig.ClipMatches(), rig.Clips)
		imgui.TreePop()
	}
	if imgui.TreeNodeExStrV("Bones", imgui.TreeNodeFlagsDefaultOpen) {
		w.drawMatches("bones", humanoid.BoneNames[:], rig.BoneMatches(), rig.JointNames())
		imgui.TreePop()
	}
}

func (w *Window) drawMeshes(rig *humanoid.Rig) {
	for i, node := range rig.Nodes {
		if !node.HasMesh {
			continue
		}
		shows := !rig.Hidden[i]
		imgui.PushIDInt(int32(i))
		if imgui.Checkbox("##shows", &shows) && w.Rig() == rig {
			w.Toasts.Warn(w.ToggleMesh(i))
		}
		imgui.PopID()
		imgui.SameLine()
		imgui.TextUnformatted(node.Name)
	}
}

func (w *Window) drawMatches(group string, keys []string, matches map[string]string, names []string) {
	for _, key := range keys {
		if name, chosen := chooseName(key, matches[key], "Match by name", names); chosen {
			w.Toasts.Warn(w.SetMatch(group, key, name))
		}
	}
}

// chooseName draws a label and a menu of names. Its first item chooses no name.
func chooseName(label, current, first string, names []string) (name string, chosen bool) {
	imgui.PushIDStr(label)
	defer imgui.PopID()
	imgui.AlignTextToFramePadding()
	imgui.TextUnformatted(label)
	imgui.SameLineV(0.44*imgui.WindowWidth(), -1)
	if imgui.BeginComboV("##name", "", imgui.ComboFlagsHeightLarge|imgui.ComboFlagsNoPreview) {
		chosen = ui.Choice(-1, first, false)
		for i, other := range names {
			if ui.Choice(i, other, other == current) {
				name = other
				chosen = true
			}
		}
		imgui.EndCombo()
	}
	imgui.SameLine()
	imgui.TextUnformatted(cmp.Or(current, "none"))
	return name, chosen
}
