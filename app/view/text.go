//go:build cgo

package view

import (
	"image"
	"image/draw"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/gfx"
	"tumbledown/sim/geom"
)

const panelWidth, panelHeight = 512, 288 // pixels

var chalkFont = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(gobold.TTF) // It is built in.
	return parsed
})

func (v *View) addText(text present.Text) {
	piece, made := v.meshes.Writing(text.Text, func() *image.NRGBA { return letter(text.Text) })
	if made {
		panel := geom.Affine{Linear: geom.Diagonal(geom.V(1, float32(panelHeight)/panelWidth, 1))}
		v.addPiece(piece, text.Place.Mul(panel), gfx.Instance{NoShadow: true})
	}
}

// letter draws a text in white on a clear panel, centred, and as large as fits with no word broken.
func letter(text string) *image.NRGBA {
	const largest, smallest, leading, margin = 84, 12, 1.2, 14 // pixels, but for the leading
	text = strings.Map(orSquiggle, text)
	var face font.Face
	var lines []string
	size := float64(largest)
	for ; ; size *= 0.9 {
		face, _ = opentype.NewFace(chalkFont(), &opentype.FaceOptions{Size: size, DPI: 72}) // It cannot fail.
		lines = canvas.Wrap(text, panelWidth-2*margin, func(r rune) float32 {
			advance, _ := face.GlyphAdvance(r)
			return float32(advance) / 64
		})
		whole := len(strings.Fields(strings.Join(lines, " "))) == len(strings.Fields(text)) || size < largest/2
		if size < smallest || whole && float64(len(lines))*leading*size <= panelHeight-2*margin {
			break
		}
	}
	ink := image.NewAlpha(image.Rect(0, 0, panelWidth, panelHeight))
	pen := font.Drawer{Dst: ink, Src: image.Opaque, Face: face}
	for i, line := range lines {
		baseline := panelHeight/2 + (float64(i)-float64(len(lines)-1)/2)*leading*size + 0.35*size
		pen.Dot = fixed.P((panelWidth-pen.MeasureString(line).Round())/2, int(baseline))
		pen.DrawString(line)
	}
	panel := image.NewNRGBA(ink.Rect)
	draw.Draw(panel, panel.Rect, image.White, image.Point{}, draw.Src)
	for i, opacity := range ink.Pix {
		panel.Pix[4*i+3] = opacity
	}
	return panel
}

// orSquiggle gives a squiggle for a letter that the font lacks.
func orSquiggle(r rune) rune {
	if glyph, _ := chalkFont().GlyphIndex(nil, r); glyph == 0 && !unicode.IsSpace(r) {
		return '~'
	}
	return r
}
