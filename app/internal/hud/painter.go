//go:build cgo

package hud

import (
	"cmp"
	"image"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/present/canvas"
	"tumbledown/internal/ui"
)

// painter is a [canvas.Painter] on one of ImGui's draw lists.
type painter struct {
	list   *imgui.DrawList
	corner imgui.Vec2
	scale  float32 // pixels to a unit

	font    *imgui.Font
	widths  map[phrase]float32 // of what was lately written, which cost a dozen calls into ImGui to find
	sources int                // that ImGui had by then. Another gives letters their true widths.
}

type phrase struct {
	text        string
	size, scale float32
}

// begin returns a canvas over an area of the window. An empty area is all of it.
func (p *painter) begin(list *imgui.DrawList, textScale float32, area image.Rectangle) canvas.Canvas {
	size := imgui.CurrentIO().DisplaySize()
	if !area.Empty() {
		size = imgui.Vec2{X: float32(area.Dx()), Y: float32(area.Dy())}
	}
	if sources := imgui.CurrentIO().Fonts().Sources().Size; sources != p.sources {
		p.sources = sources
		clear(p.widths)
	}
	p.list = list
	p.corner = imgui.Vec2{X: float32(area.Min.X), Y: float32(area.Min.Y)}
	p.scale = max(cmp.Or(textScale, 1)*min(size.Y/720, size.X/1100), 0.01)
	return canvas.New(p, size.X, size.Y, p.scale)
}

func (p *painter) pixel(at canvas.Point) imgui.Vec2 { return p.corner.Add(imgui.Vec2(at).Mul(p.scale)) }

func pack(tone color.NRGBA) uint32 {
	return uint32(tone.R) | uint32(tone.G)<<8 | uint32(tone.B)<<16 | uint32(tone.A)<<24
}

func (p *painter) Measure(text string, size float32) float32 {
	const most = 500
	key := phrase{text, size, p.scale}
	width, found := p.widths[key]
	if !found {
		if len(p.widths) == most {
			clear(p.widths)
		}
		width = ui.Measure(p.font, size*p.scale, text) / p.scale
		p.widths[key] = width
	}
	return width
}

func (p *painter) Text(at canvas.Point, size float32, tone color.NRGBA, text string) {
	ui.Letter(p.list, p.font, size*p.scale, p.pixel(at), pack(tone), text)
}

func (p *painter) Box(from, to canvas.Point, rounding float32, tone color.NRGBA) {
	p.list.AddRectFilledV(p.pixel(from), p.pixel(to), pack(tone), rounding*p.scale, 0)
}

func (p *painter) Gradient(from, to canvas.Point, fromTone, toTone color.NRGBA) {
	p.list.AddRectFilledMultiColor(p.pixel(from), p.pixel(to), pack(fromTone), pack(toTone), pack(toTone),
		pack(fromTone))
}

func (p *painter) Disc(center canvas.Point, radius float32, tone color.NRGBA) {
	p.list.AddCircleFilled(p.pixel(center), radius*p.scale, pack(tone))
}

func (p *painter) Line(from, to canvas.Point, thickness float32, tone color.NRGBA) {
	p.list.AddLineV(p.pixel(from), p.pixel(to), pack(tone), thickness*p.scale)
}

func (p *painter) Arc(center canvas.Point, radius, from, to, thickness float32, tone color.NRGBA) {
	p.list.PathArcTo(p.pixel(center), radius*p.scale, from, to)
	p.list.PathStrokeV(pack(tone), 0, thickness*p.scale)
}

func (p *painter) Triangle(a, b, c canvas.Point, tone color.NRGBA) {
	p.list.AddTriangleFilled(p.pixel(a), p.pixel(b), p.pixel(c), pack(tone))
}
