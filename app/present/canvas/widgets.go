package canvas

import (
	"image/color"

	"tumbledown/sim/geom"
)

// Key is the cap of a key or button, which may be empty, and what a press of it does.
type Key struct{ Cap, Text string }

// capWidth includes the gap after the cap.
func (c Canvas) capWidth(key Key, size float32) float32 {
	if key.Cap == "" {
		return 0
	}
	return c.Measure(key.Cap, geom.Floor(size*0.85)) + 1.3*size
}

// KeyWidth returns the width of what [Canvas.DrawKey] draws.
func (c Canvas) KeyWidth(key Key, size float32) float32 {
	return c.capWidth(key, size) + c.Measure(key.Text, size)
}

// DrawKey draws a key's cap and its words.
func (c Canvas) DrawKey(x, y, size float32, key Key) {
	pad, width := size*0.4, c.capWidth(key, size)
	if width > 0 {
		c.Box(x, y-pad/2+2.5, width-size/2, size+pad, pad*0.8, Tan)
		c.Box(x, y-pad/2, width-size/2, size+pad, pad*0.8, Parchment)
		c.Text(x+pad, y+size*0.08, geom.Floor(size*0.85), Ink, key.Cap)
	}
	c.OutlinedText(x+width, y, size, Parchment, key.Text)
}

// DrawKeys draws a centred row of keys.
func (c Canvas) DrawKeys(y, size float32, keys ...Key) {
	gap := 1.6 * size
	x := (c.Width + gap) / 2
	for _, key := range keys {
		x -= (c.KeyWidth(key, size) + gap) / 2
	}
	for _, key := range keys {
		c.DrawKey(x, y, size, key)
		x += c.KeyWidth(key, size) + gap
	}
}

// Bar draws a centred meter that is filled from 0 to 1.
func (c Canvas) Bar(y, width, height, filled float32, tone color.NRGBA) {
	const rim = 3
	x := (c.Width - width) / 2
	c.Faded(0.7).Box(x-rim, y-rim, width+2*rim, height+2*rim, height/2+rim, Ink)
	c.Box(x, y, geom.Lerp(height, width, geom.Clamp(filled, 0, 1)), height, height/2, tone)
}

// Exclamation draws the mark about a middle, and reaches a radius up and down.
func (c Canvas) Exclamation(x, y, radius float32, tone color.NRGBA) {
	c.Box(x-0.22*radius, y-radius, 0.44*radius, 1.25*radius, 0.2*radius, tone)
	c.Disc(x, y+0.75*radius, 0.27*radius, tone)
}

// Microphone draws the sign about a middle, and reaches a radius up and down.
func (c Canvas) Microphone(x, y, radius float32, tone color.NRGBA, struck bool) {
	thickness := 0.16 * radius
	c.Box(x-0.32*radius, y-radius, 0.64*radius, 1.25*radius, 0.32*radius, tone)
	c.painter.Arc(Point{x, y - 0.05*radius}, 0.62*radius, 0, geom.Pi, thickness, c.fade(tone))
	c.Box(x-0.08*radius, y+0.55*radius, 0.16*radius, 0.45*radius, 0, tone)
	if struck {
		c.Line(x-0.85*radius, y-0.95*radius, x+0.85*radius, y+0.85*radius, 3*thickness, Ink)
		c.Line(x-0.85*radius, y-0.95*radius, x+0.85*radius, y+0.85*radius, thickness, tone)
	}
}

// Arrowhead has its tip at a point, and points along a unit vector.
func (c Canvas) Arrowhead(tip, along Point, tone color.NRGBA) {
	triangle := func(ahead, size float32, tone color.NRGBA) {
		front := Point{tip.X + ahead*along.X, tip.Y + ahead*along.Y}
		back := Point{front.X - size*along.X, front.Y - size*along.Y}
		side := Point{0.7 * size * along.Y, -0.7 * size * along.X}
		c.painter.Triangle(front, Point{back.X - side.X, back.Y - side.Y}, Point{back.X + side.X, back.Y + side.Y},
			tone)
	}
	triangle(4, 29, c.Faded(0.7).fade(Ink))
	triangle(0, 22, c.fade(tone))
}

// Banner draws a message on a band that unrolls with its age in seconds. Any headline bounces in over it.
func (c Canvas) Banner(y, age float32, headline, message string) {
	const size, height = 34, 60
	reach := min(c.Measure(message, size)/2+190, c.Width/2) * (1 - geom.Exp(-14*age))
	band := func(top, height float32, tone color.NRGBA) {
		none := color.NRGBA{tone.R, tone.G, tone.B, 0}
		for _, side := range [...]float32{-1, 1} {
			inner, outer := c.Width/2+side*reach*0.55, c.Width/2+side*reach
			c.painter.Gradient(Point{c.Width / 2, top}, Point{inner, top + height}, tone, tone)
			c.painter.Gradient(Point{inner, top}, Point{outer, top + height}, tone, none)
		}
	}
	band(y, height, c.Faded(0.7).fade(Ink))
	band(y, 2, c.fade(Gold))
	band(y+height-2, 2, c.fade(Gold))
	c.CenteredText(y+(height-size)/2-1, size, Parchment, message)
	if headline != "" {
		_, bounce := geom.SinCos(13 * age)
		c.CenteredText(y-92-70*geom.Abs(bounce)*geom.Exp(-4*age), 84, Gold, headline)
	}
}
