package viewport

import "tumbledown/editor/debugdraw"

// Color is sRGB and opacity.
type Color [4]float32

// Faded returns c with a share of its opacity.
func (c Color) Faded(share float32) Color { return Color{c[0], c[1], c[2], c[3] * share} }

// The colours.
var (
	Green  = Color(debugdraw.Green)
	Red    = Color(debugdraw.Red)
	Gold   = Color(debugdraw.Gold)
	Blue   = Color(debugdraw.Blue)
	Violet = Color(debugdraw.Violet)
	White  = Color(debugdraw.White)
	Grey   = Color(debugdraw.Grey)

	WireOff = Color{0.1, 0.45, 1, 1}
	WireOn  = Color{1, 0.6, 0.1, 1}
)

// Hue returns the nth of a round of colours that are easy to tell apart.
func Hue(n int) Color {
	hues := [...]Color{Blue, Green, Gold, Violet, Red, {0.3, 1, 0.85, 1}, {1, 0.55, 0.8, 1}, {0.75, 1, 0.3, 1}}
	return hues[n%len(hues)]
}
