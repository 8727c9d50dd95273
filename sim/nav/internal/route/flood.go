package route

import (
	"tumbledown/sim/nav/internal/surface"
)

// Flood is working memory for finding what can be reached from an island. There are far fewer islands than edges, so
// a goal that is cut off costs no search. It goes on from where it stopped if it is asked about the same start again.
type Flood struct {
	surface *surface.Surface
	links   bool
	found   []surface.Ref // in order, from the start
	done    int           // how many of those have been spread from
	seen    marks[bool]
}

// Begin sets the start, and whether links count.
func (f *Flood) Begin(s *surface.Surface, start surface.Ref, links bool) {
	if f.surface == s && f.links == links && f.found[0] == start {
		return
	}
	f.surface = s
	f.links = links
	f.found = f.found[:0]
	f.done = 0
	f.seen.reset(s)
	f.add(start)
}

// Reaches reports whether there is a way to an island.
func (f *Flood) Reaches(goal surface.Ref) bool {
	for !*f.mark(goal) && f.done < len(f.found) {
		f.spread()
	}
	return *f.mark(goal)
}

// All returns every island that there is a way to.
func (f *Flood) All() []surface.Ref {
	for f.done < len(f.found) {
		f.spread()
	}
	return f.found
}

func (f *Flood) mark(island surface.Ref) *bool {
	return f.seen.at(island, len(f.surface.Slots[island.Slot].Islands))
}

func (f *Flood) add(island surface.Ref) {
	if seen := f.mark(island); !*seen {
		*seen = true
		f.found = append(f.found, island)
	}
}

func (f *Flood) spread() {
	from := f.found[f.done]
	f.done++
	for _, border := range f.surface.Slots[from.Slot].Borders {
		if border.Island == from.Index {
			f.add(border.To)
		}
	}
	if !f.links {
		return
	}
	for _, links := range f.surface.Links(from.Slot) {
		for i := range links {
			if f.surface.Island(links[i].From) == from {
				f.add(f.surface.Island(links[i].To))
			}
		}
	}
}
