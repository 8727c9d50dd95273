package main

import (
	"math"
	"strings"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var chalk = &Material{Name: "chalk", Roughness: 1, Glow: Vec{0.5, 0.45, 0.34}}

// signpost is read from +Z. A bar in the text starts a new line. Its name is the text's letters and digits.
func signpost(text string) Node {
	const letter, middle = 0.055, 1.55 // the size of a cell of a glyph, and the height of the board
	lines := strings.Split(text, "|")
	var writing Shape
	width, height := 0.9, 0.15+float64(len(lines))*6*letter
	for i, line := range lines {
		row, cells := lettering(line)
		width = max(width, (cells+4)*letter)
		writing = Join(writing, row.At(-cells/2, 3*float64(len(lines)-1-2*i)-2, 0))
	}
	name := strings.NewReplacer("|", "_", " m", "", " ", "_", ".", "", "°", "").Replace(text)
	return decoration("sign_"+name, Join(
		Block(0.1, middle, 0.1, 0.012).Paint(wood, oldTimbers[0]).At(0, middle/2, -0.08),
		Block(width+0.1, height+0.1, 0.06, 0.015).Paint(wood, timbers[0]).At(0, middle, 0),
		Box(width, height, 0.07).Shape().Paint(matte, RGB(0x2b2630)).At(0, middle, 0),
		writing.Scale(letter, letter, 1).Paint(chalk, bone).At(0, middle, 0.04),
	))
}

// glyphs are strokes through the points of a grid, 0 to 2 across and 0 to 4 up, each written as two digits.
var glyphs = map[rune]string{
	'a': "0003142320 0222", 'b': "00041423122110 0212 0010", 'c': "241403011020",
	'd': "00041423211000", 'e': "24040020 0212",
	'f': "240400 0212", 'g': "2414030110202212", 'h': "0004 2024 0222",
	'i': "0424 0020 1014", 'j': "24211001", 'l': "040020",
	'm': "0004122420", 'n': "00042024", 'o': "011021231403 0301", 'p': "000414231202", 'r': "000414231202 1220",
	's': "24140312211000", 't': "0424 1014", 'u': "04002024", 'v': "041024", 'w': "0400122024", 'y': "041224 1210",
	'0': "0004242000", '1': "031410 0020", '2': "031423010020", '4': "040222 2420",
	'5': "24040212211000", '7': "042410",
	'8': "0004242000 0222", '9': "220204242000", '.': "1010", '°': "0304141303",
}

// lettering returns a line of text that faces +Z, in cells, and how wide it is.
func lettering(text string) (shape Shape, width float64) {
	const advance, thickness = 3.3, 0.55
	for _, letter := range text {
		for stroke := range strings.FieldsSeq(glyphs[letter]) {
			for i := 0; i+3 < len(stroke); i += 2 {
				from := Vec{float64(stroke[i] - '0'), float64(stroke[i+1] - '0')}
				to := Vec{float64(stroke[i+2] - '0'), float64(stroke[i+3] - '0')}
				way, at := to.Sub(from), Mix(from, to, 0.5)
				bar := Box(math.Sqrt(way.Dot(way))+thickness*0.8, thickness, 0.002).Shape().Only(func(normal Vec) bool {
					return normal[2] > 0.5
				})
				shape = Join(shape, bar.Turn(0, 0, Atan(way[1], way[0])).At(width+at[0], at[1], 0))
			}
		}
		width += advance
	}
	return shape, width - advance + 2
}
