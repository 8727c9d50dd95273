package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/specular"
)

// A Conversion makes one of a metallic-roughness material's maps from those of a specular-glossiness one.
type Conversion struct {
	factors glossySurface
	diffuse *Image // or nil
	isColor bool   // else it is the map of roughness and metal
}

// A glossySurface is a point of a specular-glossiness material. Its colours are linear.
type glossySurface struct {
	diffuse    [4]float64
	specular   [3]float64
	glossiness float64
}

// glossinessOf returns a material's specular-glossiness, unless the file lets its metallic-roughness stand for that.
func (l *loader) glossinessOf(m *gltf.Material) *specular.PBRSpecularGlossiness {
	if m.PBRMetallicRoughness != nil && !l.requires(specular.ExtensionName) {
		return nil
	}
	glossy, _ := m.Extensions[specular.ExtensionName].(*specular.PBRSpecularGlossiness)
	return glossy
}

// convertGlossiness turns a specular-glossiness material, whose maps m holds as they are, into metallic-roughness.
func (l *loader) convertGlossiness(source *gltf.Material, m *Material) error {
	glossy := l.glossinessOf(source)
	_, claimed := source.Extensions[specular.ExtensionName]
	if glossy == nil && (!claimed || !l.requires(specular.ExtensionName)) {
		return nil
	}
	if glossy == nil || glossy.DiffuseFactor == nil || glossy.SpecularFactor == nil || glossy.GlossinessFactor == nil {
		return errors.New(specular.ExtensionName + ": want numbers for its factors, and objects for its textures")
	}
	factors := glossySurface{*glossy.DiffuseFactor, *glossy.SpecularFactor, *glossy.GlossinessFactor}
	if m.RoughMetalMap == nil {
		color, metallic := factors.asMetal()
		for i, c := range color {
			m.Color[i] = float32(c)
		}
		m.Metallic = float32(metallic)
		m.Roughness = float32(1 - factors.glossiness)
		return nil
	}
	conversion := Conversion{factors: factors}
	if m.ColorMap == nil {
		m.ColorMap = new(*m.RoughMetalMap)
	} else {
		conversion.diffuse = new(l.model.Images[m.ColorMap.Image])
	}
	converted := l.model.Images[m.RoughMetalMap.Image]
	for _, texture := range []*Texture{m.ColorMap, m.RoughMetalMap} {
		conversion.isColor = texture == m.ColorMap
		index, made := l.conversions[conversion.key(converted)]
		if !made {
			if err := l.spendConverted(converted, conversion.diffuse); err != nil {
				return err
			}
			converted.Conversion = new(conversion)
			index = len(l.model.Images)
			l.conversions[conversion.key(converted)] = index
			l.model.Images = append(l.model.Images, converted)
		}
		texture.Image = index
	}
	m.Color = [4]float32{1, 1, 1, float32(factors.diffuse[3])}
	m.Metallic = 1
	m.Roughness = 1
	return nil
}

// spendConverted counts a map's pixels against a limit, since each of many materials may make its own from one image.
func (l *loader) spendConverted(specular Image, diffuse *Image) error {
	size := specular.bounds().Union(cmp.Or(diffuse, &specular).bounds()).Size()
	l.converted += size.X * size.Y
	if l.converted > maxConverted {
		return fmt.Errorf("the model's specular-glossiness maps are past the limit of %d million pixels; "+
			"export it again with metallic-roughness materials", maxConverted/1_000_000)
	}
	return nil
}

// A conversionKey lets materials that are alike share their converted maps.
type conversionKey struct {
	factors           glossySurface
	diffuse, specular int
	isColor           bool
}

func (c Conversion) key(of Image) conversionKey {
	key := conversionKey{c.factors, None, of.Index, c.isColor}
	if c.diffuse != nil {
		key.diffuse = c.diffuse.Index
	}
	return key
}

// asMetal finds the mix of a metal and a dielectric of one colour that reflects as much, diffusely and specularly:
//
//	diffuse·(1 − max(specular)) = colour·(1 − f0)·(1 − metallic)    specular = f0·(1 − metallic) + colour·metallic
//
// Without the colour, that is a quadratic in metallic.
func (s glossySurface) asMetal() (color [4]float64, metallic float64) {
	const f0, tiny = 0.04, 1e-6 // f0 is what a dielectric reflects
	brightness := func(c []float64) float64 { return 0.299*c[0] + 0.587*c[1] + 0.114*c[2] }
	scattered := (1 - max(s.specular[0], s.specular[1], s.specular[2])) / (1 - f0)
	if shine := brightness(s.specular[:]); shine > f0 {
		b := brightness(s.diffuse[:])*scattered + shine - 2*f0
		metallic = min((math.Sqrt(b*b+4*f0*(shine-f0))-b)/(2*f0), 1)
	}
	for i, shine := range s.specular {
		fromDiffuse := s.diffuse[i] * scattered / max(1-metallic, tiny)
		fromSpecular := (shine - f0*(1-metallic)) / max(metallic, tiny)
		color[i] = min(max(fromDiffuse+(fromSpecular-fromDiffuse)*metallic*metallic, 0), 1)
	}
	color[3] = s.diffuse[3]
	return color, metallic
}

// apply takes the two maps to cover the same coordinates, and makes one as fine as the finer.
func (c *Conversion) apply(specular *image.NRGBA) (_ *image.NRGBA, err error) {
	diffuse := &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	if c.diffuse != nil {
		if diffuse, err = c.diffuse.Decode(); err != nil {
			return nil, err
		}
	}
	var linear [256]float64
	for i := range linear {
		linear[i] = fromSRGB(float64(i) / 255)
	}
	var encoded [4096]byte
	for i := range encoded {
		encoded[i] = toByte(toSRGB(float64(i) / float64(len(encoded)-1)))
	}
	out := image.NewNRGBA(diffuse.Rect.Union(specular.Rect))
	size := out.Rect.Size()
	texel := func(of *image.NRGBA, i int) []byte {
		return of.Pix[of.PixOffset(i%size.X*of.Rect.Dx()/size.X, i/size.X*of.Rect.Dy()/size.Y):][:4]
	}
	for i := range size.X * size.Y {
		d, s, pixel := texel(diffuse, i), texel(specular, i), out.Pix[4*i:]
		surface := c.factors
		for channel := range 3 {
			surface.diffuse[channel] *= linear[d[channel]]
			surface.specular[channel] *= linear[s[channel]]
		}
		color, metallic := surface.asMetal()
		if !c.isColor {
			copy(pixel, []byte{255, toByte(1 - surface.glossiness*float64(s[3])/255), toByte(metallic), 255})
			continue
		}
		for channel := range 3 {
			level := int(color[channel]*float64(len(encoded)-1) + 0.5)
			pixel[channel] = encoded[min(max(level, 0), len(encoded)-1)] // Huge factors give NaN.
		}
		pixel[3] = d[3]
	}
	return out, nil
}

func fromSRGB(x float64) float64 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}

func toSRGB(x float64) float64 {
	if x <= 0.0031308 {
		return x * 12.92
	}
	return 1.055*math.Pow(x, 1/2.4) - 0.055
}
