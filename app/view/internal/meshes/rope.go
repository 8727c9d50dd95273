//go:build cgo

package meshes

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

// RopeLength is the metres to which a piece of rope is best stretched.
const RopeLength = 0.6

// Rope returns a centred tube of twisted strands, 1 m along Y and of radius 1.
func (c *Cache) Rope() gfx.Piece {
	if c.looks["rope"] == nil {
		c.looks["rope"] = &gfx.Material{
			Color: mgl32.Vec3{0.46, 0.29, 0.12}, Roughness: 1, ColorMap: c.store.NewTexture(strands(), gfx.Sampling{}),
		}
	}
	return gfx.Piece{Mesh: c.shape(shapeKey{kind: "rope"}, rope), Material: c.looks["rope"]}
}

// Rod returns the same tube, smooth and glowing in a colour.
func (c *Cache) Rod(glow mgl32.Vec3) gfx.Piece {
	const most = 1000 // A colour that fades is a new one at every frame.
	if c.glows[glow] == nil {
		if len(c.glows) >= most {
			clear(c.glows)
		}
		c.glows[glow] = &gfx.Material{Emissive: glow, Roughness: 1}
	}
	return gfx.Piece{Mesh: c.shape(shapeKey{kind: "rope"}, rope), Material: c.glows[glow]}
}

func rope() ([]gfx.Vertex, []uint32) {
	const sides, twists = 6, 3
	var s surface
	s.grid(sides+1, 2, func(column, row int) gfx.Vertex {
		x, z := math.Sincos(2 * math.Pi * float64(column) / sides)
		normal := mgl32.Vec3{float32(x), 0, float32(z)}
		uv := mgl32.Vec2{float32(column) / sides, float32(twists * (1 - row))}
		return gfx.Vertex{
			Position: normal.Add(mgl32.Vec3{0, float32(row) - 0.5, 0}), Normal: normal, UV: uv, Color: white,
		}
	})
	return s.vertices, s.indices
}

// strands are three slanting bands, dark where they meet.
func strands() *image.NRGBA {
	const side = 64 // For a side that is no power of two, llvmpipe would compile every shader again.
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		across := float64(x+y) / side * 3 * math.Pi
		shade := uint8(255 * (0.42 + 0.52*math.Sqrt(math.Abs(math.Sin(across))) + 0.06*math.Sin(8*across)))
		picture.SetNRGBA(x, y, color.NRGBA{shade, shade, shade, 255})
	}
	return picture
}
