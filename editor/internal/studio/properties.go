//go:build cgo

package studio

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/workshop"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// properties is the panels of the selected entry and of the level.
type properties struct {
	renames bool // the name is to take the keys
	name    draftText
	text    draftText
	title   draftText

	shown      shownEntity
	components []workshop.Component
	fault      error

	place, entity, level form.Form
	newConfig            string
	search               string
}

// lastKinds are what most things have. What makes one a jump pad or a lock is shown above them.
var lastKinds = []ecs.Kind{world.Joints, world.Lights, world.Bodies, world.Colliders, world.Sounds}

// shownEntity is what the components were read from.
type shownEntity struct {
	frame   *world.Frame
	version document.Version
	entity  ecs.Entity
}

// draftText is a text that is taken once it has been typed whole. It stays with the entry for which it was begun.
type draftText struct {
	text   string
	of     workshop.ID
	typing bool
}

// edit draws it with a widget, and reports when the typing has ended with a change.
func (d *draftText) edit(of workshop.ID, text string, widget func(*string)) (done bool) {
	if !d.typing {
		d.text, d.of = text, of
	}
	widget(&d.text)
	d.typing = imgui.IsItemActive()
	return imgui.IsItemDeactivatedAfterEdit()
}

func line(hint string) func(*string) {
	return func(text *string) {
		imgui.SetNextItemWidth(-1)
		imgui.InputTextWithHint("##"+hint, hint, text, imgui.InputTextFlagsAutoSelectAll, nil)
	}
}

// entity returns the one whose components are shown, or zero.
func (s *Studio) entity() ecs.Entity {
	entry := s.primary()
	if entry == nil {
		return 0
	}
	if !slices.Contains(s.w.Entities(entry.ID), s.node) {
		return s.w.Entities(entry.ID)[0]
	}
	return s.node
}

// others returns the further entries that a change to a component goes to.
func (s *Studio) others() []workshop.ID {
	if s.entity() != s.w.Entities(s.primary().ID)[0] {
		return nil
	}
	return s.w.Selection[:len(s.w.Selection)-1]
}

func (s *Studio) drawProperties() {
	p, entry := &s.properties, s.primary()
	if entry == nil {
		p.name.typing, p.text.typing = false, false
		ui.Dim("Nothing is selected. Click something, or take a prefab and click where it goes.")
		return
	}
	if p.renames {
		imgui.SetKeyboardFocusHere()
		p.renames = false
	}
	if p.name.edit(entry.ID, s.w.Name(entry.ID), line("Name")) {
		s.Warn(s.w.Rename(p.name.of, p.name.text))
	}
	if count := len(s.w.Selection); count > 1 {
		ui.Dim(fmt.Sprintf("and %d more. A change to a component goes to all that have it.", count-1))
	} else if entry.Prefab != "" {
		ui.Dim("An instance of " + entry.Prefab)
	}
	s.drawPlace(entry)
	s.drawNodes(entry)
	if now := (shownEntity{s.w.Frame(), s.w.Version(), s.entity()}); now != p.shown {
		p.shown, p.components, p.fault = now, s.w.Components(now.entity), s.w.Fault(entry.ID)
		slices.SortStableFunc(p.components, func(a, b workshop.Component) int {
			return slices.Index(lastKinds, a.Kind) - slices.Index(lastKinds, b.Kind)
		})
		for i := range p.components {
			p.components[i].Value = relevant(p.components[i].Value)
		}
	}
	if p.fault != nil {
		ui.Alarm(p.fault.Error())
	}
	s.drawComponents(p.shown.entity)
	s.drawText(entry)
}

func (s *Studio) drawPlace(entry *document.Entry) {
	f, origin := &s.properties.place, document.At(geom.Vec3{})
	f.Set = func(edit form.Edit) error { return s.w.SetPlace(entry.ID, edit.Keys[0], edit.JSON, edit.Continues) }
	if entry.Locked {
		f.Set = nil
	}
	field := func(name, unit, help string, v, base geom.Vec3) {
		about := &ecs.Field{Name: name, Unit: unit, Help: help, Kind: ecs.NumbersField, Editable: true}
		value := func(v geom.Vec3) *ecs.Value { return &ecs.Value{Field: about, Numbers: []float32{v.X, v.Y, v.Z}} }
		f.Field(form.Path{Owner: s.w.Name(entry.ID), Keys: []string{name}}, *value(v), value(base))
	}
	field("position", "m", "Where its origin is.", entry.Place.Position, entry.Place.Position)
	field("rotation", "°", "About X, Y and Z, applied Z first, then X, then Y.", entry.Place.Rotation, origin.Rotation)
	field("scale", "", "A negative one mirrors.", entry.Place.Scale, origin.Scale)
	s.showRefusal(f)
}

func (s *Studio) showRefusal(f *form.Form) {
	if f.Refusal != nil && (len(s.notes) == 0 || s.notes[len(s.notes)-1].Text != f.Refusal.Error()) {
		s.notes = slices.DeleteFunc(s.notes, func(n note) bool { return n.Alarm })
		s.Warn(f.Refusal)
	}
	f.Refusal = nil
}

