package main

import (
	"fmt"
	"math"
	"strings"

	. "tumbledown/assets/internal/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var chalk = &Material{Name: "chalk", Roughness: 1, Glow: Vec{0.5, 0.45, 0.34}}

// trials returns the avatar that moves by a KCC, and the zones and signs of the course where it is tried.
func trials() []Node {
	all := []Node{
		{Name: "kcc_player", Base: "player", Components: `{"kcc":{}}`},
		zone("ice", 0.1, puddle(glossy, RGB(0xbfe6f5))),
		zone("mud", 0.1, Join(puddle(skin, RGB(0x4a2f1c)), scatter(3, 14, Ball(0.22, 0.07, 0.22).Paint(skin, RGB(0x5c3b22)), 0))),
		zone("water", 1, Join(puddle(glossy, RGB(0x1f5f8f)), Box(6, 0.01, 6).Shape().Paint(glossy, RGB(0x2f86b8)).At(0, 1, 0))),
		zone("low_gravity", 8, Join(puddle(matte, RGB(0x4b3a78)), scatter(7, 40, Block(0.09, 0.09, 0.09, 0.02).Turn(35, 20, 45).Paint(magic, white), 7))),
		zone("speed_boost", 2, Join(puddle(matte, RGB(0x2f6b3c)), chevrons(gilt, gold))),
		zone("slowdown", 2, Join(puddle(matte, RGB(0x6e2430)), chevrons(matte, bone).Turn(0, 180, 0))),
	}
	for _, text := range []string{
		"steps|0.2 m", "steps|0.4 m", "steps|0.5 m", "steps|too high", "slope|25°", "slope|49°", "slope|52°", "slope|70°",
		"ceiling|1.85 m", "ceiling|too low", "ceiling|sloping", "corner|15°", "corner|45°", "gap|0.75 m", "gap|too narrow",
		"ice", "mud", "water", "low|gravity", "lift", "ferry", "turntable", "jump pad", "boost|when rested", "slow|until rested",
	} {
		all = append(all, signpost(text))
	}
	return all
}

// zone is a trigger, 6 m square, that names a processor.
func zone(processor string, height float64, shape Shape) Node {
	return Node{Name: processor + "_zone", Shape: shape, Components: fmt.Sprintf(
		`{"collider":{"shape":"box","size":[6,%g,6],"offset":[0,%g,0],"trigger":true,"processor":%q}}`, height, height/2, processor)}
}

func puddle(m *Material, color Vec) Shape {
	kerb := Block(6.2, 0.06, 0.2, 0.015).Paint(stone, trimStones[0]).At(0, 0.005, 3).Around(4)
	return Join(Box(6, 0.04, 6).Shape().Paint(m, color), kerb)
}

func scatter(seed uint64, count int, thing Shape, height float64) Shape {
	d := newDice(seed)
	return Repeat(count, func(float64) Shape { return thing.At(d.jitter(2.7), d.between(0, height), d.jitter(2.7)) })
}

func chevrons(m *Material, color Vec) Shape {
	arm := Box(0.3, 0.06, 2).Shape().Paint(m, color).Turn(0, 55, 0).At(0.75, 0, 0)
	return Repeat(3, func(i float64) Shape { return arm.Pair().At(0, 0, 1.5*(i-1)) })
}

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
	'a': "0003142320 0222", 'b': "00041423122110 0212 0010", 'c': "241403011020", 'd': "00041423211000", 'e': "24040020 0212",
	'f': "240400 0212", 'g': "2414030110202212", 'h': "0004 2024 0222", 'i': "0424 0020 1014", 'j': "24211001", 'l': "040020",
	'm': "0004122420", 'n': "00042024", 'o': "011021231403 0301", 'p': "000414231202", 'r': "000414231202 1220",
	's': "24140312211000", 't': "0424 1014", 'u': "04002024", 'v': "041024", 'w': "0400122024", 'y': "041224 1210",
	'0': "0004242000", '1': "031410 0020", '2': "031423010020", '4': "040222 2420", '5': "24040212211000", '7': "042410",
	'8': "0004242000 0222", '9': "220204242000", '.': "1010", '°': "0304141303",
}

// lettering returns a line of text that faces +Z, in cells, and how wide it is.
func lettering(text string) (shape Shape, width float64) {
	const advance, thickness = 3.3, 0.55
	for _, letter := range text {
		for stroke := range strings.FieldsSeq(glyphs[letter]) {
			for i := 0; i+3 < len(stroke); i += 2 {
				from, to := Vec{float64(stroke[i] - '0'), float64(stroke[i+1] - '0')}, Vec{float64(stroke[i+2] - '0'), float64(stroke[i+3] - '0')}
				way, at := to.Sub(from), Mix(from, to, 0.5)
				bar := Box(math.Sqrt(way.Dot(way))+thickness*0.8, thickness, 0.002).Shape().Only(func(normal Vec) bool { return normal[2] > 0.5 })
				shape = Join(shape, bar.Turn(0, 0, Atan(way[1], way[0])).At(width+at[0], at[1], 0))
			}
		}
		width += advance
	}
	return shape, width - advance + 2
}
