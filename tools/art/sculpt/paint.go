package sculpt

import "math"

// A Material is a kind of surface. Its colour comes from the vertices.
type Material struct {
	Name                string
	Roughness, Metallic float64
	Glow                Vec     // emitted light, linear; it may be brighter than 1
	Texture             string  // if set, TEXTURE.png and TEXTURE_normal.png lie beside the prefab
	Tile                float64 // metres from one repeat of the texture to the next
	DoubleSided         bool
}

// RGB returns the linear colour of an sRGB code such as 0xff8000.
func RGB(code uint32) (color Vec) {
	for i := range color {
		c := float64(code>>(16-8*i)&0xff) / 255
		color[i] = c / 12.92
		if c > 0.04045 {
			color[i] = math.Pow((c+0.055)/1.055, 2.4)
		}
	}
	return color
}

// Mix returns a where t is 0 or less, b where it is 1 or more, and a blend between.
func Mix(a, b Vec, t float64) Vec { return a.Add(b.Sub(a).Mul(min(max(t, 0), 1))) }

// Paint gives the shape its material, and multiplies its colour, which starts as white or a grey.
func (s Shape) Paint(material *Material, color Vec) Shape {
	s = s.each(func(v *vertex) { v.color = times(v.color, color) })
	for i := range s {
		s[i].material = material
	}
	return s
}

// Shade recolours every vertex.
func (s Shape) Shade(shade func(position, normal, color Vec) Vec) Shape {
	return s.each(func(v *vertex) { v.color = shade(v.position, v.normal, v.color) })
}

// Fade darkens the shape from its own colour at the height light to that colour times shade at the
// height dark.
func (s Shape) Fade(light, dark, shade float64) Shape {
	return s.Shade(func(p, _, color Vec) Vec { return Mix(color, color.Mul(shade), (p.Y()-light)/(dark-light)) })
}

// Stain blends a colour into the shape around a point, fully at the point and not at all at the radius.
func (s Shape) Stain(centre Vec, radius float64, stain Vec) Shape {
	return s.Shade(func(p, _, color Vec) Vec { return Mix(stain, color, p.Sub(centre).Len()/radius) })
}

// Slide moves the texture over the shape, so that copies do not look alike.
func (s Shape) Slide(u, v float64) Shape {
	return s.each(func(c *vertex) {
		c.uv[0] += u
		c.uv[1] += v
	})
}
