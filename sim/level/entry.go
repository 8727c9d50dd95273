package level

import (
	"tumbledown/internal/jsontree"
	"tumbledown/sim/geom"
)

// readEntries reads a level's "entities", and gives each a name of its own.
func (l *loader) readEntries(list *jsontree.Value) ([]*instance, error) {
	switch {
	case list == nil:
		return nil, nil
	case list.Kind != jsontree.List:
		return nil, list.Want("a list, in [ ]")
	}
	list = list.Open()
	var names []string
	var instances []*instance
	var entities, nodes int // counted as they come, since a few lines can ask for many
	for i := 0; i < len(list.Items) && !l.problems.full(); i++ {
		entry := &list.Items[i]
		in, err := l.readEntry(entry)
		if err != nil { // An empty entity keeps its name, so that those that refer to it are not blamed too.
			in = newInstance("", emptyPrefab(""))
			if name := entry.Member("name"); name != nil {
				in.name = name.Text
				err = inEntity(err, name.Text)
			}
			in.entry = entry
			l.problems.add(err)
		}
		entities += in.prefab.entities
		if entities > maxEntities {
			return nil, in.errorAt(nil, errTooManyEntities)
		}
		nodes += len(in.prefab.nodes) + in.prefab.copies
		if nodes > maxNodes {
			return nil, entry.Wrap(errTooManyNodes)
		}
		instances, names = append(instances, in), append(names, in.name)
	}
	byName := FillNames(names, func(i int) string { return instances[i].prefab.file })
	for i, in := range instances {
		in.name = names[i]
	}
	return l.group(instances, names, byName), nil
}

func (l *loader) readEntry(entry *jsontree.Value) (*instance, error) {
	keys, err := entry.Members("entity key",
		"name", "prefab", "position", "rotation", "scale", "components", "nodes", "editor", "parent")
	if err != nil {
		return nil, err
	}
	p := emptyPrefab("")
	if keys[1] != nil {
		name, err := keys[1].Str()
		if err != nil {
			return nil, err
		}
		if p, err = l.prefabFor(l.origin, name, l.folder); err != nil {
			return nil, keys[1].Wrap(err)
		}
	}
	in := newInstance("", p)
	in.entry = entry
	in.overrides[0] = keys[5].Detach()
	if keys[0] != nil {
		if in.name, err = keys[0].Str(); err != nil {
			return nil, err
		}
	}
	if given(keys[8]) {
		if _, err := keys[8].Str(); err != nil {
			return nil, err
		}
		in.parentName = keys[8].Detach()
	}
	if in.pose, in.scale, err = readPlace(keys[2], keys[3], keys[4]); err != nil {
		return nil, err
	}
	in.axes = geom.Diagonal(in.scale)
	return in, in.readNodes(keys[6])
}

func readPlace(position, rotation, scale *jsontree.Value) (pose geom.Pose, stretch geom.Vec3, err error) {
	numbers := [...][3]float32{{}, {}, {1, 1, 1}}
	for i, v := range [...]*jsontree.Value{position, rotation, scale} {
		if v != nil {
			if err := v.Floats(numbers[i][:]); err != nil {
				return pose, stretch, err
			}
		}
	}
	if !validScale(vector(numbers[2])) {
		return pose, stretch, scale.Want("three numbers from 0.0001 to 10000 (a negative one mirrors)")
	}
	pose = geom.Pose{Position: vector(numbers[0]), Orientation: geom.Euler(vector(numbers[1]).Scale(geom.Degree))}
	return pose, vector(numbers[2]), nil
}

func validScale(scale geom.Vec3) bool {
	size := scale.Abs()
	return min(size.X, size.Y, size.Z) >= 1e-4 && max(size.X, size.Y, size.Z) <= 1e4
}
