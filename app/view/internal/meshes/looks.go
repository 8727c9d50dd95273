//go:build cgo

package meshes

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

const (
	tileSize   = 4   // metres from one repeat of a look's texture to the next
	tilePixels = 512 // across that
)

// A look is how a collider's material is drawn: as rows of panels, of a size that shows the scale.
type look struct {
	color               mgl32.Vec3
	metallic, roughness float32
	width, height       int     // of a panel, in pixels
	staggered           bool    // every other row is moved by half a panel
	joint, variety      float64 // how dark the joints are, and how much the panels differ, from 0 to 1
}

const metre = tilePixels / tileSize

var looks = map[string]look{
	"stone":  {mgl32.Vec3{0.36, 0.34, 0.32}, 0, 0.8, metre, metre / 2, true, 0.45, 0.16},
	"wood":   {mgl32.Vec3{0.5, 0.26, 0.09}, 0, 0.7, 2 * metre, metre / 4, true, 0.5, 0.2},
	"metal":  {mgl32.Vec3{0.36, 0.39, 0.45}, 0.6, 0.4, metre, metre, false, 0.4, 0.08},
	"flesh":  {mgl32.Vec3{0.8, 0.42, 0.3}, 0, 0.55, 2 * metre, 2 * metre, false, 0.05, 0.05},
	"rubber": {mgl32.Vec3{0.62, 0.07, 0.06}, 0, 0.5, metre / 2, metre, true, 0.4, 0.15},
	"ice":    {mgl32.Vec3{0.5, 0.75, 0.9}, 0.1, 0.2, 2 * metre, metre, true, 0.1, 0.1},
}

// look returns the material of the given name, or stone if there is none.
func (c *Cache) look(name string) *gfx.Material {
	l, ok := looks[name]
	if !ok {
		return c.look("stone")
	}
	if c.looks[name] == nil {
		shades, normals := l.paint()
		c.looks[name] = &gfx.Material{
			Color: l.color, Metallic: l.metallic, Roughness: l.roughness, NormalScale: float32(l.joint), Tintable: true,
			ColorMap:  c.store.NewTexture(shades, gfx.Sampling{}),
			NormalMap: c.store.NewTexture(normals, gfx.Sampling{Linear: true}),
		}
	}
	return c.looks[name]
}

// grain returns how the material of the given name looks inside, where it has broken: pale, rough and speckled.
func (c *Cache) grain(name string) *gfx.Material {
	key := "inside " + name
	if c.looks[key] == nil {
		outside := c.look(name)
		shades, normals := paintGrain()
		c.looks[key] = &gfx.Material{
			Color: outside.Color.Mul(1.05), Metallic: outside.Metallic, Roughness: min(outside.Roughness+0.15, 1),
			NormalScale: 0.5, ColorMap: c.store.NewTexture(shades, gfx.Sampling{}),
			NormalMap: c.store.NewTexture(normals, gfx.Sampling{Linear: true}),
		}
	}
	return c.looks[key]
}

func paintGrain() (shades, normals *image.NRGBA) {
	const pixels = 128
	tile := image.Rect(0, 0, pixels, pixels)
	shades, normals = image.NewNRGBA(tile), image.NewNRGBA(tile)
	random := rand.New(rand.NewPCG(2, 0))
	for i := range pixels * pixels {
		shade := uint8(225 + random.IntN(31))
		shades.SetNRGBA(i%pixels, i/pixels, color.NRGBA{shade, shade, shade, 255})
		normals.SetNRGBA(i%pixels, i/pixels,
			color.NRGBA{uint8(88 + random.IntN(80)), uint8(88 + random.IntN(80)), 255, 255})
	}
	return shades, normals
}

func (l look) paint() (shades, normals *image.NRGBA) {
	const bevel = 3 // pixels
	tile := image.Rect(0, 0, tilePixels, tilePixels)
	shades, normals = image.NewNRGBA(tile), image.NewNRGBA(tile)
	random := rand.New(rand.NewPCG(1, 0))
	// lean is -1 on a panel's first edge, 1 on its last, and 0 between.
	lean := func(at, size int) float64 { return float64(max(at+1+bevel-size, 0)-max(bevel-at, 0)) / bevel }
	for top := 0; top < tilePixels; top += l.height {
		shift := 0
		if l.staggered {
			shift = top / l.height % 2 * l.width / 2
		}
		for left := shift; left < tilePixels+shift; left += l.width {
			tone := 1 - l.variety*random.Float64()
			for i := range l.width * l.height {
				x, y := i%l.width, i/l.width
				u, v := lean(x, l.width), lean(y, l.height)
				edge := max(math.Abs(u), math.Abs(v))
				shade := uint8(255 * tone * (1 - l.joint*edge*edge) * (1 - 0.03*random.Float64()))
				shades.SetNRGBA((left+x)%tilePixels, top+y, color.NRGBA{shade, shade, shade, 255})
				normals.SetNRGBA((left+x)%tilePixels, top+y, color.NRGBA{
					uint8(128 + 120*u), uint8(128 - 120*v), 255, 255,
				})
			}
		}
	}
	return shades, normals
}
