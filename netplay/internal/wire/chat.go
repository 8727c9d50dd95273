package wire

import (
	"math"
	"unicode/utf8"
)

// A player's own game sends ChatBurst lines at once, and then ChatRate a second. It has at most ChatBurst on their way.
const (
	ChatBurst = 5
	ChatRate  = 1
)

// Chat is a line that a guest has typed. It names no speaker, so none can be for another.
type Chat struct {
	Number uint32 // counts the guest's lines from 1, so that one which is sent again after an outage is known
	Text   string
}

func (m *Chat) code(c *coder) {
	count(c, &m.Number, math.MaxUint32)
	c.line(&m.Text)
}

// Chatted tells a guest that the room has had their lines up to a number.
type Chatted struct{ Number uint32 }

func (m *Chatted) code(c *coder) { count(c, &m.Number, math.MaxUint32) }

// Said is a line as the room passes it on. It carries all of the speaker, who may have left by the time that it comes.
type Said struct {
	Serial uint32 // counts the room's lines from 1
	Player int    // or a spectator's number
	ID     ID
	Name   string
	Text   string
}

func (m *Said) code(c *coder) {
	count(c, &m.Serial, math.MaxUint32)
	count(c, &m.Player, MaxSpeakers-1)
	c.fixed(m.ID[:])
	c.name(&m.Name)
	c.line(&m.Text)
}

func (c *coder) line(text *string) {
	c.text(text, utf8.UTFMax*MaxChat)
	if c.reading() {
		*text = CleanLine(*text)
		c.require(*text != "" && utf8.RuneCountInString(*text) <= MaxChat)
	}
}
