//go:build cgo

package panels

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

func (w *Window) drawComponents() {
	components, err := w.Components()
	if err != nil {
		ui.Alarm(err.Error())
	}
	e := w.Entity()
	name := w.Level.Frame().Name(e)
	f := &w.properties.entity
	f.Set = w.SetField
	f.Reset = w.ResetField
	f.Choices = w.Choices
	f.Follow = w.Follow
	var later func() error // Removing must wait until the form is drawn.
	for _, c := range components {
		remove := func() error { return w.Level.RemoveComponent(e, c.Kind) }
		f.Menu = func(path property.Path, _ ecs.Value) {
			if len(path.Keys) == 1 && imgui.MenuItemBool("Remove the component") {
				later = remove
			}
			index, err := strconv.Atoi(path.Keys[len(path.Keys)-1])
			if c.Kind == world.Joints && err == nil && imgui.MenuItemBool("Remove the joint") {
				later = func() error { return w.Level.RemoveJoint(e, index) }
			}
		}
		path := property.Path{Owner: name}.To(c.Kind.Name())
		open, removes := f.RemovableHeader(path, c.Value)
		if removes {
			later = remove
		}
		if open && c.Kind == presentation.Characters {
			w.drawCharacter(f, path, c)
		} else if open {
			f.Fields(path, c.Value, c.Base)
		}
	}
	if kind := form.AddMenu(w.Addable); kind != nil {
		later = func() error { return w.Level.AddComponent(e, kind) }
	}
	w.reportError(f)
	if later != nil {
		w.Toasts.Warn(later())
	}
}
