package level

import (
	"errors"
	"fmt"
	"slices"

	"tumbledown/internal/jsontree"
)

// ParentsFirst returns the indexes of entries in their order, but with each parent brought before its children.
// Parents has −1 for an entry with none. One entry of each cycle is given that too, and is returned in cut.
func ParentsFirst(parents []int) (order, cut []int) {
	order = make([]int, 0, len(parents))
	reachedFrom := make([]int, len(parents)) // counting from 1
	for first := range parents {
		start, at := len(order), first
		for ; at >= 0 && reachedFrom[at] == 0; at = parents[at] {
			reachedFrom[at] = first + 1
			order = append(order, at)
		}
		if at >= 0 && reachedFrom[at] == first+1 {
			last := order[len(order)-1]
			parents[last] = -1
			cut = append(cut, last)
		}
		slices.Reverse(order[start:])
	}
	return order, cut
}

// group puts each instance in the space of its parent, and returns them with the parents first.
func (l *loader) group(instances []*instance, names []string, byName map[string]int) []*instance {
	refuse := func(in *instance, err error) {
		l.problems.add(inEntity(in.errorAt(in.parentName, fmt.Errorf("parent: %w", err)), in.name))
	}
	parents := make([]int, len(instances))
	for i, in := range instances {
		parents[i] = -1
		if in.parentName == nil || l.problems.full() {
			continue
		}
		if parent, found := byName[in.parentName.Text]; found {
			parents[i] = parent
		} else {
			refuse(in, jsontree.Unknown("entity", in.parentName.Text, names))
		}
	}
	order, cut := ParentsFirst(parents)
	for _, i := range cut {
		refuse(instances[i], fmt.Errorf("%s is this entity or is inside it, so the parents form a cycle",
			jsontree.Quote(instances[i].parentName.Text)))
	}
	sorted := make([]*instance, len(order))
	for at, i := range order {
		in := instances[i]
		sorted[at] = in
		if parents[i] < 0 {
			continue
		}
		in.parent = instances[parents[i]]
		in.depth = in.parent.depth + 1
		if err := in.moveInto(Space{in.parent.pose, in.parent.axes}); err != nil {
			refuse(in, err)
		}
	}
	return sorted
}

// moveInto takes an instance's place as one in a space.
func (in *instance) moveInto(parent Space) error {
	space := parent.Child(in.pose, in.scale)
	in.pose = space.Pose
	if !validScale(space.Scale()) {
		return errors.New("with those of its parents, its scale must be from 0.0001 to 10000")
	}
	in.scale = space.Scale()
	in.axes = space.Axes
	return nil
}
