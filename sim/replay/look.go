package replay

import (
	"cmp"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// looks are the components that are seen or heard. A collider is drawn where there is no model.
var looks = append([]ecs.Kind{world.Colliders}, presentation.System.Components...)

// lookOf returns an entity's looks as a level would give them, which any later build can read.
func lookOf(f *world.Frame, e ecs.Entity) string {
	group := ecs.Value{Field: &ecs.Field{Kind: ecs.GroupField}}
	for _, kind := range looks {
		if f.Stores().Has(e, kind) {
			component := f.Stores().Read(e, kind, f.Names())
			component.Items = slices.DeleteFunc(component.Items, func(key ecs.Value) bool { return !key.Editable })
			group.Items = append(group.Items, component)
		}
	}
	if node := world.Nodes.Get(f, e); node != nil && node.Model == 0 { // It may have lost one, as what breaks does.
		group.Items = append(group.Items, ecs.Value{Field: &ecs.Field{Name: "model"}, Null: true})
	}
	text, _ := group.MarshalJSON() // It cannot fail.
	return string(text)
}

// Furnish gives a frame that only follows a track the entities that it lacks, and their looks.
// What this build cannot make, such as a prefab that it does not have, is left out.
func Furnish(f *world.Frame, track []Placed) {
	for _, placed := range track {
		if placed.Prefab != "" && f.Find(placed.Name) == 0 {
			placed.spawn(f)
		}
	}
	for _, placed := range track {
		if placed.Look == "" {
			continue
		}
		e := f.Find(placed.Name)
		if e == 0 {
			e = f.Create(world.Name{Instance: f.Library().Intern(placed.Name)}, placed.Pose, 0)
		}
		if placed.Look != lookOf(f, e) {
			restyle(f, e, placed.Look)
		}
	}
}

func (p *Placed) spawn(f *world.Frame) {
	prefab, _ := f.FindPrefab(p.Prefab) // Without one, nothing is spawned.
	node := strings.TrimPrefix(strings.TrimPrefix(p.Name, p.instance), "/")
	f.Spawn(prefab, world.Name{Instance: f.Library().Intern(p.instance), Node: f.Library().Intern(node)}, p.Pose, 0)
}

func restyle(f *world.Frame, e ecs.Entity, look string) {
	components, err := jsontree.Parse(jsontree.Source{Text: []byte(look)})
	if err != nil {
		return
	}
	if components.Member("model") != nil {
		world.Nodes.Get(f, e).Model = 0
	}
	for _, kind := range looks {
		// One that is refused stays as it was.
		_ = f.Merge(e, kind, cmp.Or(components.Member(kind.Name()), &jsontree.Value{Kind: jsontree.Null}))
	}
}
