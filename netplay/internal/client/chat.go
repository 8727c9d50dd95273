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
	serial  uint32      // of the last that it has read
}

// Chat sends a line, which must be clean and within the limit, or says why it cannot.
func (c *Client) Chat(text string, now time.Time) error {
	c.now = now
	switch {
	case c.ended || c.hostGone() || !c.admitted:
		return errors.New("you are not in the game")
	case !c.mayTalk():
		return errors.New("the host does not let spectators be heard")
	case len(c.chat.waiting) >= wire.ChatBurst:
		return errors.New("your last lines are still on their way")
	}
	c.chat.number++
	line := wire.Chat{Number: c.chat.number, Text: text}
	c.chat.waiting = append(c.chat.waiting, line)
	c.send(&line)
	return nil
}

// resendChat follows the hello of a new connection.
func (c *Client) resendChat(newHost bool) {
	if newHost { // Some may have been read, and the new host cannot know which.
		c.chat = chat{number: c.chat.number}
	}
	for _, line := range c.chat.waiting {
		c.send(&line)
	}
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
