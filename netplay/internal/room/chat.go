package room

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"tumbledown/netplay/internal/wire"
)

// keptLines is how many of the last lines a guest can still be sent after an outage.
const keptLines = 64

// chatter is a seat's part in the chat.
type chatter struct {
	limit  *rate.Limiter
	taken  uint32 // the number of its player's last line
	serial uint32 // of the room's last line before they came
}

// newChatter has room for twice a burst, since an outage bunches one with the next.
func (r *Room) newChatter() chatter {
	return chatter{limit: rate.NewLimiter(wire.ChatRate, 2*wire.ChatBurst), serial: r.serial}
}

// Chat passes on a line of the host's, which must be clean and within the limit.
func (r *Room) Chat(text string, now time.Time) error {
	r.now = now
	r.relay(r.host, text)
	return nil
}

func (p *Peer) takeChat(m *wire.Chat) bool {
	chat := &p.seat.chat
	p.send(&wire.Chatted{Number: m.Number})
	if m.Number <= chat.taken { // It came by an earlier connection too.
		return true
	}
	chat.taken = m.Number
	return p.room.relay(p.seat, m.Text)
}

// relay sends a line to everyone, its speaker too, so that all read the same order. It reports whether it may be said.
func (r *Room) relay(speaker *seat, text string) bool {
	if !speaker.chat.limit.AllowN(r.now, 1) {
		return false
	}
	r.serial++
	line := wire.Said{Serial: r.serial, Player: speaker.Player, ID: speaker.ID, Name: speaker.Name, Text: text}
	r.lines = append(slices.Delete(r.lines, 0, max(len(r.lines)+1-keptLines, 0)), line)
	r.hooks.Tell(&line)
	for p := range r.admitted {
		p.send(&line)
	}
	return true
}

// resendChat sends a guest who is back what they may have missed. They know what they have had by its serial.
func (p *Peer) resendChat() {
	for _, line := range p.room.lines {
		if p.seat != nil && line.Serial > p.seat.chat.serial {
			p.send(&line)
		}
	}
}
