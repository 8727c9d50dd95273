package level

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// offerForSpawning lets a command spawn more of each prefab that the level places, if that has a body and is whole
// by itself. Its files have been read already, so this adds nothing to what a guest or a replay must be given.
func (l *loader) offerForSpawning(instances []*instance, probe *world.Frame) {
	tried := map[string]bool{"": true}
	moves := func(e ecs.Entity) bool { return world.Bodies.Has(l.frame, e) }
	for _, in := range instances {
		file := in.prefab.file
		if _, known := l.templates[file]; known || tried[file] || !slices.ContainsFunc(in.entities, moves) {
			continue
		}
		b := newBuilder(l, ecs.NewWorld(l.frame.Stores().Kinds()))
		b.isTemplate = true
		tried[file] = true
		l.unchecked = []*builder{b}
		b.build([]*instance{newInstance(file, in.prefab)})
		for _, template := range l.unchecked {
			probe.Stores().CopyFrom(template.stores)
			template.check(probe.Check)
		}
		if len(l.problems) == 0 && world.Bodies.Len(b.stores) > 0 {
			l.templates[file] = l.frame.Library().AddPrefab(file, b.stores)
		}
		l.problems = nil
	}
}
