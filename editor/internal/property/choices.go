package property

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// sources is the target of a wire, which can name only some entities.
const sources = "source"

// Wanted returns the target whose [Choices] suit a reference.
func Wanted(field *ecs.Field) string {
	if field.Wire {
		return sources
	}
	return field.Target
}

// Choices returns the names in a frame that a reference to a target can take.
func Choices(f *world.Frame, target string) (names []string) {
	switch target {
	case ecs.Entity(0).Target(), sources:
		for e := range f.Stores().All() {
			if target != sources || f.IsSource(e) {
				names = append(names, f.Name(e))
			}
		}
		return names
	case world.Processor(0).Target():
		return f.Library().ProcessorNames()
	case world.Prefab(0).Target():
		return f.Library().PrefabNames()
	case world.Skinned(0).Target():
		return f.Library().SkinnedNames()
	case world.Clip(0).Target():
		return f.Library().ClipNames()
	}
	return slices.DeleteFunc(f.Library().ConfigNames(), func(name string) bool {
		_, err := f.Names().Find(target, name)
		return err != nil
	})
}

// CanFollow reports whether a reference to a target names something that a panel can show: an entity or a config.
func CanFollow(target string) bool {
	leadNowhere := []string{
		world.Text(0).Target(), world.Prefab(0).Target(), world.Clip(0).Target(), world.Level(0).Target(),
		world.Skinned(0).Target(),
	}
	return !slices.Contains(leadNowhere, target)
}
