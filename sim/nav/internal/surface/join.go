package surface

import (
	"slices"

	"tumbledown/sim/nav/internal/outline"
	"tumbledown/sim/nav/internal/plan"
)

// Joined is a tile with its ways into the tiles around it.
type Joined struct {
	*Tile
	Borders []Border
	Drops   []Link

	twins []Ref // for each portal
}

// Border is where one can walk from an island to one of the next tile.
type Border struct {
	Island int32
	To     Ref
}

// rejoin joins the changed tiles afresh, and those around them, which may lead into them.
func (s *Surface) rejoin(before *Surface, changed []*Tile) {
	var stale []int32
	for _, t := range changed {
		stale = append(stale, s.slot(t.At))
	}
	for _, t := range changed {
		for i := range int32(9) {
			slot := before.slot(plan.Point{X: t.At.X + i%3 - 1, Z: t.At.Z + i/3 - 1})
			if slot != None && s.Slots[slot] == before.Slots[slot] {
				s.Slots[slot] = &Joined{Tile: s.Slots[slot].Tile}
				stale = append(stale, slot)
			}
		}
	}
	for _, slot := range stale {
		s.joinPortals(s.Slots[slot])
		s.joinDrops(slot)
	}
}

// beyond is the way to the next tile, by the heading of a portal.
var beyond = [4]plan.Point{{Z: -1}, {X: 1}, {Z: 1}, {X: -1}}

func (s *Surface) joinPortals(t *Joined) {
	t.twins = make([]Ref, len(t.portals))
	t.Borders = make([]Border, 0, len(t.portals))
	for i, p := range t.portals {
		edge := &t.Edges[p.edge]
		way := beyond[outline.Heading(edge.From, edge.To)]
		twin := Ref{s.slot(plan.Point{X: t.At.X + way.X, Z: t.At.Z + way.Z}), None}
		other := s.Slots[twin.Slot] // The floor beyond is its own, so it is there.
		for _, q := range other.portals {
			if e := &other.Edges[q.edge]; e.From == edge.To && e.To == edge.From && e.Y == p.beyondY {
				twin.Index = q.edge
			}
		}
		t.twins[i] = twin
		if twin.Index == None {
			continue
		}
		border := Border{t.polygonOf(p.edge).Island, Ref{twin.Slot, other.polygonOf(twin.Index).Island}}
		if !slices.Contains(t.Borders, border) {
			t.Borders = append(t.Borders, border)
		}
	}
}

func (s *Surface) joinDrops(slot int32) {
	t := s.Slots[slot]
	for _, d := range t.drops {
		if landing, found := s.Nearest(d.to, Reach{s.Margin, s.Climb, s.Height}); found {
			d.from.Slot = slot
			t.Drops = append(t.Drops, Link{From: d.from, To: landing, Drop: true})
		}
	}
}
