//go:build cgo

package hud

import (
	"image"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
	"tumbledown/sim/geom"
)

var (
	parchment = color.NRGBA{255, 246, 226, 255}
	tan       = color.NRGBA{150, 122, 96, 255}
	gold      = color.NRGBA{255, 202, 84, 255}
	green     = color.NRGBA{150, 226, 120, 255}
	red       = color.NRGBA{240, 96, 80, 255}
	ink       = color.NRGBA{30, 22, 36, 255}
)

// canvas draws in units of which the window is 720 high, or fewer for larger text.
// So it keeps its proportions at any size.
type canvas struct {
	list          *imgui.DrawList
	font          *typeface
	scale         float32
	width, height float32
	opacity       float32
	corner        imgui.Vec2
}

func newCanvas(font *typeface, textScale float32, area image.Rectangle) canvas {
	size := imgui.CurrentIO().DisplaySize()
	corner := imgui.Vec2{X: float32(area.Min.X), Y: float32(area.Min.Y)}
	if !area.Empty() {
		size = imgui.Vec2{X: float32(area.Dx()), Y: float32(area.Dy())}
	}
	if sources := imgui.CurrentIO().Fonts().Sources().Size; sources != font.sources {
		font.sources = sources
		clear(font.widths)
	}
	scale := max(textScale*min(size.Y/720, size.X/1100), 0.01)
	return canvas{imgui.BackgroundDrawList(), font, scale, size.X / scale, size.Y / scale, 1, corner}
}

func (c canvas) faded(opacity float32) canvas {
	c.opacity *= min(max(opacity, 0), 1)
	return c
}

func (c canvas) pixel(x, y float32) imgui.Vec2 {
	return c.corner.Add(imgui.Vec2{X: x, Y: y}.Mul(c.scale))
}

func (c canvas) pack(tone color.NRGBA) uint32 {
	return uint32(tone.R) | uint32(tone.G)<<8 | uint32(tone.B)<<16 | uint32(float32(tone.A)*c.opacity)<<24
}

// typeface is a font, and the widths of what was lately written in it, which cost a dozen calls into ImGui to find.
type typeface struct {
	*imgui.Font
	widths  map[phrase]float32
	sources int // that ImGui had by then. Another gives letters their true widths.
}

type phrase struct {
	text        string
	size, scale float32
}

func (c canvas) measure(text string, size float32) float32 {
	const most = 500
	key := phrase{text, size, c.scale}
	width, found := c.font.widths[key]
	if !found {
		if len(c.font.widths) == most {
			clear(c.font.widths)
		}
		width = ui.Measure(c.font.Font, size*c.scale, text) / c.scale
		c.font.widths[key] = width
	}
	return width
}

func (c canvas) plain(x, y, size float32, tone color.NRGBA, text string) {
	ui.Letter(c.list, c.font.Font, size*c.scale, c.pixel(x, y), c.pack(tone), text)
}

// text draws with a dark edge, which keeps it readable against both sky and stone.
func (c canvas) text(x, y, size float32, tone color.NRGBA, text string) {
	edge := max(size/18, 1/c.scale)
	for _, shift := range [...][2]float32{{-1, 0}, {1, 0}, {0, -1}, {-0.7, 1.2}, {0.7, 1.2}, {0, 1.8}} {
		c.faded(0.6).plain(x+edge*shift[0], y+edge*shift[1], size, ink, text)
	}
	c.plain(x, y, size, tone, text)
}

// fit returns a size of text, made smaller if what is written in it would be too wide for the window.
func (c canvas) fit(size, width float32) float32 {
	return max(geom.Floor(size*min(1, (c.width-40)/max(width, 1))), 1)
}

// centred draws a line in the middle of the window.
func (c canvas) centred(y, size float32, tone color.NRGBA, text string) {
	size = c.fit(size, c.measure(text, size))
	c.text((c.width-c.measure(text, size))/2, y, size, tone, text)
}

func (c canvas) box(x, y, width, height, rounding float32, tone color.NRGBA) {
	c.list.AddRectFilledV(c.pixel(x, y), c.pixel(x+width, y+height), c.pack(tone), rounding*c.scale, 0)
}

// bar draws a centred meter that is filled from 0 to 1.
func (c canvas) bar(y, width, height, filled float32, tone color.NRGBA) {
	const rim = 3
	x := (c.width - width) / 2
	c.faded(0.7).box(x-rim, y-rim, width+2*rim, height+2*rim, height/2+rim, ink)
	c.box(x, y, geom.Lerp(height, width, geom.Clamp(filled, 0, 1)), height, height/2, tone)
}

func (c canvas) disc(x, y, radius float32, tone color.NRGBA) {
	c.list.AddCircleFilled(c.pixel(x, y), radius*c.scale, c.pack(tone))
}

func (c canvas) stroke(x0, y0, x1, y1, thickness float32, tone color.NRGBA) {
	c.list.AddLineV(c.pixel(x0, y0), c.pixel(x1, y1), c.pack(tone), thickness*c.scale)
}

// arc draws part of a ring with a dark edge, clockwise from the right.
func (c canvas) arc(x, y, radius, from, to, thickness float32, tone color.NRGBA) {
	c.list.PathArcTo(c.pixel(x, y), radius*c.scale, from, to)
	c.list.PathStrokeV(c.faded(0.6).pack(ink), 0, (thickness+2)*c.scale)
	c.list.PathArcTo(c.pixel(x, y), radius*c.scale, from, to)
	c.list.PathStrokeV(c.pack(tone), 0, thickness*c.scale)
}
