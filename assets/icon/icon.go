// Package icon draws the game's icon, for the window and the packages: a crate that tumbles down the dungeon's steps.
// It imports nothing of the game.
package icon

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"
	"slices"

	"golang.org/x/image/vector"
)

var (
	dusk  = color.NRGBA{0x2b, 0x21, 0x3d, 0xff}
	stone = color.NRGBA{0x85, 0x72, 0xa0, 0xff}
	gold  = color.NRGBA{0xff, 0xc9, 0x54, 0xff}
	wood  = color.NRGBA{0xb0, 0x66, 0x26, 0xff}
)

// outline is a polygon. The icon spans 0 to 16, to the right and, as the imaginary part, down.
type outline []complex128

// Draw returns the icon, a number of pixels square.
func Draw(size int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	fill(picture, dusk, slices.Concat(corner(13+3i, -1i), corner(13+13i, 1), corner(3+13i, 1i), corner(3+3i, -1)))
	fill(picture, stone,
		slices.Concat(outline{8i, 3 + 8i, 3 + 11i, 7 + 11i, 7 + 14i, 11 + 14i, 11 + 16i}, corner(3+13i, 1i)))
	fill(picture, gold, onCrate(-1-1i, 1-1i, 1+1i, -1+1i))
	fill(picture, wood, onCrate(-0.68-0.68i, 0.42-0.68i, -0.68+0.42i))
	fill(picture, wood, onCrate(0.68+0.68i, -0.42+0.68i, 0.68-0.42i))
	return picture
}

// corner is a quarter circle, clockwise from a direction.
func corner(centre, from complex128) (arc outline) {
	const radius, steps = 3, 16
	for step := range steps + 1 {
		arc = append(arc, centre+from*cmplx.Rect(radius, math.Pi/2*float64(step)/steps))
	}
	return arc
}

// onCrate places points of the crate's face, which spans −1 to 1.
func onCrate(points ...complex128) (placed outline) {
	for _, point := range points {
		placed = append(placed, 9.8+6.3i+point*cmplx.Rect(3.6, 0.42))
	}
	return placed
}

func fill(picture *image.NRGBA, paint color.Color, shape outline) {
	size := picture.Rect.Dx()
	pixel := func(point complex128) (x, y float32) {
		return float32(real(point) * float64(size) / 16), float32(imag(point) * float64(size) / 16)
	}
	path := vector.NewRasterizer(size, size)
	path.MoveTo(pixel(shape[0]))
	for _, point := range shape[1:] {
		path.LineTo(pixel(point))
	}
	path.ClosePath()
	path.Draw(picture, picture.Rect, image.NewUniform(paint), image.Point{})
}
