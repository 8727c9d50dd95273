package feed

import (
	"slices"
	"unicode/utf8"

	"tumbledown/app/present"
)

const mostChat = 6 // lines

// Chat is the last lines that players have typed. They are kept apart from the game's own, so that they can neither
// pass for those nor crowd them out. The zero value is empty.
type Chat struct {
	lines []said
	shown []present.ChatLine
}

type said struct {
	present.ChatLine
	speaker string
	ends    float32 // s; zero until it is first shown
}

// Add takes a line from a speaker with an ID. Its time begins when the chat is next shown.
func (c *Chat) Add(speaker string, line present.ChatLine) {
	c.lines = append(slices.Delete(c.lines, 0, max(len(c.lines)+1-mostChat, 0)), said{ChatLine: line, speaker: speaker})
}

// Forget drops the lines of some speakers.
func (c *Chat) Forget(unwanted func(player int, speaker string) bool) {
	c.lines = slices.DeleteFunc(c.lines, func(l said) bool { return unwanted(l.Player, l.speaker) })
}

// Lines returns what to show at a time, oldest first. To recall is to show those whose time is up too.
func (c *Chat) Lines(now float32, recall bool) []present.ChatLine {
	const lettersASecond = 16
	c.shown = c.shown[:0]
	for i := range c.lines {
		line := &c.lines[i]
		if line.ends == 0 {
			line.ends = now + Seconds + float32(utf8.RuneCountInString(line.Text))/lettersASecond
		}
		line.Left = line.ends - now
		line.Recalled = recall
		if line.Left > 0 || recall {
			c.shown = append(c.shown, line.ChatLine)
		}
	}
	return c.shown
}
