package main

import (
	"image"
	"image/color"
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// A relief is a tiling surface: its brightness from 0 to 1 and its height, in tile widths, at each point
// of the unit square.
type relief func(u, v float64) (brightness, height float64)

func textures() map[string]image.Image {
	all := map[string]image.Image{}
	add := func(name string, side int, r relief) { all[name], all[name+"_normal"] = r.bake(side) }
	add("stone", 512, chiselled)
	add("wood", 256, grained)
	add("weave", 128, woven)
	return all
}

func (r relief) bake(side int) (brightness, normals image.Image) {
	bounds := image.Rect(0, 0, side, side)
	grey := image.NewGray(bounds)
	bumps := image.NewNRGBA(bounds)
	heights := make([]float64, side*side)
	// Steps of two levels cannot be seen, and make the files much smaller.
	level := func(x float64) uint8 { return uint8(min(max(x, 0), 1)*127+0.501) * 2 }
	for i := range heights {
		var b float64
		b, heights[i] = r((float64(i%side)+0.5)/float64(side), (float64(i/side)+0.5)/float64(side))
		grey.Pix[i] = level(b)
	}
	height := func(x, y int) float64 { return heights[(y+side)%side*side+(x+side)%side] * float64(side) / 2 }
	for y := range side {
		for x := range side {
			// In glTF, green points up the image.
			n := Vec{height(x-1, y) - height(x+1, y), height(x, y+1) - height(x, y-1), 1}.Normalize()
			bumps.SetNRGBA(x, y, color.NRGBA{level(n[0]/2 + 0.5), level(n[1]/2 + 0.5), level(n[2]/2 + 0.5), 255})
		}
	}
	return grey, bumps
}

// chiselled is stone dressed in shallow scoops, with a few pits and cracks.
func chiselled(u, v float64) (brightness, height float64) {
	broad, fine := clouds(u, v, 4, 4, 1), clouds(u, v, 24, 24, 2)
	scoop, edge := facets(u, v, 9, 3)
	chisel, _ := facets(u, v, 23, 6)
	pit := ramp(0.76, 0.84, clouds(u, v, 44, 44, 5))
	crack := ramp(0.035, 0.005, edge+0.05*(fine-0.5)) * ramp(0.62, 0.8, noise(u, v, 5, 5, 4))
	return 0.9 + 0.2*(broad-0.5) + 0.08*(fine-0.5) - 0.05*scoop - 0.12*pit - 0.26*crack,
		0.009*scoop + 0.002*chisel*ramp(0.4, 0.6, broad) + 0.0008*fine - 0.0005*pit - 0.001*crack
}

// facets is Worley's cellular noise: the squared distance to the nearest of scattered points, and about
// how far it is to that point's border, in cells.
func facets(u, v float64, cells int, seed uint32) (nearest, border float64) {
	x, y := u*float64(cells), v*float64(cells)
	first, second := math.Inf(1), math.Inf(1)
	for i := range 9 {
		column, row := int(x)+i%3-1, int(y)+i/3-1
		scatter := func(seed uint32) float64 { return hash((column+cells)%cells, (row+cells)%cells, seed) }
		distance := math.Hypot(float64(column)+scatter(seed)-x, float64(row)+scatter(seed+1)-y)
		first, second = min(first, distance), min(second, max(first, distance))
	}
	return first * first, second - first
}

// grained is a plank's face, with the grain along u.
func grained(u, v float64) (brightness, height float64) {
	rings := math.Abs(Sin(180 * (14*v + 3*noise(u, v, 2, 5, 7))))
	line := ramp(0.4, 0, rings) * ramp(0.25, 0.7, noise(u, v, 3, 14, 8))
	streak := noise(u, v, 2, 48, 9)
	return 0.88 + 0.12*streak - 0.2*line, 0.0012*streak - 0.002*line
}

// woven is coarse sackcloth.
func woven(u, v float64) (brightness, height float64) {
	const threads = 16
	warp, weft := Sin(180*threads*u), Sin(180*threads*v)
	thread := max(math.Abs(warp)*(1+0.4*weft*math.Copysign(1, warp)),
		math.Abs(weft)*(1-0.4*warp*math.Copysign(1, weft))) / 1.4
	return 0.78 + 0.16*thread + 0.08*noise(u, v, 4, 16, 10), 0.008 * thread
}

// ramp rises smoothly from 0 at from to 1 at to.
func ramp(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// hash gives each cell a number from 0 to 1.
func hash(column, row int, seed uint32) float64 {
	h := uint32(column)*0x9e3779b1 ^ uint32(row)*0x85ebca77 ^ seed*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// noise is value noise from 0 to 1, with so many cells across and down a tile.
func noise(u, v float64, across, down int, seed uint32) float64 {
	x, y := (u-math.Floor(u))*float64(across), (v-math.Floor(v))*float64(down)
	column, row := int(x), int(y)
	corner := func(dx, dy int) float64 { return hash((column+dx)%across, (row+dy)%down, seed) }
	s, t := ramp(0, 1, x-float64(column)), ramp(0, 1, y-float64(row))
	return (corner(0, 0)*(1-s)+corner(1, 0)*s)*(1-t) + (corner(0, 1)*(1-s)+corner(1, 1)*s)*t
}

// clouds is three octaves of noise.
func clouds(u, v float64, across, down int, seed uint32) float64 {
	return 0.6*noise(u, v, across, down, seed) + 0.27*noise(u+0.13, v+0.31, 2*across+1, 2*down+1, seed+20) +
		0.13*noise(u+0.41, v+0.07, 5*across, 5*down, seed+40)
}