// drawNodes chooses among the entities of a prefab's instance.
func (s *Studio) drawNodes(entry *document.Entry) {
	entities := s.w.Entities(entry.ID)
	if len(entities) < 2 {
		return
	}
	name := func(e ecs.Entity) string {
		if e == entities[0] {
			return "The root"
		}
		return strings.TrimPrefix(s.w.Frame().Name(e), s.w.Name(entry.ID)+"/")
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

func (s *Studio) drawComponents(e ecs.Entity) {
	f := &s.properties.entity
	var later func() error // Removing must wait until the form is drawn.
	f.Set = func(edit form.Edit) error { return s.w.Set(e, edit.Keys, edit.JSON, edit.Continues, s.others()) }
	f.Reset = func(path form.Path) error { return s.w.Reset(e, path.Keys, s.others()) }
	f.Choices, f.Follow = s.choices, s.follow
	for _, c := range s.properties.components {
		f.Menu = func(path form.Path, _ ecs.Value) {
			if len(path.Keys) == 1 && imgui.MenuItemBool("Remove the component") {
				later = func() error { return s.w.RemoveComponent(e, c.Kind) }
			}
			if index, err := strconv.Atoi(path.Keys[len(path.Keys)-1]); c.Kind == world.Joints && err == nil && imgui.MenuItemBool("Remove the joint") {
				later = func() error { return s.w.RemoveJoint(e, index) }
			}
		}
		path := form.Path{Owner: s.w.Frame().Name(e), Keys: []string{c.Kind.Name()}}
		imgui.SetNextItemAllowOverlap()
		open := f.Header(path, c.Value)
		imgui.SameLineV(imgui.ContentRegionAvail().X-0.6*imgui.FontSize(), 0)
		if imgui.SmallButton("×##" + c.Kind.Name()) {
			later = func() error { return s.w.RemoveComponent(e, c.Kind) }
		}
		if ui.Tooltip("Remove the component"); open {
			f.Fields(path, c.Value, c.Base)
		}
	}
	imgui.Spacing()
	if imgui.SetNextItemWidth(-1); imgui.BeginComboV("##add", "Add a component", imgui.ComboFlagsHeightLarge) {
		for i, kind := range s.w.Kinds() {
			if kind != world.Joints && s.w.Frame().Stores().Has(e, kind) {
				continue
			}
			if ui.Choice(i, kind.Name(), false) {
				later = func() error { return s.w.AddComponent(e, kind) }
			}
			ui.Tooltip(kind.Help())
		}
		imgui.EndCombo()
	}
	if s.showRefusal(f); later != nil {
		s.Warn(later())
	}
}

// keysFor lists, for each shape of collider and type of joint, the keys that only some of them use.
var keysFor = map[string][]string{
	"box": {"size"}, "ramp": {"size"}, "sphere": {"radius"}, "capsule": {"radius", "height"}, "hull": {}, "mesh": {},
	"hinge": {"axis", "limits", "friction"}, "character": {"axis", "swing", "twist", "friction"},
	"distance": {"to_anchor", "limits"}, "spring": {"to_anchor", "length", "frequency", "damping"},
}

// relevant returns a collider or a list of joints without the keys that mean nothing to it.
func relevant(v ecs.Value) ecs.Value {
	only := func(group ecs.Value, kinds []string) ecs.Value {
		group.Items = slices.DeleteFunc(slices.Clone(group.Items), func(item ecs.Value) bool {
			usedBy := func(kind string) bool { return slices.Contains(keysFor[kind], item.Name) }
			return slices.ContainsFunc(kinds, usedBy) && !usedBy(group.Items[0].Text)
		})
		return group
	}
	switch v.Name {
	case world.Colliders.Name():
		return only(v, world.Box.Words())
	case world.Joints.Name():
		for i, joint := range v.Items {
			v.Items[i] = only(joint, world.Hinge.Words())
		}
	}
	return v
}

func (s *Studio) drawText(entry *document.Entry) {
	if imgui.Spacing(); s.w.Broken(entry.ID) {
		imgui.SetNextItemOpen(true)
	}
	if !imgui.CollapsingHeaderTreeNodeFlags("As the file has it") {
		return
	}
	p := &s.properties
	if p.text.edit(entry.ID, entry.Text(), func(text *string) {
		imgui.InputTextMultiline("##text", text, imgui.Vec2{X: -1, Y: 7 * imgui.FontSize()}, imgui.InputTextFlagsWordWrap, nil)
	}) {
		s.Warn(s.w.Rewrite(p.text.of, p.text.text))
	}
}

func (s *Studio) choices(target string) []string {
	names := slices.DeleteFunc(form.Choices(s.w.Frame(), target), func(name string) bool { return name < " " }) // not what is only shown
	if target == world.Prefab(0).Target() {
		names = append(names, "kcc_player")
		names = append(names, s.w.OwnPrefabs()...)
		slices.Sort(names)
	}
	return slices.Compact(names)
}

func (s *Studio) follow(target, name string) {
	if target == ecs.Entity(0).Target() {
		s.goTo(s.w.Owner(name))
		s.node = s.w.Frame().Find(name)
		return
	}
	s.layout.front, s.properties.search = levelPanel, name
}
