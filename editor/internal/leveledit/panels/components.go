//go:build cgo

package panels

import (
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// lastKinds are what most things have. What makes one a jump pad or a lock is shown above them.
var lastKinds = []ecs.Kind{world.Joints, presentation.Lights, world.Bodies, world.Colliders, presentation.Sounds}

// others returns the further entries that a change to a component goes to.
func (s *Window) others() []leveledit.ID {
	if s.entity() != s.ed.Entities(s.primary().ID)[0] {
		return nil
	}
	return s.ed.Selection[:len(s.ed.Selection)-1]
}

func (s *Window) drawComponents(e ecs.Entity) {
	f := &s.properties.entity
	var later func() error // Removing must wait until the form is drawn.
	f.Set = func(edit property.Edit) error { return s.ed.Set(e, edit.Keys, edit.JSON, edit.Continues, s.others()) }
	f.Reset = func(path property.Path) error { return s.ed.Reset(e, path.Keys, s.others()) }
	f.Choices = s.choices
	f.Follow = s.follow
	for _, c := range s.properties.components {
		f.Menu = func(path property.Path, _ ecs.Value) {
			if len(path.Keys) == 1 && imgui.MenuItemBool("Remove the component") {
				later = func() error { return s.ed.RemoveComponent(e, c.Kind) }
			}
			if index, err := strconv.Atoi(path.Keys[len(path.Keys)-1]); c.Kind == world.Joints &&
				err == nil && imgui.MenuItemBool("Remove the joint") {
				later = func() error { return s.ed.RemoveJoint(e, index) }
			}
		}
		path := property.Path{Owner: s.ed.Frame().Name(e), Keys: []string{c.Kind.Name()}}
		imgui.SetNextItemAllowOverlap()
		open := f.Header(path, c.Value)
		imgui.SameLineV(imgui.ContentRegionAvail().X-0.6*imgui.FontSize(), 0)
		if imgui.SmallButton("×##" + c.Kind.Name()) {
			later = func() error { return s.ed.RemoveComponent(e, c.Kind) }
		}
		ui.Tooltip("Remove the component")
		if open {
			f.Fields(path, c.Value, c.Base)
		}
	}
	imgui.Spacing()
	imgui.SetNextItemWidth(-1)
	if imgui.BeginComboV("##add", "Add a component", imgui.ComboFlagsHeightLarge) {
		for i, kind := range s.ed.Kinds() {
			if kind != world.Joints && s.ed.Frame().Stores().Has(e, kind) {
				continue
			}
			if ui.Choice(i, kind.Name(), false) {
				later = func() error { return s.ed.AddComponent(e, kind) }
			}
			ui.Tooltip(kind.Help())
		}
		imgui.EndCombo()
	}
	s.showRefusal(f)
	if later != nil {
		s.Warn(later())
	}
}

func (s *Window) choices(target string) []string {
	// not what is only shown
	names := slices.DeleteFunc(form.Choices(s.ed.Frame(), target), func(name string) bool { return name < " " })
	if target == world.Prefab(0).Target() {
		names = append(names, "kcc_player")
		names = append(names, s.ed.OwnPrefabs()...)
		slices.Sort(names)
	}
	return slices.Compact(names)
}

func (s *Window) follow(target, name string) {
	if target == ecs.Entity(0).Target() {
		s.goTo(s.ed.Owner(name))
		s.node = s.ed.Frame().Find(name)
		return
	}
	s.properties.search = name
	s.show(levelPanel)
}
