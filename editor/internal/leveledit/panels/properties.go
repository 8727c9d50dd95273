//go:build cgo

package panels

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// properties is the panels of the selected entry and of the level.
type properties struct {
	name  draftText
	text  draftText
	title draftText

	shown      shownEntity
	components []leveledit.Component
	fault      error

	place, entity, level form.Form
	newConfig            string
	search               string
}

// shownEntity is what the components were read from.
type shownEntity struct {
	frame   *world.Frame
	version document.Version
	entity  ecs.Entity
}

// entity returns the one whose components are shown, or zero.
func (s *Window) entity() ecs.Entity {
	entry := s.primary()
	if entry == nil {
		return 0
	}
	if !slices.Contains(s.ed.Entities(entry.ID), s.node) {
		return s.ed.Entities(entry.ID)[0]
	}
	return s.node
}

func (s *Window) drawProperties() {
	p, entry := &s.properties, s.primary()
	if entry == nil {
		p.name.typing = false
		p.text.typing = false
		ui.Dim("Nothing is selected. Click something, or take a prefab and click where it goes.")
		return
	}
	if p.name.editLine(entry.ID, s.ed.Name(entry.ID), "Name") {
		s.Warn(s.ed.Rename(p.name.of, p.name.text))
	}
	if count := len(s.ed.Selection); count > 1 {
		ui.Dim(fmt.Sprintf("and %d more. A change to a component goes to all that have it.", count-1))
	} else if entry.Prefab != "" {
		ui.Dim("An instance of " + entry.Prefab)
	}
	s.drawPlace(entry)
	s.drawNodes(entry)
	if now := (shownEntity{s.ed.Frame(), s.ed.Version(), s.entity()}); now != p.shown {
		p.shown = now
		p.components = s.ed.Components(now.entity)
		p.fault = s.ed.Fault(entry.ID)
		slices.SortStableFunc(p.components, func(a, b leveledit.Component) int {
			return slices.Index(lastKinds, a.Kind) - slices.Index(lastKinds, b.Kind)
		})
		for i := range p.components {
			p.components[i].Value = property.Relevant(p.components[i].Value)
		}
	}
	if p.fault != nil {
		ui.Alarm(p.fault.Error())
	}
	s.drawComponents(p.shown.entity)
	s.drawText(entry)
}

func (s *Window) drawPlace(entry *document.Entry) {
	f, origin := &s.properties.place, document.At(geom.Vec3{})
	f.Set = func(edit property.Edit) error {
		return s.ed.SetPlace(entry.ID, edit.Keys[0], edit.JSON, edit.Continues)
	}
	if entry.Locked {
		f.Set = nil
	}
	field := func(name, unit, help string, v, base geom.Vec3) {
		about := &ecs.Field{Name: name, Unit: unit, Help: help, Kind: ecs.NumbersField, Editable: true}
		value := func(v geom.Vec3) *ecs.Value { return &ecs.Value{Field: about, Numbers: []float32{v.X, v.Y, v.Z}} }
		f.Field(property.Path{Owner: s.ed.Name(entry.ID), Keys: []string{name}}, *value(v), value(base))
	}
	field("position", "m", "Where its origin is.", entry.Place.Position, entry.Place.Position)
	field("rotation", "°", "About X, Y and Z, applied Z first, then X, then Y.", entry.Place.Rotation, origin.Rotation)
	field("scale", "", "A negative one mirrors.", entry.Place.Scale, origin.Scale)
	s.showRefusal(f)
}

// drawNodes chooses among the entities of a prefab's instance.
func (s *Window) drawNodes(entry *document.Entry) {
	entities := s.ed.Entities(entry.ID)
	if len(entities) < 2 {
		return
	}
	name := func(e ecs.Entity) string {
		if e == entities[0] {
			return "The root"
		}
		return strings.TrimPrefix(s.ed.Frame().Name(e), s.ed.Name(entry.ID)+"/")
	}
	imgui.SetNextItemWidth(-1)
	if imgui.BeginCombo("##node", fmt.Sprintf("Node %d of %d", 1+slices.Index(entities, s.entity()), len(entities))) {
		for i, e := range entities {
			if ui.Choice(i, name(e), e == s.entity()) {
				s.node = e
			}
		}
		imgui.EndCombo()
	}
	ui.Tooltip("The part of the prefab whose components are shown. A double click in the world picks one too.")
	if s.entity() != entities[0] {
		ui.Heading(name(s.entity()))
	}
}

func (s *Window) drawText(entry *document.Entry) {
	imgui.Spacing()
	if s.ed.Broken(entry.ID) {
		imgui.SetNextItemOpen(true)
	}
	if !imgui.CollapsingHeaderTreeNodeFlags("As the file has it") {
		return
	}
	p := &s.properties
	if p.text.edit(entry.ID, entry.Text(), func(text *string) {
		imgui.InputTextMultiline("##text", text, imgui.Vec2{X: -1, Y: 7 * imgui.FontSize()},
			imgui.InputTextFlagsWordWrap, nil)
	}) {
		s.Warn(s.ed.Rewrite(p.text.of, p.text.text))
	}
}

func (s *Window) showRefusal(f *form.Form) {
	s.Warn(f.Refusal)
	f.Refusal = nil
}
