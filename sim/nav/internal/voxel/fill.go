package voxel

import (
	"math"

	"tumbledown/sim/geom"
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

// Fill makes solid every cell that the faces touch, and all that lies between
// them in each column. The faces are those of one convex solid, or one triangle.
func (g *Grid) Fill(faces []Face) {
	box := geom.Box{Min: faces[0].Corners[0], Max: faces[0].Corners[0]}
	for i := range faces {
		for _, corner := range faces[i].Corners {
			box = box.Include(corner)
		}
	}
	r := &g.row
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
		for x := r.first; x <= r.last; x++ {
			if e := &r.cells[x-r.origin]; e.low <= e.high {
				g.insert(x, z, span{low: layer(e.low), high: layer(e.high), floor: layer(e.floor)})
				*e = untouched
			}
		}
	}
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
		if x < last {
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
