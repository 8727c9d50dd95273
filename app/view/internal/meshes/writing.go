//go:build cgo

package meshes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

// Writing returns a centred square of side 1 that faces +Z, with chalk on it where a picture is opaque.
// Each text has a texture of its own, so past a few hundred it reports false.
func (c *Cache) Writing(text string, picture func() *image.NRGBA) (piece gfx.Piece, made bool) {
	const most = 200
	if c.writings[text] == nil && len(c.writings) < most {
		c.writings[text] = &gfx.Material{
			Color: mgl32.Vec3{0.9, 0.86, 0.74}, Emissive: mgl32.Vec3{0.5, 0.45, 0.34}, Roughness: 1, Blend: true,
			ColorMap: c.store.NewTexture(picture(), gfx.Sampling{WrapU: gfx.Clamp, WrapV: gfx.Clamp}),
		}
	}
	square := c.shape(shapeKey{kind: "square"}, func() ([]gfx.Vertex, []uint32) {
		var s surface
		s.grid(2, 2, func(column, row int) gfx.Vertex {
			x, y := float32(column), float32(row)
			return gfx.Vertex{
				Position: mgl32.Vec3{x - 0.5, y - 0.5, 0}, Normal: mgl32.Vec3{0, 0, 1}, UV: mgl32.Vec2{x, 1 - y},
				Color: white,
			}
		})
		return s.vertices, s.indices
	})
	return gfx.Piece{Mesh: square, Material: c.writings[text]}, c.writings[text] != nil
}
