package nav

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/voxel"
)

// Solid is a piece of geometry, in world space. Winding does not matter.
type Solid struct {
	Name     string // what to call it in errors; left out, they give its index
	Vertices []geom.Vec3
	Indices  []uint32 // three to a triangle
	// Convex marks a closed convex solid, which is filled, so that no floor appears
	// within it. Anything else is a soup of triangles that are floor on either side.
	Convex bool
	// Blocker marks something that is in the way for now, and so is no floor. An agent steps over a low one.
	Blocker bool
}

// How far from the origin geometry may be, in cells.
const (
	maxAcross   = 1 << 19
	maxVertical = 1 << 22
)

func (s *Solid) check(c Config) error {
	if len(s.Indices)%3 != 0 {
		return fmt.Errorf("it has %d indices, which is not three to a triangle", len(s.Indices))
	}
	across, vertical := c.CellSize*maxAcross, c.CellHeight*maxVertical
	for _, i := range s.Indices {
		if uint64(i) >= uint64(len(s.Vertices)) {
			return fmt.Errorf("it names vertex %d, but has only %d", i, len(s.Vertices))
		}
		v := s.Vertices[i]
		if !v.Finite() {
			return fmt.Errorf("vertex %d is at %v, which is no place", i, v)
		}
		if far := v.Abs(); geom.Max(far.X, far.Z) > across || far.Y > vertical {
			return fmt.Errorf("vertex %d is at %v, past the limit of %.0f m across and %.0f m up or down: "+
				"move it nearer the origin, or use larger cells", i, v, across, vertical)
		}
	}
	return nil
}

// triangle returns the corners that three indices name, from the first on.
func (s *Solid) triangle(first int) (a, b, c geom.Vec3) {
	return s.Vertices[s.Indices[first]], s.Vertices[s.Indices[first+1]], s.Vertices[s.Indices[first+2]]
}

// footprint returns about how many cells s covers from above, counting each layer of a soup.
func (s *Solid) footprint(cellSize float32) float32 {
	var area, outline float64 // float32 would stop growing in a long sum
	for i := 0; i < len(s.Indices); i += 3 {
		a, b, c := s.triangle(i)
		area += float64(geom.Abs(b.Sub(a).Cross(c.Sub(a)).Y))
		size := a.Max(b).Max(c).Sub(a.Min(b).Min(c))
		if s.Convex {
			outline = max(outline, float64(size.X+size.Z))
		} else {
			outline += float64(size.X + size.Z)
		}
	}
	shadow := float32(float32(area) / 2)
	if s.Convex {
		shadow = float32(shadow / 2) // top and bottom cover the same ground
	}
	return (shadow/cellSize + float32(outline)) / cellSize
}

// together returns how many indices are filled as one.
func (s *Solid) together() int {
	if s.Convex {
		return max(len(s.Indices), 3)
	}
	return 3
}

// A cutter takes triangles from metres to cells.
type cutter struct {
	scale   geom.Vec3
	leastUp float32 // of the normal of a face that is level enough
}

func (c Config) cutter() cutter {
	_, cos := geom.SinCos(float32((c.Slope + 0.05) * geom.Degree)) // a floor at exactly the limit counts
	return cutter{geom.V(1/c.CellSize, 1/c.CellHeight, 1/c.CellSize), cos}
}

// face returns the triangle that the first three of some indices name, in cells.
func (s *Solid) face(indices []uint32, in *cutter) voxel.Face {
	a, b, c := s.Vertices[indices[0]], s.Vertices[indices[1]], s.Vertices[indices[2]]
	return voxel.Face{
		Corners:  [3]geom.Vec3{a.Mul(in.scale), b.Mul(in.scale), c.Mul(in.scale)},
		Walkable: !s.Blocker && geom.Abs(b.Sub(a).Cross(c.Sub(a)).Unit().Y) >= in.leastUp,
	}
}

func (s *Solid) hash() uint64 {
	data, _ := binary.Append(nil, binary.LittleEndian, [...]bool{s.Convex, s.Blocker})
	data, _ = binary.Append(data, binary.LittleEndian, s.Indices)
	for _, v := range s.Vertices {
		for _, number := range [...]float32{v.X, v.Y, v.Z} {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(number))
		}
	}
	return max(xxh3.Hash(data), 1)
}
