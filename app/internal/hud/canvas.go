//go:build cgo

package hud

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/sim/geom"
)

var (
	parchment = color.NRGBA{255, 246, 226, 255}
	gold      = color.NRGBA{255, 202, 84, 255}
	green     = color.NRGBA{150, 226, 120, 255}
	red       = color.NRGBA{240, 96, 80, 255}
	ink       = color.NRGBA{30, 22, 36, 255}
)

// canvas draws in units of which the window is 720 high, so the HUD keeps its proportions at any size.
type canvas struct {
	list          *imgui.DrawList
	font          *imgui.Font
	scale         float32
	width, height float32
	opacity       float32
}

func newCanvas(font *imgui.Font) canvas {
	size := imgui.CurrentIO().DisplaySize()
	scale := max(min(size.Y/720, size.X/1100), 0.01)
	return canvas{imgui.BackgroundDrawList(), font, scale, size.X / scale, size.Y / scale, 1}
}

func (c canvas) faded(opacity float32) canvas {
	c.opacity *= min(max(opacity, 0), 1)
	return c
}

func (c canvas) point(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x * c.scale, Y: y * c.scale} }

func (c canvas) pack(tone color.NRGBA) uint32 {
	return uint32(tone.R) | uint32(tone.G)<<8 | uint32(tone.B)<<16 | uint32(float32(tone.A)*c.opacity)<<24
}

func (c canvas) measure(text string, size float32) float32 {
	imgui.PushFont(c.font, size*c.scale)
	defer imgui.PopFont()
	// PushFont's size is before the screen's own scale, and a draw list's is not.
	return imgui.CalcTextSize(text).X * size / imgui.FontSize()
}

func (c canvas) plain(x, y, size float32, tone color.NRGBA, text string) {
	c.list.AddTextFontPtr(c.font, size*c.scale, c.point(x, y), c.pack(tone), text)
}

// text draws with a dark edge, which keeps it readable against both sky and stone.
func (c canvas) text(x, y, size float32, tone color.NRGBA, text string) {
	edge := max(size/18, 1/c.scale)
	for _, shift := range [...][2]float32{{-1, 0}, {1, 0}, {0, -1}, {-0.7, 1.2}, {0.7, 1.2}, {0, 1.8}} {
		c.faded(0.6).plain(x+edge*shift[0], y+edge*shift[1], size, ink, text)
	}
	c.plain(x, y, size, tone, text)
}

// centred draws a line in the middle of the window, smaller if it would not fit.
func (c canvas) centred(y, size float32, tone color.NRGBA, text string) {
	size *= min(1, (c.width-40)/max(c.measure(text, size), 1))
	c.text((c.width-c.measure(text, size))/2, y, size, tone, text)
}

func (c canvas) box(x, y, width, height, rounding float32, tone color.NRGBA) {
	c.list.AddRectFilledV(c.point(x, y), c.point(x+width, y+height), c.pack(tone), rounding*c.scale, 0)
}

// bar draws a centred meter that is filled from 0 to 1.
func (c canvas) bar(y, width, height, filled float32, tone color.NRGBA) {
	const rim = 3
	x := (c.width - width) / 2
	c.faded(0.7).box(x-rim, y-rim, width+2*rim, height+2*rim, height/2+rim, ink)
	c.box(x, y, geom.Lerp(height, width, geom.Clamp(filled, 0, 1)), height, height/2, tone)
}

// hint is a key and what it does.
type hint struct{ key, does string }

// hints draws a centred row of key caps, each with its words.
func (c canvas) hints(y, size float32, hints ...hint) {
	pad := size * 0.4
	widthOf := func(h hint) float32 { return c.measure(h.key, size*0.85) + c.measure(h.does, size) + 7*pad }
	x := (c.width + 4*pad) / 2
	for _, h := range hints {
		x -= widthOf(h) / 2
	}
	for _, h := range hints {
		keyWidth := c.measure(h.key, size*0.85) + 2*pad
		c.faded(0.7).box(x, y-pad/2+2, keyWidth, size+pad, pad*0.8, ink)
		c.box(x, y-pad/2, keyWidth, size+pad, pad*0.8, parchment)
		c.plain(x+pad, y+size*0.08, size*0.85, ink, h.key)
		c.text(x+keyWidth+pad, y, size, parchment, h.does)
		x += widthOf(h)
	}
}
