package ecs

import "slices"

// Checkpoint saves all the components of some entities, and returns what puts them back as they were.
func (w *World) Checkpoint(entities ...Entity) (undo func()) {
	var steps []func()
	for _, t := range w.tables {
		for _, e := range entities {
			if t.count(e) > 0 {
				steps = append(steps, t.save(e))
			}
		}
	}
	return func() {
		for _, e := range entities {
			w.strip(e)
		}
		for _, putBack := range steps {
			putBack()
		}
	}
}

func (s *store) save(e Entity) (putBack func()) {
	rows := slices.Clone(s.of(e))
	return func() {
		for row := range slices.Chunk(rows, s.stride) {
			copy(s.insert(e), row)
		}
	}
}

// Ungraft undoes the last [World.Graft]. Unlike [World.Destroy], it leaves no trace in the entities to come.
func (w *World) Ungraft(made []Entity) {
	for _, e := range slices.Backward(made) {
		w.strip(e)
		w.generations[e.index()]--
		if last := len(w.generations) - 1; int(e.index()) == last && w.generations[last] == 0 {
			w.generations = w.generations[:last]
		} else {
			w.free = append(w.free, e.index())
		}
	}
}
