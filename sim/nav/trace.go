package nav

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/outline"
	"tumbledown/sim/nav/internal/route"
	"tumbledown/sim/nav/internal/surface"
	"tumbledown/sim/nav/internal/voxel"
)

// Stage is a picture of one stage of a bake.
type Stage struct {
	Name, Help string
	Strokes    []Stroke
}

// Stroke is a line of a [Stage].
type Stroke struct {
	From, To geom.Vec3
	Role     Role
	Region   int32 // of the finished mesh, from 0; before there is one, −1
}

// Role is what a [Stroke] stands for.
type Role uint8

// The roles.
const (
	Kept     Role = iota // a row of cells, or a face, that goes on to the next stage
	Dropped              // one that does not
	Contour              // where the floor ends
	Diagonal             // a line across the floor
	Blocker              // an edge of something that is in the way for now
	Link                 // part of the arrow of a one-way link
)

// The stages.
const (
	ofSolids = iota
	ofVoxels
	ofFloor
	ofStrips
	ofTriangles
	ofPolygons
)

// Stages bakes the mesh again, and returns each stage. The finished mesh is the last.
func (m *Mesh) Stages() []Stage {
	t := tracer{Mesh: m, region: m.regions(), stages: []Stage{
		ofSolids: {
			Name: "solids", Help: "The colliders, as triangles. One that is too steep to walk on is dropped.",
		},
		ofVoxels: {Name: "voxels", Help: "The top of each solid run of voxels. One that is too steep is dropped."},
		ofFloor: {
			Name: "floor", Help: "Level voxels with headroom. One within the radius of a wall or a drop is dropped.",
		},
		ofStrips:    {Name: "strips", Help: "Each tile's floor cut into triangles, cell for cell."},
		ofTriangles: {Name: "triangles", Help: "The same, once its contours are simplified."},
		ofPolygons: {Name: "polygons", Help: "The finished mesh, with a colour for each region that can be walked. " +
			"What blocks it for now is red, and one-way links are arrows."},
	}}
	t.solids()
	grid, builder := voxel.NewGrid(m.baker.grid.Agent), surface.Builder{Scale: m.surface.Scale}
	m.surface.InOrder(func(slot int32, tile *surface.Joined) {
		stage := ofStrips
		builder.Build(grid, tile.At, tile.Patches, func(triangles *outline.Mesh) {
			t.edges(stage, triangles, grid.Cells)
			stage++
		})
		t.cells(grid)
		t.polygons(slot, tile)
		t.links(slot)
	})
	return t.stages
}

// regions numbers the sets of islands that are joined on foot.
func (m *Mesh) regions() map[surface.Ref]int32 {
	region, count := map[surface.Ref]int32{}, int32(0)
	var flood route.Flood
	m.surface.InOrder(func(slot int32, t *surface.Joined) {
		for i := range t.Islands {
			first := surface.Ref{Slot: slot, Index: int32(i)}
			if _, done := region[first]; done {
				continue
			}
			flood.Begin(m.surface, first, false)
			for _, island := range flood.All() {
				region[island] = count
			}
			count++
		}
	})
	return region
}

func keptIf(kept bool) Role {
	if kept {
		return Kept
	}
	return Dropped
}

type tracer struct {
	*Mesh
	region map[surface.Ref]int32
	stages []Stage
}

func (t *tracer) add(stage int, s Stroke) {
	t.stages[stage].Strokes = append(t.stages[stage].Strokes, s)
}

func (t *tracer) place(x, y, z float32) geom.Vec3 {
	return geom.V(x, y, z).Mul(geom.V(t.surface.CellSize, t.surface.CellHeight, t.surface.CellSize))
}

func (t *tracer) solids() {
	for _, p := range t.Mesh.solids {
		if p == nil {
			continue
		}
		solid := p.Solid()
		for i := 0; i < len(solid.Indices); i += 3 {
			a, b, c := solid.triangle(i)
			role := keptIf(solid.face(solid.Indices[i:], &t.baker.cutter).Walkable)
			for _, edge := range [...][2]geom.Vec3{{a, b}, {b, c}, {c, a}} {
				t.add(ofSolids, Stroke{edge[0], edge[1], role, -1})
				if solid.Blocker {
					t.add(ofPolygons, Stroke{edge[0], edge[1], Blocker, -1})
				}
			}
		}
	}
}

