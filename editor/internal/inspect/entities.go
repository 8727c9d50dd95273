//go:build cgo

package inspect

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// entities is the tree.
type entities struct {
	search   string
	scenery  bool // what only stands there is listed too
	reveals  bool // the selection has yet to be scrolled to
	unfolded map[string]bool

	rows    []entityRow
	madeFor listing
}

type entityRow struct {
	name, label string
	depth       int
	folds       bool
}

// listing is all that the rows depend on, but for folding.
type listing struct {
	library *world.Library
	members uint64 // a hash
	search  string
	scenery bool
	root    ecs.Entity // of the selection, which is listed whatever it is
}

func (t *entities) update(f *world.Frame, selected ecs.Entity, overlays []overlay.Overlay) {
	wanted := listing{
		library: f.Library(), search: strings.ToLower(t.search), scenery: t.scenery, root: viewport.Root(f, selected),
	}
	for e, node := range world.Nodes.All(f) {
		wanted.members = wanted.members*31 + uint64(e) + uint64(node.Name.Instance)
	}
	if t.unfolded == nil {
		t.unfolded = map[string]bool{}
	}
	for node := world.Nodes.Get(f, selected); t.reveals && node != nil &&
		node.Parent != 0; node = world.Nodes.Get(f, node.Parent) {
		t.unfolded[f.Name(node.Parent)] = true
		t.madeFor = listing{}
	}
	if wanted == t.madeFor {
		return
	}
	t.madeFor = wanted
	t.rows = t.rows[:0]
	if wanted.search != "" {
		t.find(f, wanted.search)
		return
	}
	children, lively := map[ecs.Entity][]ecs.Entity{}, map[ecs.Entity]bool{wanted.root: true}
	for e, node := range world.Nodes.All(f) {
		children[node.Parent] = append(children[node.Parent], e)
		if !isScenery(f, e) {
			lively[viewport.Root(f, e)] = true
		}
	}
	roots := slices.DeleteFunc(children[0], func(e ecs.Entity) bool { return !t.scenery && !lively[e] })
	slices.SortStableFunc(roots, func(a, b ecs.Entity) int { return rank(f, a, overlays) - rank(f, b, overlays) })
	for _, root := range roots {
		t.add(f, root, 0, children)
	}
}

func isScenery(f *world.Frame, e ecs.Entity) bool {
	dressing := []ecs.Kind{
		world.Nodes, world.Colliders, presentation.Occluders, presentation.Shades,
		presentation.Lights, presentation.Sounds,
	}
	return !slices.ContainsFunc(f.Stores().Kinds(), func(kind ecs.Kind) bool {
		return f.Stores().Has(e, kind) && !slices.Contains(dressing, kind)
	})
}

// rank puts the players at the top, and then whatever has a status.
func rank(f *world.Frame, e ecs.Entity, overlays []overlay.Overlay) int {
	switch {
	case player.IsPlayer(f, e):
		return 0
	case overlay.Status(overlays, f, e) != "":
		return 1
	}
	return 2
}

func (t *entities) add(f *world.Frame, e ecs.Entity, depth int, children map[ecs.Entity][]ecs.Entity) {
	name := f.Name(e)
	t.rows = append(t.rows, entityRow{
		name, strings.TrimPrefix(name, f.Name(viewport.Root(f, e))+"/"), depth, len(children[e]) > 0,
	})
	if t.unfolded[name] {
		for _, child := range children[e] {
			t.add(f, child, depth+1, children)
		}
	}
}

// find lists the entities that have a text in their name, or in that of a component.
func (t *entities) find(f *world.Frame, text string) {
	kinds := slices.DeleteFunc(slices.Clone(f.Stores().Kinds()), func(kind ecs.Kind) bool {
		return kind == world.Nodes || !strings.HasPrefix(kind.Name(), text)
	})
	var byComponent []entityRow
	for e := range f.Stores().All() {
		if name := f.Name(e); strings.Contains(strings.ToLower(name), text) {
			t.rows = append(t.rows, entityRow{name: name, label: name})
		} else if slices.ContainsFunc(kinds, func(kind ecs.Kind) bool { return f.Stores().Has(e, kind) }) {
			byComponent = append(byComponent, entityRow{name: name, label: name})
		}
	}
	t.rows = append(t.rows, byComponent...)
}

func (in *Inspector) drawEntities() {
	t := &in.entities
	panel.Search("Name or component", &t.search, -1)
	imgui.Checkbox("Scenery too", &t.scenery)
	ui.Tooltip("Walls, floors and lights. A search always finds them.")
	t.update(in.f, in.chosen, in.overlays)
	scrollTo := -1
	if t.reveals {
		scrollTo = slices.IndexFunc(t.rows, func(row entityRow) bool { return row.name == in.selected })
		t.reveals = in.chosen == 0 && in.selected != "" // What has just been spawned may not be there yet.
	}
	if imgui.BeginChildStr("tree") {
		panel.Rows(len(t.rows), scrollTo, in.drawEntityRow)
	}
	imgui.EndChild()
}

func (in *Inspector) drawEntityRow(i int) {
	t := &in.entities
	row := t.rows[i]
	flags := imgui.TreeNodeFlagsOpenOnArrow | imgui.TreeNodeFlagsSpanFullWidth | imgui.TreeNodeFlagsNoTreePushOnOpen
	if !row.folds {
		flags |= imgui.TreeNodeFlagsLeaf
	}
	if row.name == in.selected {
		flags |= imgui.TreeNodeFlagsSelected
	}
	imgui.PushIDInt(int32(i))
	defer imgui.PopID()
	imgui.SetCursorPosX(imgui.CursorPosX() + 0.8*imgui.FontSize()*float32(row.depth))
	imgui.SetNextItemOpen(t.unfolded[row.name])
	switch open := imgui.TreeNodeExStrV("##row", flags); {
	case imgui.IsItemToggledOpen():
		t.unfolded[row.name] = open
		t.madeFor = listing{}
	case imgui.IsItemClicked():
		in.selected = row.name
		in.dock.Show(entityPanel)
		if imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
			in.focus(in.f.Find(row.name))
		}
	}
	imgui.SameLineV(0, 0)
	imgui.TextUnformatted(row.label)
}
