package client

import (
	"errors"
	"slices"
	"time"

	"tumbledown/netplay/internal/wire"
)

// chat is what lets each line come once and in order, over any number of connections to one room.
type chat struct {
	waiting []wire.Chat // that the room has not answered
	number  uint32      // of the client's last line
	sent    uint32      // of the last that a room may have had
	serial  uint32      // of the last that it has read
}

// Chat sends a line, which must be clean and within the limit, or says why it cannot.
func (c *Client) Chat(text string, now time.Time) error {
	c.now = now
	switch {
	case c.ended || !c.admitted:
		return errors.New("you are not in the game")
	case !c.mayTalk():
		return errors.New("the host does not let spectators be heard")
	case len(c.chat.waiting) >= wire.ChatBurst:
		return errors.New("your last lines are still on their way")
	}
	c.chat.number++
	c.chat.waiting = append(c.chat.waiting, wire.Chat{Number: c.chat.number, Text: text})
	c.sendChat()
	return nil
}

// sendChat sends the lines that this connection has not had. They wait while the host is in doubt, for the next.
func (c *Client) sendChat() {
	n := c.connection
	if !c.connected() || !n.welcomed || !n.endedAt.IsZero() || c.silence() > warnAfter/4 {
		return
	}
	for _, line := range c.chat.waiting {
		if line.Number > n.chatted {
			n.chatted = line.Number
			c.chat.sent = max(c.chat.sent, line.Number)
			c.send(&line)
		}
	}
}

// leaveChat drops the lines that the last host may have passed on, since the next cannot know which it has.
func (c *Client) leaveChat() {
	c.forgetChat(c.chat.sent)
	c.chat.serial = 0
}

func (c *Client) forgetChat(upTo uint32) {
	c.chat.waiting = slices.DeleteFunc(c.chat.waiting, func(line wire.Chat) bool { return line.Number <= upTo })
}

func (c *Client) read(line *wire.Said) {
	if line.Serial > c.chat.serial {
		c.chat.serial = line.Serial
		c.hooks.Tell(line)
	}
}
