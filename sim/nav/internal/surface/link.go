package surface

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
)

// Link is a way through the air, which leads only one way.
type Link struct {
	From, To Spot
	Drop     bool // the agent walks off an edge; otherwise it is thrown
}

// Arc is the flight of an agent that is thrown.
type Arc struct {
	From, Velocity, Gravity geom.Vec3
	Seconds                 float32 // after which it is lost, if it has not landed
}

// At returns where the agent's feet are at a time.
func (a Arc) At(seconds float32) geom.Vec3 {
	return a.From.AddScaled(a.Velocity.AddScaled(a.Gravity, float32(seconds/2)), seconds)
}

// A leap is an arc, and how it ends.
type leap struct {
	Arc
	landing   geom.Vec3
	lands     bool
	low, high plan.Point // the tiles that it passes are between these
}

// HasArcs reports whether the surface has exactly these.
func (s *Surface) HasArcs(arcs []Arc) bool {
	return slices.EqualFunc(s.leaps, arcs, func(l leap, a Arc) bool { return l.Arc == a })
}

// WithArcs returns a surface that has a link for each arc that leads from the floor to the floor.
func (s *Surface) WithArcs(arcs []Arc) *Surface {
	known := make(map[Arc]leap, len(s.leaps))
	for _, l := range s.leaps {
		known[l.Arc] = l
	}
	next := *s
	next.leaps = make([]leap, len(arcs))
	for i, arc := range arcs {
		l, found := known[arc]
		if !found {
			l = s.trace(arc)
		}
		next.leaps[i] = l
	}
	next.linkLeaps()
	return &next
}

// retrace follows again the arcs that pass a changed tile.
func (s *Surface) retrace(changed []*Tile) {
	s.leaps = slices.Clone(s.leaps)
	for i, l := range s.leaps {
		passes := func(t *Tile) bool {
			return l.low.X <= t.At.X && t.At.X <= l.high.X && l.low.Z <= t.At.Z && t.At.Z <= l.high.Z
		}
		if slices.ContainsFunc(changed, passes) {
			s.leaps[i] = s.trace(l.Arc)
		}
	}
	s.linkLeaps()
}

func (s *Surface) linkLeaps() {
	reach := Reach{s.Margin + float32(2*s.CellSize), s.Climb + float32(2*s.CellHeight), s.Height}
	s.links = nil
	for _, l := range s.leaps {
		from, starts := s.Nearest(l.From, Reach{reach.Across, s.Height, s.Height})
		to, ends := s.Nearest(l.landing, reach)
		if l.lands && starts && ends {
			s.links = append(s.links, Link{From: from, To: to})
		}
	}
	slices.SortStableFunc(s.links, func(a, b Link) int { return cmp.Compare(a.From.Slot, b.From.Slot) })
}

// trace follows an arc through the voxels, half a cell at a time, until it lands or meets something.
func (s *Surface) trace(arc Arc) leap {
	const fewest, most = 32, 1 << 15
	l := leap{Arc: arc, low: s.tileUnder(arc.From), high: s.tileUnder(arc.From)}
	if !arc.At(arc.Seconds).Finite() {
		return l
	}
	across := arc.At(arc.Seconds).Sub(arc.From).Flat().Length()
	steps := geom.Round(geom.Clamp(2*across/s.CellSize, fewest, most))
	before := arc.From
	for i := range steps {
		at := arc.At(arc.Seconds * float32(i+1) / float32(steps))
		tile := s.tileUnder(at)
		l.low = plan.Point{X: min(l.low.X, tile.X), Z: min(l.low.Z, tile.Z)}
		l.high = plan.Point{X: max(l.high.X, tile.X), Z: max(l.high.Z, tile.Z)}
		// It brushes over what is no higher than a step.
		top, meets := s.top(at, geom.Min(before.Y, at.Y), geom.Max(before.Y, at.Y)+s.Height)
		if meets && (at.Y < before.Y || top > at.Y+s.Climb) {
			l.landing = geom.V(at.X, top, at.Z)
			l.lands = at.Y < before.Y && top <= before.Y+s.Climb
			break
		}
		before = at
	}
	return l
}

// top returns the highest top of the solids at a place on the plan that reach between two heights.
func (s *Surface) top(at geom.Vec3, low, high float32) (top float32, found bool) {
	const limit = 1 << 29
	t := s.Tile(s.tileUnder(at))
	if t == nil {
		return 0, false
	}
	layer := func(y float32) int32 { return geom.Round(geom.Clamp(y/s.CellHeight, -limit, limit)) }
	cell, highest, ceiling := cellOf(s.point(at)), layer(low), layer(high)
	for _, patch := range t.Patches {
		if y, meets := patch.Top(s.Tiling, cell, highest, ceiling); meets {
			highest = y
			found = true
		}
	}
	return float32(float32(highest) * s.CellHeight), found
}

// Links returns those that begin in a slot's tile: the drops, and the leaps.
func (s *Surface) Links(slot int32) [2][]Link {
	first, _ := slices.BinarySearchFunc(s.links, slot, func(l Link, slot int32) int { return int(l.From.Slot - slot) })
	end := first
	for end < len(s.links) && s.links[end].From.Slot == slot {
		end++
	}
	return [2][]Link{s.Slots[slot].Drops, s.links[first:end]}
}
