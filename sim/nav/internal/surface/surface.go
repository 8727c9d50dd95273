// Package surface is the finished floor: tiles of convex polygons on the plan, the heights within them, the ways from
// one to another, and the questions that need no search for a route. It imports only sim/geom and the stages before it.
package surface

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/voxel"
)

// None stands for an absent edge, polygon or tile.
const None = -1

// unitsPerCell is the fineness of the plan. As a multiple of three, it puts the
// centroid of any three vertices exactly on a point.
const unitsPerCell = 240

// Scale is the size of the cells, the tiles and the agent.
type Scale struct {
	Agent
	voxel.Tiling
	CellSize, CellHeight float32 // metres
	Margin               float32 // metres of floor beside a wall that are no part of the surface
}

// Surface is a floor of any number of storeys. It never changes: [Surface.With] makes another that shares its tiles.
//
// A tile keeps its slot from one surface to the next. So slots depend on history, and no answer may depend on them.
type Surface struct {
	Scale
	Slots []*Joined

	order []placed // the slots, in rows from south to north
	leaps []leap
	links []Link // of the leaps, sorted by slot
}

type placed struct {
	at   plan.Point
	slot int32
}

func (p placed) compare(at plan.Point) int {
	if p.at.Z != at.Z {
		return cmp.Compare(p.at.Z, at.Z)
	}
	return cmp.Compare(p.at.X, at.X)
}

// Ref is an edge, a polygon or an island of the tile in a slot.
type Ref struct{ Slot, Index int32 }

// Spot is a place on the surface, strictly inside its polygon.
type Spot struct {
	Position      geom.Vec3
	At            plan.Point
	Slot, Polygon int32
}

// With returns a surface that has some tiles in place of those that s has there.
func (s *Surface) With(tiles []*Tile) *Surface {
	next := *s
	next.Slots = slices.Clone(s.Slots)
	next.order = slices.Clip(s.order)
	for _, t := range tiles {
		if slot := s.slot(t.At); slot != None {
			next.Slots[slot] = &Joined{Tile: t}
			continue
		}
		next.order = append(next.order, placed{t.At, int32(len(next.Slots))})
		next.Slots = append(next.Slots, &Joined{Tile: t})
	}
	if len(next.order) > len(s.order) {
		slices.SortFunc(next.order, func(a, b placed) int { return a.compare(b.at) })
	}
	next.rejoin(s, tiles)
	next.retrace(tiles)
	return &next
}

// seek returns the place in order of the first tile that is not before a square.
func (s *Surface) seek(at plan.Point) int {
	low, high := 0, len(s.order)
	for low < high {
		middle := int(uint(low+high) / 2)
		if other := s.order[middle].at; other.Z < at.Z || other.Z == at.Z && other.X < at.X {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func (s *Surface) slot(at plan.Point) int32 {
	if i := s.seek(at); i < len(s.order) && s.order[i].at == at {
		return s.order[i].slot
	}
	return None
}

// Tile returns the tile over a square, or nil.
func (s *Surface) Tile(at plan.Point) *Tile {
	if slot := s.slot(at); slot != None {
		return s.Slots[slot].Tile
	}
	return nil
}

// InOrder visits the slots in rows, from south to north.
func (s *Surface) InOrder(visit func(slot int32, t *Joined)) {
	for _, p := range s.order {
		visit(p.slot, s.Slots[p.slot])
	}
}

// Edge returns an edge.
func (s *Surface) Edge(e Ref) *Edge { return &s.Slots[e.Slot].Edges[e.Index] }

// Twin returns the same side of the polygon on an edge's right. At a wall its Index is None.
func (s *Surface) Twin(e Ref) Ref {
	t := s.Slots[e.Slot]
	edge := &t.Edges[e.Index]
	if edge.portal != None {
		return t.twins[edge.portal]
	}
	return Ref{e.Slot, edge.twin}
}

// Island returns the one that a spot is on.
func (s *Surface) Island(spot Spot) Ref {
	return Ref{spot.Slot, s.Slots[spot.Slot].Polygons[spot.Polygon].Island}
}

// Unit returns the metres between two points of the plan.
func (s *Scale) Unit() float32 { return s.CellSize / unitsPerCell }

// Position returns, in metres, a point of the plan at a height in cells.
func (s *Scale) Position(at plan.Point, y int32) geom.Vec3 {
	return geom.V(float32(at.X), float32(y), float32(at.Z)).Mul(geom.V(s.Unit(), s.CellHeight, s.Unit()))
}

func (s *Scale) middle(c voxel.Cell) geom.Vec3 {
	return s.Position(plan.Point{X: c.X*unitsPerCell + unitsPerCell/2, Z: c.Z*unitsPerCell + unitsPerCell/2}, c.Y)
}

// point returns the point of the plan under a position, held to ±2²⁹: four times as far as any vertex.
func (s *Scale) point(position geom.Vec3) plan.Point {
	const limit = 1 << 29
	return plan.Point{
		X: geom.Round(geom.Clamp(position.X/s.Unit(), -limit, limit)),
		Z: geom.Round(geom.Clamp(position.Z/s.Unit(), -limit, limit)),
	}
}

func cellOf(at plan.Point) plan.Point {
	return plan.Point{X: plan.FloorDiv(int64(at.X), unitsPerCell), Z: plan.FloorDiv(int64(at.Z), unitsPerCell)}
}

func (s *Scale) tileUnder(position geom.Vec3) plan.Point {
	cell := cellOf(s.point(position))
	return s.TileOf(cell.X, cell.Z)
}

// IsTileCorner reports whether four tiles meet at a point. Only there may a vertex have floor all around it.
func (s *Scale) IsTileCorner(at plan.Point) bool {
	return at.X%(s.Side*unitsPerCell) == 0 && at.Z%(s.Side*unitsPerCell) == 0
}

// Along returns the point of the floor that is a share of the way along an edge.
func (s *Surface) Along(t *Tile, e *Edge, share float32) geom.Vec3 {
	p := &t.Polygons[e.Polygon]
	at := t.inside(p, lerp(e.From, e.To, share))
	return s.Position(at, t.height(p, at))
}
