package surface

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/outline"
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/voxel"
)

// Tile is the floor over one square of the plan. It follows from its patches alone, and never changes.
type Tile struct {
	At       plan.Point // in tiles
	Patches  []*voxel.Patch
	Edges    []Edge
	Polygons []Polygon
	Islands  []geom.Box // the bounds of each set of polygons that are joined within the tile

	portals []portal
	drops   []drop
	rows    []int32 // where each row of each heightDetail starts in runs, and where the last ends
	runs    []heightRun
}

// Edge is a side of the polygon on its left.
type Edge struct {
	From, To   plan.Point
	Y          int32 // at From, in cell heights
	Next, Prev int32
	Polygon    int32
	twin       int32 // the same side of the polygon on its right, if that is in this tile, or None
	portal     int32 // or None
}

// Polygon is strictly convex on the plan. Its height may vary in any way.
type Polygon struct {
	First, End int32 // its edges, anticlockwise
	Island     int32
	box        geom.Box
	detail     heightDetail
}

// A portal is an edge on the tile's border, beyond which the floor goes on.
type portal struct {
	edge    int32
	beyondY int32 // the Y of its twin, which tells the storeys apart
}

type drop struct {
	from Spot // which is in no slot yet
	to   geom.Vec3
}

// Builder is working memory for one tile after another.
type Builder struct {
	Scale

	outline outline.Builder
	details detailBuilder
	sources []int32 // for each edge, the outline's
	copies  []int32 // for each of the outline's edges, its own or None
}

// Build bakes a tile, with the grid as working memory. It shows the outline's stages.
func (b *Builder) Build(grid *voxel.Grid, at plan.Point, patches []*voxel.Patch, show func(*outline.Mesh)) *Tile {
	grid.Fill(at, patches...)
	grid.FindFloor()
	m := b.outline.Build(grid, show)
	t := &Tile{At: at, Patches: patches, rows: []int32{0}}
	b.copyPolygons(t, m)
	b.copyEdges(t, m, grid.Cells)
	b.details.Tile = t
	b.details.cells = grid.Cells
	for i := range t.Polygons {
		p := &t.Polygons[i]
		p.detail = heightDetail{low: t.Edges[p.First].Y, high: t.Edges[p.First].Y}
		if grid.Uneven {
			p.detail = b.details.measure(p, m.Vertices[m.Edges[b.sources[p.First]].From].Cell)
		}
		low, high := t.bounds(p)
		p.box = geom.Box{Min: b.Position(low, p.detail.low), Max: b.Position(high, p.detail.high)}
	}
	t.findIslands()
	for _, d := range grid.Drops() {
		search := b.lookAround(b.middle(d.From), Reach{b.CellSize * 2, b.Climb, b.Height}, b.Agent)
		search.lookIn(t, 0, None)
		if search.best.Polygon != None {
			t.drops = append(t.drops, drop{search.best, b.middle(d.To)})
		}
	}
	return t
}

// copyPolygons numbers the edges of m that are in use, polygon by polygon.
func (b *Builder) copyPolygons(t *Tile, m *outline.Mesh) {
	b.sources = b.sources[:0]
	b.copies = b.copies[:0]
	for range m.Edges {
		b.copies = append(b.copies, None)
	}
	for first := range int32(len(m.Edges)) {
		if m.Edges[first].From == outline.None || b.copies[first] != None {
			continue
		}
		start := int32(len(b.sources))
		for e := first; b.copies[e] == None; e = m.Edges[e].Next {
			b.copies[e] = int32(len(b.sources))
			b.sources = append(b.sources, e)
		}
		t.Polygons = append(t.Polygons, Polygon{First: start, End: int32(len(b.sources)), Island: None})
	}
}

func (b *Builder) copyEdges(t *Tile, m *outline.Mesh, cells []voxel.Cell) {
	t.Edges = make([]Edge, len(b.sources))
	for i, p := range t.Polygons {
		for e := p.First; e < p.End; e++ {
			old, edge := m.Edges[b.sources[e]], &t.Edges[e]
			from, to := m.Vertices[old.From], m.Vertices[m.Edges[old.Next].From]
			edge.From = plan.Point{X: from.At.X * unitsPerCell, Z: from.At.Z * unitsPerCell}
			edge.To = plan.Point{X: to.At.X * unitsPerCell, Z: to.At.Z * unitsPerCell}
			edge.Y = cells[from.Cell].Y
			edge.Next = b.copies[old.Next]
			t.Edges[edge.Next].Prev = e
			edge.Polygon = int32(i)
			edge.twin = None
			edge.portal = None
			if old.Twin != outline.None {
				edge.twin = b.copies[old.Twin]
			} else if from.Portal {
				edge.portal = int32(len(t.portals))
				t.portals = append(t.portals, portal{e, cells[lastBeyond(cells, from, to.At)].Y})
			}
		}
	}
}

// lastBeyond returns the cell across a portal from its end.
func lastBeyond(cells []voxel.Cell, from outline.Vertex, to plan.Point) int32 {
	cell, heading := from.Cell, outline.Heading(from.At, to)
	for range max(to.X-from.At.X, from.At.X-to.X, to.Z-from.At.Z, from.At.Z-to.Z) - 1 {
		cell = cells[cell].Next[heading]
	}
	return cells[cell].Next[(heading+3)&3]
}

func (t *Tile) findIslands() {
	for i := range t.Polygons {
		if t.Polygons[i].Island == None {
			t.Islands = append(t.Islands, t.Polygons[i].box)
			t.flood(&t.Polygons[i], int32(len(t.Islands)-1))
		}
	}
	t.Islands = slices.Clip(t.Islands)
}

func (t *Tile) flood(p *Polygon, island int32) {
	p.Island = island
	t.Islands[island] = t.Islands[island].Union(p.box)
	for _, e := range t.edges(p) {
		if e.twin != None && t.polygonOf(e.twin).Island == None {
			t.flood(t.polygonOf(e.twin), island)
		}
	}
}

func (t *Tile) edges(p *Polygon) []Edge       { return t.Edges[p.First:p.End] }
func (t *Tile) polygonOf(edge int32) *Polygon { return &t.Polygons[t.Edges[edge].Polygon] }
