package property

import (
	"iter"
	"slices"
	"strconv"

	"tumbledown/sim/ecs"
)

// Members yields a group's members or a list's rows, by their keys in a path. Those of state are not editable.
func Members(v ecs.Value) iter.Seq2[string, ecs.Value] {
	return func(yield func(string, ecs.Value) bool) {
		for i, item := range v.Items {
			key := item.Name
			if v.Kind == ecs.ListField {
				key = strconv.Itoa(i)
			}
			if !v.Editable {
				locked := *item.Field
				locked.Editable = false
				item.Field = &locked
			}
			if !yield(key, item) {
				return
			}
		}
	}
}

// SetGiven gives an optional value, or leaves it out. What was never set is zero, which many fields refuse, so it
// starts as 1, and a range as 0 to 1. A group starts with its defaults.
func SetGiven(v *ecs.Value, given bool) {
	v.Null = !given
	if v.Kind == ecs.GroupField {
		v.Items = nil
	}
	if slices.ContainsFunc(v.Numbers, func(n float32) bool { return n != 0 }) {
		return
	}
	v.Numbers = slices.Repeat([]float32{1}, len(v.Numbers))
	if len(v.Numbers) == 2 {
		v.Numbers[0] = 0
	}
}

// DragSpeed returns how much a number changes for each pixel that it is dragged.
func DragSpeed(v ecs.Value) float32 {
	if v.Unit == "°" || v.Unit == "°/s" {
		return 0.5
	}
	return 0.01
}
