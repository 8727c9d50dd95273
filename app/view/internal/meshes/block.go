//go:build cgo

package meshes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

// Block returns a centred box that is part of a building. Its edges are sharp and its pattern is the world's, so a wall
// of several shows no seam. The centre is where it stands, along its own axes.
func (c *Cache) Block(size, centre mgl32.Vec3, material string) gfx.Piece {
	corner := inTile(centre.Sub(size.Mul(0.5)))
	mesh := c.shape(shapeKey{kind: "block", size: size, corner: corner}, func() ([]gfx.Vertex, []uint32) {
		return block(size, corner)
	})
	return gfx.Piece{Mesh: mesh, Material: c.look(material)}
}

// inTile returns where a point is in the pattern. Off the editor's finest grid that is zero,
// or each of many alike blocks would need a mesh of its own.
func inTile(point mgl32.Vec3) (within mgl32.Vec3) {
	const perMetre = 8
	for i, x := range point {
		steps := math.Round(float64(x) * perMetre)
		if math.Abs(steps-float64(x)*perMetre) < 0.01 {
			within[i] = float32(int(steps)&(tileSize*perMetre-1)) / perMetre
		}
	}
	return within
}

// block makes a box whose least corner is at a place in the pattern.
func block(size, corner mgl32.Vec3) ([]gfx.Vertex, []uint32) {
	var s surface
	for _, face := range boxFaces {
		right, up := face[0], face[1]
		out := right.Cross(up)
		s.grid(2, 2, func(column, row int) gfx.Vertex {
			p := out.Add(right.Mul(float32(2*column - 1))).Add(up.Mul(float32(2*row - 1)))
			p = mgl32.Diag3(size).Mul3x1(p).Mul(0.5)
			at := p.Add(size.Mul(0.5)).Add(corner).Mul(1.0 / tileSize)
			return gfx.Vertex{Position: p, Normal: out, UV: mgl32.Vec2{at.Dot(right), -at.Dot(up)}, Color: white}
		})
	}
	return s.vertices, s.indices
}
