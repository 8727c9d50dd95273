//go:build cgo

package hud

import (
	"image/color"

	"tumbledown/sim/geom"
)

// hint is a key, if there is one, and what it does.
type hint struct{ key, does string }

// capWidth includes the gap after a key's cap.
func (c canvas) capWidth(key string, size float32) float32 {
	if key == "" {
		return 0
	}
	return c.measure(key, geom.Floor(size*0.85)) + 1.3*size
}

func (c canvas) hintWidth(h hint, size float32) float32 {
	return c.capWidth(h.key, size) + c.measure(h.does, size)
}

// hint draws a key's cap and its words.
func (c canvas) hint(x, y, size float32, h hint) {
	pad, width := size*0.4, c.capWidth(h.key, size)
	if width > 0 {
		c.box(x, y-pad/2+2.5, width-size/2, size+pad, pad*0.8, tan)
		c.box(x, y-pad/2, width-size/2, size+pad, pad*0.8, parchment)
		c.plain(x+pad, y+size*0.08, geom.Floor(size*0.85), ink, h.key)
	}
	c.text(x+width, y, size, parchment, h.does)
}

// hints draws a centred row.
func (c canvas) hints(y, size float32, hints ...hint) {
	gap := 1.6 * size
	x := (c.width + gap) / 2
	for _, h := range hints {
		x -= (c.hintWidth(h, size) + gap) / 2
	}
	for _, h := range hints {
		c.hint(x, y, size, h)
		x += c.hintWidth(h, size) + gap
	}
}

// exclamation draws the mark about a middle, and reaches a radius up and down.
func (c canvas) exclamation(x, y, radius float32, tone color.NRGBA) {
	c.box(x-0.22*radius, y-radius, 0.44*radius, 1.25*radius, 0.2*radius, tone)
	c.disc(x, y+0.75*radius, 0.27*radius, tone)
}

// arrowhead has its tip at a point, and points along a unit vector.
func (c canvas) arrowhead(x, y, right, down float32, tone color.NRGBA) {
	triangle := func(ahead, size float32, tone uint32) {
		x, y := x+ahead*right, y+ahead*down
		backX := x - size*right
		backY := y - size*down
		sideX := 0.7 * size * down
		sideY := -0.7 * size * right
		c.list.AddTriangleFilled(c.pixel(x, y), c.pixel(backX-sideX, backY-sideY),
			c.pixel(backX+sideX, backY+sideY), tone)
	}
	triangle(4, 29, c.faded(0.7).pack(ink))
	triangle(0, 22, c.pack(tone))
}

// banner draws a message on a band that unrolls, with a headline that bounces in over it.
func (c canvas) banner(y, age float32, headline, message string) {
	const size, height = 34, 60
	reach := min(c.measure(message, size)/2+190, c.width/2) * (1 - geom.Exp(-14*age))
	band := func(top, height float32, tone uint32) {
		none := tone & 0xffffff
		for _, side := range [...]float32{-1, 1} {
			inner, outer := c.width/2+side*reach*0.55, c.width/2+side*reach
			c.list.AddRectFilledMultiColor(c.pixel(c.width/2, top), c.pixel(inner, top+height), tone, tone, tone, tone)
			c.list.AddRectFilledMultiColor(c.pixel(inner, top), c.pixel(outer, top+height), tone, none, none, tone)
		}
	}
	band(y, height, c.faded(0.7).pack(ink))
	band(y, 2, c.pack(gold))
	band(y+height-2, 2, c.pack(gold))
	c.centred(y+(height-size)/2-1, size, parchment, message)
	if headline != "" {
		_, bounce := geom.SinCos(13 * age)
		c.centred(y-92-70*geom.Abs(bounce)*geom.Exp(-4*age), 84, gold, headline)
	}
}