// cells draws a tile's voxels and floor, and hatches the finished mesh with every other row.
func (t *tracer) cells(grid *voxel.Grid) {
	grid.Tops(func(x, y, z int32, level bool) {
		if grid.Inside(x, z) {
			t.cell(ofVoxels, x, y, z, keptIf(level), -1)
		}
	})
	s := t.surface
	reach := surface.Reach{Across: s.CellSize / 4, Vertical: s.Climb, Direct: s.Height}
	for _, c := range grid.Cells {
		if !grid.Inside(c.X, c.Z) {
			continue
		}
		t.cell(ofFloor, c.X, c.Y, c.Z, keptIf(c.Open), -1)
		if !c.Open || c.Z%2 != 0 {
			continue
		}
		if spot, on := s.Nearest(t.place(float32(c.X)+0.5, float32(c.Y), float32(c.Z)+0.5), reach); on {
			t.cell(ofPolygons, c.X, c.Y, c.Z, Kept, t.region[s.Island(spot)])
		}
	}
}

// cell draws a cell as a line along X, which lengthens that of the cell before it if they are alike.
func (t *tracer) cell(stage int, x, y, z int32, role Role, region int32) {
	const storeys = 8 // how far back that cell's line may be
	s := Stroke{
		t.place(float32(x), float32(y), float32(z)+0.5),
		t.place(float32(x+1), float32(y), float32(z)+0.5), role, region,
	}
	strokes := t.stages[stage].Strokes
	for i := max(0, len(strokes)-storeys); i < len(strokes); i++ {
		if strokes[i].To == s.From && strokes[i].Role == role && strokes[i].Region == region {
			strokes[i].To = s.To
			return
		}
	}
	t.add(stage, s)
}

func (t *tracer) edges(stage int, m *outline.Mesh, cells []voxel.Cell) {
	start := func(e int32) geom.Vec3 {
		v := m.Vertices[m.Edges[e].From]
		return t.place(float32(v.At.X), float32(cells[v.Cell].Y), float32(v.At.Z))
	}
	for e, edge := range m.Edges {
		switch e := int32(e); {
		case edge.From == outline.None:
		case edge.Twin == outline.None && !m.Vertices[edge.From].Portal:
			t.add(stage, Stroke{start(e), start(edge.Next), Contour, -1})
		case edge.Twin < e:
			t.add(stage, Stroke{start(e), start(edge.Next), Diagonal, -1})
		}
	}
}

// polygons draws each edge once, in pieces that follow the floor's height.
func (t *tracer) polygons(slot int32, tile *surface.Joined) {
	const piece = 0.5 // m
	s := t.surface
	for e := range tile.Edges {
		edge := &tile.Edges[e]
		island := surface.Ref{Slot: slot, Index: tile.Polygons[edge.Polygon].Island}
		stroke := Stroke{To: s.Along(tile.Tile, edge, 0), Role: Contour, Region: t.region[island]}
		if s.Twin(surface.Ref{Slot: slot, Index: int32(e)}).Index != surface.None {
			stroke.Role = Diagonal
		}
		if stroke.Role == Diagonal && cmp.Or(edge.To.X-edge.From.X, edge.To.Z-edge.From.Z) < 0 {
			continue
		}
		pieces := 1 + geom.Round(stroke.To.Distance(s.Along(tile.Tile, edge, 1))/piece)
		for i := range pieces {
			stroke.From = stroke.To
			stroke.To = s.Along(tile.Tile, edge, float32(i+1)/float32(pieces))
			t.add(ofPolygons, stroke)
		}
	}
}

// links draws each as a bowed arrow.
func (t *tracer) links(slot int32) {
	const pieces, barb = 12, 0.25 // m
	links := t.surface.Links(slot)
	for _, link := range slices.Concat(links[:]...) {
		from, to := link.From.Position, link.To.Position
		stroke := Stroke{To: from, Role: Link, Region: -1}
		for i := range pieces {
			share := float32(i+1) / pieces
			stroke.From = stroke.To
			stroke.To = from.Lerp(to, share).AddScaled(geom.Up(from.Distance(to)), share*(1-share))
			t.add(ofPolygons, stroke)
		}
		back := stroke.From.Sub(to).Unit().Scale(barb)
		aside := to.Sub(from).Cross(geom.Up(1)).Unit().Scale(barb / 2)
		t.add(ofPolygons, Stroke{to, to.Add(back).Add(aside), Link, -1})
		t.add(ofPolygons, Stroke{to, to.Add(back).Sub(aside), Link, -1})
	}
}
