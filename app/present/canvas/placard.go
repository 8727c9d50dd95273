package canvas

import (
	"image/color"
	"strings"
)

var timber = color.NRGBA{104, 66, 38, 255}

// Placard draws a text on a centred board, whose foot is at some height. A long text gets smaller letters.
func (c Canvas) Placard(foot float32, text string) {
	const margin, rim, leading = 22, 5, 1.3
	size := float32(23)
	lines, width := c.Wrap(text, size, min(560, c.Width-90))
	for size > 12 && float32(len(lines))*leading*size > c.Height*0.3 {
		size -= 4
		lines, width = c.Wrap(text, size, min(900, c.Width-90))
	}
	lines = lines[:min(len(lines), max(int((foot-3*margin)/(leading*size)), 1))]
	width += 2.6 * margin
	height := (float32(len(lines)-1)*leading+1)*size + 2*margin
	x, y := (c.Width-width)/2, foot-height
	c.Faded(0.35).Box(x-rim, y-rim+5, width+2*rim, height+2*rim, 12, Ink)
	c.Box(x-rim, y-rim, width+2*rim, height+2*rim, 11, timber)
	c.Box(x, y, width, height, 7, Parchment)
	for _, nail := range [...]Point{{x + 11, y + 11}, {x + width - 11, y + 11}} {
		c.Disc(nail.X, nail.Y, 3, Tan)
	}
	for i, line := range lines {
		c.Text((c.Width-c.Measure(line, size))/2, y+margin+float32(i)*leading*size, size, Ink, line)
	}
}

// Wrap breaks a text of some size into lines that fit a width, and returns the width of the longest too.
func (c Canvas) Wrap(text string, size, most float32) (lines []string, width float32) {
	lines = Wrap(text, most, func(letter rune) float32 { return c.Measure(string(letter), size) })
	for _, line := range lines {
		width = max(width, c.Measure(line, size))
	}
	return lines, width
}

// Wrap breaks a text into lines that fit a width: at its own line ends, at spaces, and within a word that is too long.
func Wrap(text string, width float32, measure func(letter rune) float32) (lines []string) {
	for paragraph := range strings.Lines(text) {
		start, space := 0, 0
		var used, sinceSpace float32
		paragraph = strings.Join(strings.Fields(paragraph), " ")
		for at, letter := range paragraph {
			advance := measure(letter)
			switch {
			case letter == ' ':
				space = at
				sinceSpace = -advance
			case used+advance <= width || at == start:
			case space > start:
				lines = append(lines, paragraph[start:space])
				start = space + 1
				used = sinceSpace
			default:
				lines = append(lines, paragraph[start:at])
				start = at
				used = 0
			}
			used += advance
			sinceSpace += advance
		}
		lines = append(lines, paragraph[start:])
	}
	return lines
}
