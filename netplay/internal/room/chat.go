package room

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"tumbledown/netplay/internal/wire"
)

// keptLines is how many of the last lines a guest can still be sent after an outage.
const keptLines = 64

// speaker is a player or a spectator, as one who talks.
type speaker struct {
	wire.Seat
	chat  chatter
	voice *rate.Limiter
}

// chatter is a speaker's part in the chat.
type chatter struct {
	limit  *rate.Limiter
	taken  uint32 // the number of their last line
	serial uint32 // of the room's last line before they came
}

// newSpeaker has room for twice a burst of chat, since an outage bunches one with the next.
func (r *Room) newSpeaker(who wire.Seat) speaker {
	chat := chatter{limit: rate.NewLimiter(wire.ChatRate, 2*wire.ChatBurst), serial: r.serial}
	return speaker{Seat: who, chat: chat, voice: rate.NewLimiter(100, 25)}
}

// speaker returns who is at the other end of a peer that has been let in.
func (p *Peer) speaker() *speaker {
	if p.seat != nil {
		return &p.seat.speaker
	}
	return p.spectator
}

func (p *Peer) mayTalk() bool { return p.seat != nil || p.room.heard }

// Chat passes on a line of the host's, which must be clean and within the limit.
func (r *Room) Chat(text string, now time.Time) error {
	r.now = now
	r.relay(&r.host.speaker, text)
	return nil
}

func (p *Peer) takeChat(m *wire.Chat) bool {
	chat := &p.speaker().chat
	p.send(&wire.Chatted{Number: m.Number})
	if m.Number <= chat.taken { // It came by an earlier connection too.
		return true
	}
	chat.taken = m.Number
	return p.mayTalk() && p.room.relay(p.speaker(), m.Text)
}

// relay sends a line to everyone, its speaker too, so that all read the same order. It reports whether it may be said.
func (r *Room) relay(speaker *speaker, text string) bool {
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
		if line.Serial > p.speaker().chat.serial {
			p.send(&line)
		}
	}
}
