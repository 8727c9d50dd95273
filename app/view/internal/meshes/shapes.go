//go:build cgo

package meshes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

var white = mgl32.Vec4{1, 1, 1, 1}

// A shapeKey is a kind of shape, and the numbers that size it.
type shapeKey struct {
	kind   string
	size   mgl32.Vec3
	corner mgl32.Vec3 // of a block, in the pattern
}

func (c *Cache) shape(key shapeKey, build func() ([]gfx.Vertex, []uint32)) *gfx.Mesh {
	if c.shapes[key] == nil {
		c.shapes[key] = c.store.NewMesh(build())
	}
	return c.shapes[key]
}

// Box returns a centred box of the given full extents, with softened edges.
func (c *Cache) Box(size mgl32.Vec3, material string) gfx.Piece {
	mesh := c.shape(shapeKey{kind: "box", size: size}, func() ([]gfx.Vertex, []uint32) { return box(size) })
	return gfx.Piece{Mesh: mesh, Material: c.look(material)}
}

// Sphere returns a centred sphere.
func (c *Cache) Sphere(radius float32, material string) gfx.Piece {
	return c.Capsule(radius, 2*radius, material)
}

// Capsule returns a centred capsule along Y, of the given height in all.
func (c *Cache) Capsule(radius, height float32, material string) gfx.Piece {
	mesh := c.shape(shapeKey{kind: "capsule", size: mgl32.Vec3{radius, height}}, func() ([]gfx.Vertex, []uint32) {
		return capsule(radius, height)
	})
	return gfx.Piece{Mesh: mesh, Material: c.look(material)}
}

// A surface is a mesh that is being made of grids.
type surface struct {
	vertices []gfx.Vertex
	indices  []uint32
}

// grid adds a sheet of vertices. Its front is the side from which columns count rightward and rows upward.
func (s *surface) grid(columns, rows int, vertex func(column, row int) gfx.Vertex) {
	for row := range rows {
		for column := range columns {
			if here := uint32(len(s.vertices)); row > 0 && column > 0 {
				below := here - uint32(columns)
				s.indices = append(s.indices, below-1, below, here, below-1, here, here-1)
			}
			s.vertices = append(s.vertices, vertex(column, row))
		}
	}
}

// boxFaces has each face's rightward and upward, seen from outside.
var boxFaces = [6][2]mgl32.Vec3{
	{{1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
	{{0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},
}

// box makes each face a flat middle in a narrow frame, whose outside bends halfway to the next face.
func box(size mgl32.Vec3) ([]gfx.Vertex, []uint32) {
	bevel := min(0.03, min(size[0], size[1], size[2])/12)
	var s surface
	for _, face := range boxFaces {
		right, up := face[0], face[1]
		out := right.Cross(up)
		extent := func(axis mgl32.Vec3) float32 { return mgl32.Abs(axis.Dot(size)) }
		inner := func(axis mgl32.Vec3, side float32) mgl32.Vec3 { return axis.Mul(side * (extent(axis)/2 - bevel)) }
		sides, bends := [4]float32{-1, -1, 1, 1}, [4]float32{-1, 0, 0, 1}
		s.grid(4, 4, func(column, row int) gfx.Vertex {
			normal := out.Add(right.Mul(bends[column])).Add(up.Mul(bends[row])).Normalize()
			p := inner(out, 1).Add(inner(right, sides[column])).Add(inner(up, sides[row])).Add(normal.Mul(bevel))
			uv := mgl32.Vec2{p.Dot(right) + extent(right)/2, extent(up)/2 - p.Dot(up)}
			return gfx.Vertex{Position: p, Normal: normal, UV: uv.Mul(1.0 / tileSize), Color: white}
		})
	}
	return s.vertices, s.indices
}

func capsule(radius, height float32) ([]gfx.Vertex, []uint32) {
	const sides, rings = 24, 6 // rings to each end
	shaft := max(height/2-radius, 0)
	tiles := max(float32(math.Round(2*math.Pi*float64(radius)/tileSize)), 1) // a whole number, to hide the seam
	var s surface
	s.grid(sides+1, 2*rings+2, func(column, row int) gfx.Vertex {
		ring, centre := row-rings, -shaft
		if row > rings {
			ring, centre = ring-1, shaft
		}
		latitude := math.Pi / 2 * float64(ring) / rings
		y, across := math.Sincos(latitude)
		x, z := math.Sincos(2 * math.Pi * float64(column) / sides)
		normal := mgl32.Vec3{float32(x * across), float32(y), float32(z * across)}
		along := (centre + radius*float32(latitude)) / (2 * math.Pi * radius)
		return gfx.Vertex{
			Position: normal.Mul(radius).Add(mgl32.Vec3{0, centre, 0}), Normal: normal,
			UV: mgl32.Vec2{float32(column) / sides, -along}.Mul(tiles), Color: white,
		}
	})
	return s.vertices, s.indices
}
