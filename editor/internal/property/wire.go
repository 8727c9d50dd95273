package property

import (
	"slices"
	"strconv"

	"tumbledown/sim/ecs"
)

// Socket is a key of a component that can name a source, or a list of them.
type Socket struct {
	Keys  []string // from the component's name on
	Value ecs.Value
}

// Sockets returns those of a component, however deep. A part that is left out, such as a joint's motor, has none.
func Sockets(component ecs.Value) []Socket {
	return appendSockets(nil, component, []string{component.Name})
}

func appendSockets(sockets []Socket, v ecs.Value, keys []string) []Socket {
	if v.Wire {
		return append(sockets, Socket{keys, v})
	}
	for i := 0; i < len(v.Items) && !v.Null; i++ {
		key := v.Items[i].Name
		if v.Kind == ecs.ListField {
			key = strconv.Itoa(i)
		}
		sockets = appendSockets(sockets, v.Items[i], append(slices.Clip(keys), key))
	}
	return sockets
}
