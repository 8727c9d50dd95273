package property

import (
	"slices"
	"strings"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Kind returns the component that files call by a name, or nil if the game has none.
func Kind(f *world.Frame, name string) ecs.Kind {
	for _, kind := range f.Stores().Kinds() {
		if kind.Name() == name {
			return kind
		}
	}
	return nil
}

// Authored returns the kinds of component that a level or an edit can give, by name.
func Authored(f *world.Frame) []ecs.Kind {
	kinds := slices.DeleteFunc(slices.Clone(f.Stores().Kinds()), func(kind ecs.Kind) bool { return !kind.Authored() })
	slices.SortFunc(kinds, func(a, b ecs.Kind) int { return strings.Compare(a.Name(), b.Name()) })
	return kinds
}

// Addable returns those of them that an entity lacks. It can always take one more joint.
func Addable(f *world.Frame, e ecs.Entity) []ecs.Kind {
	return slices.DeleteFunc(Authored(f), func(kind ecs.Kind) bool {
		return kind != world.Joints && f.Stores().Has(e, kind)
	})
}

// NewJoint is what a joint starts as.
const NewJoint = `{"type": "hinge"}`

// kinematicKinds move their body themselves, and refuse a dynamic one.
var kinematicKinds = []string{"mover", "rotating_obstacle"}

// Requirements returns the edits, in order, that give an entity what a component needs.
func Requirements(f *world.Frame, e ecs.Entity, kind ecs.Kind) (edits []Edit) {
	path := Path{Owner: f.Name(e)}
	var added []ecs.Kind
	var require func(ecs.Kind)
	require = func(kind ecs.Kind) {
		for _, needed := range kind.Needs() {
			if !f.Stores().Has(e, needed) && !slices.Contains(added, needed) {
				added = append(added, needed)
				require(needed)
				edits = append(edits, Edit{Path: path.To(needed.Name()), JSON: "{}"})
			}
		}
	}
	require(kind)
	if kind == world.Joints && f.Above(e, world.Bodies) == 0 {
		edits = append(edits, Edit{Path: path.To(world.Bodies.Name()), JSON: "{}"})
	}
	if slices.Contains(kinematicKinds, kind.Name()) {
		edits = append(edits, Edit{Path: path.To(world.Bodies.Name()).To("kinematic"), JSON: "true"})
	}
	return edits
}
