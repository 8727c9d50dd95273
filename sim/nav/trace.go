package nav

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/outline"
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
)

// Trace bakes as [Bake] does, and also returns each stage. The finished mesh is the last.
func Trace(solids []Solid, c Config) (*Mesh, []Stage, error) {
	t := tracer{config: c}
	var cells []voxel.Cell
	mesh, err := tracedBake(solids, c, func(grid *voxel.Grid, floor []voxel.Cell) {
		t.solids(solids)
		t.begin("voxels", "The top of each solid run of voxels. One that is too steep is dropped.")
		grid.Tops(func(x, y, z int32, level bool) { t.cell(x, y, z, keptIf(level), -1) })
		t.begin("floor", "Level voxels with headroom. One within the radius of a wall or a drop is dropped.")
		for _, cell := range floor {
			t.cell(cell.X, cell.Y, cell.Z, keptIf(cell.Open), -1)
		}
		cells = floor
	})
	if err != nil {
		return nil, nil, err
	}
	titles := [][2]string{
		{"strips", "The floor cut into triangles, cell for cell."},
		{"triangles", "The same, once its contours are simplified."},
	}
	outline.Trace(cells, func(m *outline.Mesh) {
		t.begin(titles[0][0], titles[0][1])
		t.edges(m, cells)
		titles = titles[1:]
	})
	t.begin("routes", "The lines between corners that a shortest path is made of.")
	t.polygons(mesh.surface)
	t.last().Strokes = slices.DeleteFunc(t.last().Strokes, func(s Stroke) bool { return s.Role != Contour })
	mesh.graph.Lines(func(from, to int32) {
		t.add(Stroke{mesh.surface.Vertices[from].Position, mesh.surface.Vertices[to].Position, Diagonal, -1})
	})
	t.begin("polygons", "The finished mesh. Each region, within which any place can be reached, has a colour.")
	t.regions(mesh, cells)
	t.polygons(mesh.surface)
	return mesh, t.stages, nil
}

func keptIf(kept bool) Role {
	if kept {
		return Kept
	}
	return Dropped
}

type tracer struct {
	config Config
	stages []Stage
}

func (t *tracer) begin(name, help string) { t.stages = append(t.stages, Stage{Name: name, Help: help}) }
func (t *tracer) last() *Stage            { return &t.stages[len(t.stages)-1] }
func (t *tracer) add(s Stroke)            { t.last().Strokes = append(t.last().Strokes, s) }

func (t *tracer) place(x, y, z float32) geom.Vec3 {
	return geom.V(x, y, z).Mul(geom.V(t.config.CellSize, t.config.CellHeight, t.config.CellSize))
}

func (t *tracer) solids(solids []Solid) {
	t.begin("solids", "The static colliders, as triangles. One that is too steep to walk on is dropped.")
	var faces []voxel.Face
	for i := range solids {
		faces = solids[i].faces(faces[:0], t.config)
		for n, face := range faces {
			a, b, c := solids[i].triangle(3 * n)
			for _, edge := range [...][2]geom.Vec3{{a, b}, {b, c}, {c, a}} {
				t.add(Stroke{edge[0], edge[1], keptIf(face.Walkable), -1})
			}
		}
	}
}

// cell draws a cell as a line along X, which lengthens that of the cell before it if they are alike.
func (t *tracer) cell(x, y, z int32, role Role, region int32) {
	const storeys = 8 // how far back that cell's line may be
	s := Stroke{
		t.place(float32(x), float32(y), float32(z)+0.5),
		t.place(float32(x+1), float32(y), float32(z)+0.5), role, region,
	}
	strokes := t.last().Strokes
	for i := max(0, len(strokes)-storeys); i < len(strokes); i++ {
		if strokes[i].To == s.From && strokes[i].Role == role && strokes[i].Region == region {
			strokes[i].To = s.To
			return
		}
	}
	t.add(s)
}

func (t *tracer) edges(m *outline.Mesh, cells []voxel.Cell) {
	start := func(e int32) geom.Vec3 {
		v := m.Vertices[m.Edges[e].From]
		return t.place(float32(v.At.X), float32(cells[v.Cell].Y), float32(v.At.Z))
	}
	for e, edge := range m.Edges {
		switch e := int32(e); {
		case edge.From == outline.None:
		case edge.Twin == outline.None:
			t.add(Stroke{start(e), start(edge.Next), Contour, -1})
		case e < edge.Twin:
			t.add(Stroke{start(e), start(edge.Next), Diagonal, -1})
		}
	}
}

// regions hatches the floor with every other row of cells.
func (t *tracer) regions(m *Mesh, cells []voxel.Cell) {
	reach := surface.Reach{Across: t.config.CellSize / 4, Vertical: t.config.Climb, Direct: t.config.Height}
	for _, c := range cells {
		if !c.Open || c.Z%2 != 0 {
			continue
		}
		middle := t.place(float32(c.X)+0.5, float32(c.Y), float32(c.Z)+0.5)
		if spot, on := m.surface.Nearest(middle, reach, m.agent); on {
			t.cell(c.X, c.Y, c.Z, Kept, m.surface.Region(spot))
		}
	}
}

// polygons draws each edge in pieces that follow the floor's height.
func (t *tracer) polygons(s *surface.Surface) {
	const piece = 0.5 // m
	for e := range s.Edges {
		edge := &s.Edges[e]
		stroke := Stroke{To: s.Along(edge, 0), Role: Contour, Region: s.Polygons[edge.Polygon].Region}
		if edge.Twin > int32(e) {
			continue
		} else if edge.Twin != surface.None {
			stroke.Role = Diagonal
		}
		pieces := 1 + geom.Round(stroke.To.Distance(s.Along(edge, 1))/piece)
		for i := range pieces {
			stroke.From = stroke.To
			stroke.To = s.Along(edge, float32(i+1)/float32(pieces))
			t.add(stroke)
		}
	}
}
