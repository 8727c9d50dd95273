package property

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// keysFor lists, for each shape of collider and type of joint, the keys that only some of them use.
var keysFor = map[string][]string{
	"box": {"size"}, "ramp": {"size"}, "sphere": {"radius"}, "capsule": {"radius", "height"},
	"hinge": {"axis", "limits", "friction", "motor"}, "character": {"axis", "swing", "twist", "friction"},
	"distance": {"to_anchor", "limits"}, "spring": {"to_anchor", "length", "frequency", "damping"},
	"slider": {"axis", "limits", "friction", "motor"}, "pulley": {"to_anchor", "over", "ratio"},
}

// Relevant returns a component without the keys that its collider's shape, or a joint's type, gives no meaning.
func Relevant(component ecs.Value) ecs.Value {
	switch component.Name {
	case world.Colliders.Name():
		return only(component, Member(&component, "shape").Text, world.Box.Words())
	case world.Joints.Name():
		component.Items = slices.Clone(component.Items)
		for i, joint := range component.Items {
			component.Items[i] = only(joint, Member(&joint, "type").Text, world.Hinge.Words())
			kind := Member(&component.Items[i], "type")
			kind.Field = new(*kind.Field)
			kind.Optional = false // It is optional only so that a level that leaves it out can be told so.
		}
	}
	return component
}

// only leaves out the keys that belong to other kinds and not to this one.
func only(group ecs.Value, kind string, kinds []string) ecs.Value {
	var unused []string
	for _, other := range kinds {
		unused = append(unused, keysFor[other]...)
	}
	return Without(group,
		slices.DeleteFunc(unused, func(key string) bool { return slices.Contains(keysFor[kind], key) })...)
}

// Without returns a group less some of its members.
func Without(group ecs.Value, keys ...string) ecs.Value {
	group.Items = slices.DeleteFunc(slices.Clone(group.Items), func(item ecs.Value) bool {
		return slices.Contains(keys, item.Name)
	})
	return group
}

// Editable returns a value without the state in it, which only the simulation writes.
func Editable(v ecs.Value) ecs.Value {
	v.Items = slices.DeleteFunc(slices.Clone(v.Items), func(item ecs.Value) bool { return !item.Editable })
	for i := range v.Items {
		v.Items[i] = Editable(v.Items[i])
	}
	return v
}
