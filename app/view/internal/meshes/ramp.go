//go:build cgo

package meshes

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Ramp returns a ramp collider's shape.
func (c *Cache) Ramp(size geom.Vec3, material string) gfx.Piece {
	mesh := c.shape(shapeKey{kind: "ramp", size: toGL(size)}, func() ([]gfx.Vertex, []uint32) {
		return ramp(size)
	})
	return gfx.Piece{Mesh: mesh, Material: c.look(material)}
}

func ramp(size geom.Vec3) (vertices []gfx.Vertex, indices []uint32) {
	faces := world.RampSurface(size)
	for corners := range slices.Chunk(faces.Indices, 3) {
		a := faces.Vertices[corners[0]]
		b := faces.Vertices[corners[1]]
		c := faces.Vertices[corners[2]]
		normal := b.Sub(a).Cross(c.Sub(a)).Unit()
		right := geom.V(1, 0, 0)
		if normal.X != 0 {
			right = geom.V(0, 0, -normal.X)
		}
		for _, p := range [...]geom.Vec3{a, b, c} {
			fromCorner := p.Add(size.Scale(0.5))
			uv := mgl32.Vec2{fromCorner.Dot(right), -fromCorner.Dot(normal.Cross(right))}.Mul(1.0 / tileSize)
			indices = append(indices, uint32(len(vertices)))
			vertices = append(vertices, gfx.Vertex{Position: toGL(p), Normal: toGL(normal), UV: uv, Color: white})
		}
	}
	return vertices, indices
}
