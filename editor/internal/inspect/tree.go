package inspect

import (
	"cmp"
	"slices"
	"strings"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Tree is the list of entities.
type Tree struct {
	Query   string
	Scenery bool // what only stands there is listed too

	reveals  bool // the selection has yet to be scrolled to
	unfolded map[string]bool
	rows     []TreeRow
	madeFor  treeKey
}

// TreeRow is one entity of a [Tree].
type TreeRow struct {
	Name, Label        string
	Depth              int
	IsParent, Unfolded bool
}

// treeKey is all that the rows depend on, but for folding.
type treeKey struct {
	library *world.Library
	members uint64 // a hash
	query   string
	scenery bool
	root    ecs.Entity // of the selection, which is listed whatever it is
}

// Unfold shows or hides what is below an entity.
func (t *Tree) Unfold(name string, on bool) {
	if t.unfolded == nil {
		t.unfolded = map[string]bool{}
	}
	t.unfolded[name] = on
	t.madeFor = treeKey{}
}

// TreeRows returns the tree as it is folded and filtered, and the row to scroll to, or −1.
func (in *Inspector) TreeRows() (rows []TreeRow, scrollTo int) {
	t := &in.Tree
	f := in.Frame
	selected := in.Entity
	if t.reveals {
		for node := world.Nodes.Get(f, selected); node != nil && node.Parent != 0; {
			t.Unfold(f.Name(node.Parent), true)
			node = world.Nodes.Get(f, node.Parent)
		}
	}
	key := treeKey{
		library: f.Library(), query: strings.ToLower(t.Query), scenery: t.Scenery, root: viewport.Root(f, selected),
	}
	for e, node := range world.Nodes.All(f) {
		key.members = key.members*31 + uint64(e) + uint64(node.Name.Instance)
	}
	if key != t.madeFor {
		t.madeFor = key
		t.rows = t.rows[:0]
		if key.query != "" {
			t.find(f, key.query)
		} else {
			in.listAll(key.root)
		}
	}
	if !t.reveals {
		return t.rows, -1
	}
	t.reveals = selected == 0 && in.Selected != "" // What has just been spawned may not be there yet.
	return t.rows, slices.IndexFunc(t.rows, func(row TreeRow) bool { return row.Name == in.Selected })
}

func (in *Inspector) listAll(selectedRoot ecs.Entity) {
	f := in.Frame
	children := map[ecs.Entity][]ecs.Entity{}
	listed := map[ecs.Entity]bool{selectedRoot: true}
	for e, node := range world.Nodes.All(f) {
		children[node.Parent] = append(children[node.Parent], e)
		if in.Tree.Scenery || !isScenery(f, e) {
			listed[viewport.Root(f, e)] = true
		}
	}
	roots := slices.DeleteFunc(children[0], func(e ecs.Entity) bool { return !listed[e] })
	// The players come first, and then whatever has a status, such as a monster.
	rank := map[ecs.Entity]int{}
	for _, e := range roots {
		if overlay.Status(in.Overlays, f, e) != "" {
			rank[e] = -1
		}
	}
	for _, player := range in.Players() {
		rank[f.Avatar(player)] = -2
	}
	slices.SortStableFunc(roots, func(a, b ecs.Entity) int { return cmp.Compare(rank[a], rank[b]) })
	for _, root := range roots {
		in.Tree.add(f, root, 0, children)
	}
}

// Players returns the numbers of those who have an avatar.
func (in *Inspector) Players() (players []int) {
	for number := range world.MaxPlayers {
		if in.Frame.Avatar(number) != 0 {
			players = append(players, number)
		}
	}
	return players
}

var sceneryKinds = []ecs.Kind{
	world.Nodes, world.Colliders, presentation.Occluders, presentation.Shades, presentation.Lights, presentation.Sounds,
}

func isScenery(f *world.Frame, e ecs.Entity) bool {
	return !slices.ContainsFunc(f.Stores().Kinds(), func(kind ecs.Kind) bool {
		return f.Stores().Has(e, kind) && !slices.Contains(sceneryKinds, kind)
	})
}

func (t *Tree) add(f *world.Frame, e ecs.Entity, depth int, children map[ecs.Entity][]ecs.Entity) {
	name := f.Name(e)
	t.rows = append(t.rows, TreeRow{
		Name: name, Label: strings.TrimPrefix(name, f.Name(viewport.Root(f, e))+"/"), Depth: depth,
		IsParent: len(children[e]) > 0, Unfolded: t.unfolded[name],
	})
	if t.unfolded[name] {
		for _, child := range children[e] {
			t.add(f, child, depth+1, children)
		}
	}
}

// find lists the entities that have a text in their name, and then those with a component whose name begins so.
func (t *Tree) find(f *world.Frame, text string) {
	kinds := slices.DeleteFunc(slices.Clone(f.Stores().Kinds()), func(kind ecs.Kind) bool {
		return kind == world.Nodes || !strings.HasPrefix(kind.Name(), text)
	})
	var byComponent []TreeRow
	for e := range f.Stores().All() {
		if name := f.Name(e); strings.Contains(strings.ToLower(name), text) {
			t.rows = append(t.rows, TreeRow{Name: name, Label: name})
		} else if slices.ContainsFunc(kinds, func(kind ecs.Kind) bool { return f.Stores().Has(e, kind) }) {
			byComponent = append(byComponent, TreeRow{Name: name, Label: name})
		}
	}
	t.rows = append(t.rows, byComponent...)
}
