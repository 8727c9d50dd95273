// Package canvas draws the HUD's shapes, text and widgets, through a [Painter]. It imports only geom.
package canvas

import (
	"image/color"

	"tumbledown/sim/geom"
)

// The HUD's colours.
var (
	Parchment = color.NRGBA{255, 246, 226, 255}
	Tan       = color.NRGBA{150, 122, 96, 255}
	Gold      = color.NRGBA{255, 202, 84, 255}
	Green     = color.NRGBA{150, 226, 120, 255}
	Red       = color.NRGBA{240, 96, 80, 255}
	Ink       = color.NRGBA{30, 22, 36, 255}
)

// Point is a place on a canvas, from its top left.
type Point struct{ X, Y float32 }

// Painter is what a canvas needs of a window, in the canvas's units. Angles are radians, clockwise from the right.
type Painter interface {
	Measure(text string, size float32) (width float32)
	Text(at Point, size float32, tone color.NRGBA, text string)
	Box(from, to Point, rounding float32, tone color.NRGBA)
	Gradient(from, to Point, fromTone, toTone color.NRGBA) // a box whose colour changes along X
	Disc(center Point, radius float32, tone color.NRGBA)
	Line(from, to Point, thickness float32, tone color.NRGBA)
	Arc(center Point, radius, from, to, thickness float32, tone color.NRGBA)
	Triangle(a, b, c Point, tone color.NRGBA)
}

// Canvas draws in units of which the picture is 720 high, or fewer for larger text.
// So it keeps its proportions at any size.
type Canvas struct {
	Width, Height float32

	painter Painter
	pixel   float32 // in units
	opacity float32
}

// New returns a canvas of some pixels, at so many of those to a unit.
func New(painter Painter, width, height, scale float32) Canvas {
	return Canvas{Width: width / scale, Height: height / scale, painter: painter, pixel: 1 / scale, opacity: 1}
}

// Faded returns a canvas that draws at a share of this one's opacity.
func (c Canvas) Faded(opacity float32) Canvas {
	c.opacity *= geom.Clamp(opacity, 0, 1)
	return c
}

func (c Canvas) fade(tone color.NRGBA) color.NRGBA {
	tone.A = uint8(float32(tone.A) * c.opacity)
	return tone
}

// Measure returns the width of a text.
func (c Canvas) Measure(text string, size float32) float32 { return c.painter.Measure(text, size) }

// Fit returns a size of text, made smaller if what is written in it would be too wide for the picture.
func (c Canvas) Fit(size, width float32) float32 {
	return max(geom.Floor(size*min(1, (c.Width-40)/max(width, 1))), 1)
}

// Text draws from a top left corner.
func (c Canvas) Text(x, y, size float32, tone color.NRGBA, text string) {
	c.painter.Text(Point{x, y}, size, c.fade(tone), text)
}

// OutlinedText draws with a dark edge, which keeps it readable against both sky and stone.
func (c Canvas) OutlinedText(x, y, size float32, tone color.NRGBA, text string) {
	edge := max(size/18, c.pixel)
	for _, shift := range [...]Point{{-1, 0}, {1, 0}, {0, -1}, {-0.7, 1.2}, {0.7, 1.2}, {0, 1.8}} {
		c.Faded(0.6).Text(x+edge*shift.X, y+edge*shift.Y, size, Ink, text)
	}
	c.Text(x, y, size, tone, text)
}

// CenteredText draws an outlined line in the middle of the picture.
func (c Canvas) CenteredText(y, size float32, tone color.NRGBA, text string) {
	size = c.Fit(size, c.Measure(text, size))
	c.OutlinedText((c.Width-c.Measure(text, size))/2, y, size, tone, text)
}

// Box fills a rectangle with round corners.
func (c Canvas) Box(x, y, width, height, rounding float32, tone color.NRGBA) {
	c.painter.Box(Point{x, y}, Point{x + width, y + height}, rounding, c.fade(tone))
}

// Disc fills a circle.
func (c Canvas) Disc(x, y, radius float32, tone color.NRGBA) {
	c.painter.Disc(Point{x, y}, radius, c.fade(tone))
}

// Triangle fills one whose corners go clockwise.
func (c Canvas) Triangle(first, second, third Point, tone color.NRGBA) {
	c.painter.Triangle(first, second, third, c.fade(tone))
}

// Line draws a straight line.
func (c Canvas) Line(x0, y0, x1, y1, thickness float32, tone color.NRGBA) {
	c.painter.Line(Point{x0, y0}, Point{x1, y1}, thickness, c.fade(tone))
}

// Arc draws part of a ring with a dark edge, between two angles in radians, clockwise from the right.
func (c Canvas) Arc(x, y, radius, from, to, thickness float32, tone color.NRGBA) {
	c.painter.Arc(Point{x, y}, radius, from, to, thickness+2, c.Faded(0.6).fade(Ink))
	c.painter.Arc(Point{x, y}, radius, from, to, thickness, c.fade(tone))
}
