package voxel

import (
	"math"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
)

// Face is a triangle, in cells.
type Face struct {
	Corners  [3]geom.Vec3
	Walkable bool // enough to walk on
}

// A row gathers the heights that one solid reaches in each cell of a strip along X.
type row struct {
	origin      int32 // the X of cells[0]
	first, last int32 // the cells touched so far
	cells       []extent
}

type extent struct{ low, high, floor float32 }

var untouched = extent{math.MaxFloat32, -math.MaxFloat32, noFloor}

// Raster turns one solid after another into patches.
type Raster struct {
	grid    *Grid
	row     row
	patches []*Patch
	patchIn map[plan.Point]*Patch
	recent  *Patch
}

// NewRaster returns a raster for a grid's tiles. It uses the grid as working memory.
func NewRaster(grid *Grid) *Raster { return &Raster{grid: grid, patchIn: map[plan.Point]*Patch{}} }

// Tiles returns how many tiles the solid has reached so far.
func (t *Raster) Tiles() int { return len(t.patches) }

// Take returns the solid's patches, and begins the next solid.
func (t *Raster) Take(solid uint64) []*Patch {
	patches := t.patches
	for _, p := range patches {
		p.Solid = solid
		delete(t.patchIn, p.Tile)
	}
	t.patches = nil
	t.recent = nil
	return patches
}

// Fill makes solid every cell that the faces touch, and all that lies between
// them in each column. The faces are those of one convex solid, or one triangle.
func (t *Raster) Fill(faces []Face) {
	box := geom.Box{Min: faces[0].Corners[0], Max: faces[0].Corners[0]}
	for i := range faces {
		for _, corner := range faces[i].Corners {
			box = box.Include(corner)
		}
	}
	r := &t.row
	r.origin = cell(box.Min.X) - 1 // one to spare on each side, for rounding
	for int32(len(r.cells)) < cell(box.Max.X)+2-r.origin {
		r.cells = append(r.cells, untouched)
	}
	for z := cell(box.Min.Z); z <= cell(box.Max.Z); z++ {
		r.first = math.MaxInt32
		r.last = math.MinInt32
		for i := range faces {
			r.addFace(&faces[i], float32(z))
		}
		t.takeRow(z)
	}
}

// takeRow empties the row into the patches, a run of equal cells at a time.
func (t *Raster) takeRow(z int32) {
	r := &t.row
	for x := r.first; x <= r.last; {
		first, e := x, r.cells[x-r.origin]
		for ; x <= r.last && r.cells[x-r.origin] == e; x++ {
			r.cells[x-r.origin] = untouched
		}
		if e.low <= e.high {
			t.addRun(first, x-1, z, interval{layer(e.low), layer(e.high), layer(e.floor)})
		}
	}
}

// addRun gives a run of cells to each tile that has any of it, if only in its apron.
func (t *Raster) addRun(first, last, z int32, s interval) {
	g := t.grid
	low, high := g.TileOf(first-g.Apron, z-g.Apron), g.TileOf(last+g.Apron, z+g.Apron)
	for tile := low; tile.Z <= high.Z; tile.Z++ {
		for tile.X = low.X; tile.X <= high.X; tile.X++ {
			corner, p := g.Corner(tile), t.patch(tile)
			west, east := max(first-corner.X, 0), min(last-corner.X, g.width()-1)
			p.add(block{int16(west), int16(east), int16(z - corner.Z), int16(z - corner.Z), s})
			if len(p.blocks) > 2*(p.packed+len(g.lowest)) {
				p.pack(g)
			}
		}
	}
}

func (t *Raster) patch(tile plan.Point) *Patch {
	if t.recent == nil || t.recent.Tile != tile {
		t.recent = t.patchIn[tile]
	}
	if t.recent == nil {
		t.recent = &Patch{Tile: tile}
		t.patchIn[tile] = t.recent
		t.patches = append(t.patches, t.recent)
	}
	return t.recent
}

// cell returns the cell that holds a coordinate, which the caller has held to a safe range.
func cell(x float32) int32 {
	whole := int32(x)
	if float32(whole) > x {
		whole--
	}
	return whole
}

// layer rounds a height. It tips a little off the half, where authors put
// floors, so that noise in the last bit does not make a step there.
func layer(y float32) int32 { return cell(y + 0.47) }

// addFace adds the part of a face between z and z+1. That part is convex, so in
// each cell its highest and lowest points are on its outline.
func (r *row) addFace(f *Face, z float32) {
	c := &f.Corners
	if geom.Max(geom.Max(c[0].Z, c[1].Z), c[2].Z) < z || geom.Min(geom.Min(c[0].Z, c[1].Z), c[2].Z) >= z+1 {
		return
	}
	var room [6]geom.Vec3
	outline := room[:0]
	for i, a := range c {
		b := c[(i+1)%3]
		if geom.Max(a.Z, b.Z) >= z && geom.Min(a.Z, b.Z) <= z+1 {
			outline = append(outline, clip(a, b, z), clip(b, a, z))
		}
	}
	a := outline[len(outline)-1]
	for _, b := range outline {
		if a.X <= b.X {
			r.addEdge(a, b, f.Walkable)
		} else {
			r.addEdge(b, a, f.Walkable)
		}
		a = b
	}
}

// clip moves a toward b until it lies between z and z+1.
func clip(a, b geom.Vec3, z float32) geom.Vec3 {
	to := geom.Clamp(a.Z, z, z+1)
	if to == a.Z {
		return a
	}
	return a.Lerp(b, (to-a.Z)/(b.Z-a.Z))
}

// addEdge adds the line from a to b, where a.X ≤ b.X.
func (r *row) addEdge(a, b geom.Vec3, walkable bool) {
	first, last := cell(a.X), cell(b.X)
	r.first = min(r.first, first)
	r.last = max(r.last, last)
	enter := a.Y
	for x := first; x <= last; x++ {
		leave := b.Y
		if x < last && a.Y != b.Y {
			leave = geom.Lerp(a.Y, b.Y, (float32(x+1)-a.X)/(b.X-a.X))
		}
		e, high := &r.cells[x-r.origin], geom.Max(enter, leave)
		e.low = geom.Min(e.low, geom.Min(enter, leave))
		e.high = geom.Max(e.high, high)
		if walkable {
			e.floor = geom.Max(e.floor, high)
		}
		enter = leave
	}
}
