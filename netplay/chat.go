package netplay

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"tumbledown/netplay/internal/wire"
)

// MaxChat is the most letters in a line of chat.
const MaxChat = wire.MaxChat

// Line is what a player has typed. The room says who that was, and the rest is as in a [Player].
type Line struct {
	Player   int
	ID, Name string
	Text     string // one line, with nothing in it that cannot be seen
}

// Chat sends a line to everyone in the game, this player too, or says why it cannot. A blank one is passed over.
// It has no part in the simulation.
func (s *Session) Chat(text string) (err error) {
	text = wire.CleanLine(text)
	letters := utf8.RuneCountInString(text)
	if letters > MaxChat {
		return fmt.Errorf("that is %d letters, and a line holds %d", letters, MaxChat)
	}
	s.do(func(now time.Time) {
		switch {
		case text == "":
		case s.closed || s.fault != nil:
			err = errors.New("the game has ended")
		case !s.chatLimit.AllowN(now, 1):
			err = errors.New("not so fast: try again in a second")
		default:
			err = s.machine().Chat(text, now)
		}
	})
	return err
}

// TakeChat returns the lines that have come since the last call, in the order in which everyone gets them.
func (s *Session) TakeChat() (lines []Line) {
	s.do(func(time.Time) {
		lines = s.unread
		s.unread = nil
	})
	return lines
}

// read keeps a line, and forgets the oldest if nobody takes them.
func (s *Session) read(said *wire.Said) {
	const most = 256
	s.unread = slices.Delete(s.unread, 0, max(len(s.unread)+1-most, 0))
	s.unread = append(s.unread, Line{said.Player, said.ID.String(), said.Name, said.Text})
}
