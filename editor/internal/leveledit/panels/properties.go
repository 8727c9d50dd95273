//go:build cgo

package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
)

// properties is the panels of the selected entry and of the level.
type properties struct {
	of                   *leveledit.Editor
	name, text, title    draftText
	place, entity, level form.Form
	coordinates          coordinates
	parts                parts
	newConfig            string
	preview              string // the clip that the selected character loops
}

// FocusName starts renaming the primary entry.
func (w *Window) FocusName() { w.properties.name.box.Focus() }

func (w *Window) drawProperties() {
	p := &w.properties
	entry := w.Primary()
	if entry == nil {
		p.name.typing = false
		p.text.typing = false
		ui.Dim("Nothing is selected. Click something, or take a prefab and click where it goes.")
		return
	}
	if p.name.editLine(entry.ID, w.Level.Name(entry.ID), "Name") {
		w.Toasts.Warn(w.Level.Rename(p.name.of, p.name.text))
	}
	if count := len(w.Level.Selection); count > 1 {
		ui.Dim(fmt.Sprintf("and %d more. A change goes to all of them.", count-1))
	} else if entry.Prefab != "" {
		ui.Dim("An instance of " + entry.Prefab)
	}
	if len(w.Level.Selection) > 1 {
		w.drawCoordinates()
	} else {
		w.drawPlace(entry)
	}
	w.drawParts(entry)
	w.drawNodes(entry)
	w.drawComponents()
	w.drawText(entry)
}

func (w *Window) drawPlace(entry *document.Entry) {
	f := &w.properties.place
	f.Set = func(edit property.Edit) error {
		return w.Level.SetPlace(entry.ID, edit.Keys[0], edit.JSON, edit.Continues)
	}
	place, defaults := workspace.PlaceFields(entry)
	f.Fields(property.Path{Owner: w.Level.Name(entry.ID)}, place, defaults)
	w.reportError(f)
}

// drawNodes chooses among the entities of a prefab's instance.
func (w *Window) drawNodes(entry *document.Entry) {
	entities := w.Level.Entities(entry.ID)
	if len(entities) < 2 {
		return
	}
	imgui.SetNextItemWidth(-1)
	if imgui.BeginCombo("##node", fmt.Sprintf("Node %d of %d", 1+slices.Index(entities, w.Entity()), len(entities))) {
		for i, e := range entities {
			if ui.Choice(i, w.NodeName(e), e == w.Entity()) {
				w.Node = e
			}
		}
		imgui.EndCombo()
	}
	ui.Tooltip("The part of the prefab whose components are shown. A double click in the world picks one too.")
	if w.Entity() != entities[0] {
		ui.Heading(w.NodeName(w.Entity()))
	}
}

func (w *Window) drawText(entry *document.Entry) {
	imgui.Spacing()
	if w.Level.Broken(entry.ID) {
		imgui.SetNextItemOpen(true)
	}
	if !imgui.CollapsingHeaderTreeNodeFlags("As the file has it") {
		return
	}
	p := &w.properties
	if p.text.edit(entry.ID, entry.Text(), func(text *string) {
		imgui.InputTextMultiline("##text", text, imgui.Vec2{X: -1, Y: 7 * imgui.FontSize()},
			imgui.InputTextFlagsWordWrap, nil)
	}) {
		w.Toasts.Warn(w.Level.Rewrite(p.text.of, p.text.text))
	}
}

func (w *Window) reportError(f *form.Form) {
	w.Toasts.Warn(f.Err)
	f.Err = nil
}
