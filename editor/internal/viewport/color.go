package viewport

import "tumbledown/editor/debugdraw"

// Color is sRGB and opacity.
type Color = debugdraw.Color

// The colours.
var (
	Green  = debugdraw.Green
	Red    = debugdraw.Red
	Gold   = debugdraw.Gold
	Blue   = debugdraw.Blue
	Violet = debugdraw.Violet
	White  = debugdraw.White
	Grey   = debugdraw.Grey

	WireOff = Color{0.1, 0.45, 1, 1}
	WireOn  = Color{1, 0.6, 0.1, 1}
)

// Hue returns the nth of a round of colours that are easy to tell apart.
func Hue(n int) Color {
	hues := [...]Color{Blue, Green, Gold, Violet, Red, {0.3, 1, 0.85, 1}, {1, 0.55, 0.8, 1}, {0.75, 1, 0.3, 1}}
	return hues[n%len(hues)]
}
