package viewport

// Color is sRGB and opacity.
type Color [4]float32

// Faded returns c with a share of its opacity.
func (c Color) Faded(share float32) Color { return Color{c[0], c[1], c[2], c[3] * share} }

// The colours.
var (
	Green  = Color{0.35, 0.95, 0.45, 1}
	Red    = Color{1, 0.35, 0.3, 1}
	Gold   = Color{1, 0.79, 0.33, 1}
	Blue   = Color{0.4, 0.85, 1, 1}
	Violet = Color{0.85, 0.55, 1, 1}
	White  = Color{1, 1, 1, 1}
	Grey   = Color{0.62, 0.66, 0.78, 1}
)

// Hue returns the nth of a round of colours that are easy to tell apart.
func Hue(n int) Color {
	hues := [...]Color{Blue, Green, Gold, Violet, Red, {0.3, 1, 0.85, 1}, {1, 0.55, 0.8, 1}, {0.75, 1, 0.3, 1}}
	return hues[n%len(hues)]
}
