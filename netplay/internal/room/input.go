package room

import (
	"time"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// inputs is where a connection's inputs have got to.
type inputs struct {
	epoch  wire.Epoch
	tick   world.Tick
	last   action.State
	timing wire.Timing // the worst since the last was sent; its tick is 0 if there was none
}

func (p *Peer) takeInput(m *wire.Input) bool {
	const freshFor = 30 // ticks; a press that is later than this would surprise its player
	r, s, in := p.room, p.seat, &p.inputs
	before := in.last
	if in.tick == 0 { // A button that has been kept down since the last host is no new press.
		before = r.inputs[s.Player]
	}
	in.tick += m.Later
	in.last = m.Delta.Apply(in.last)
	if in.epoch != r.epoch {
		return true
	}
	ahead := in.tick - r.frame.Tick
	if !p.following() || m.Later == 0 || in.tick <= 0 || ahead >= inputWindow ||
		r.frame.Library().Game().Actions().Limit(in.last) != in.last {
		return false
	}
	slack := r.due.Sub(r.now) + time.Duration(ahead-1)*wire.TickLength
	if in.timing.Tick == 0 || slack < in.timing.Slack {
		in.timing = wire.Timing{Tick: in.tick, Slack: slack}
	}
	if ahead > 0 {
		s.queue[in.tick%inputWindow] = queued{in.tick, in.last}
		return true
	}
	// Its tick has gone. It is still the best guess for the next, and a press in it must not be lost.
	r.counters.LateInputs++
	if ahead > -freshFor {
		s.latch.Hold(in.last, in.last.Buttons&^before.Buttons)
		s.lastInput = r.frame.Tick
	}
	return true
}

func (p *Peer) takeEdit(m *wire.Edit) bool {
	const bytesPerToken = 256 // Every guest is sent each edit, so a long one costs more.
	r, s := p.room, p.seat
	if m.Number <= s.edited {
		return false
	}
	s.edited = m.Number
	if !r.guestsEdit || !s.edits.AllowN(r.now, 1+(len(m.Path)+len(m.Value))/bytesPerToken) {
		return false
	}
	r.Edit(m.Path, m.Value)
	return true
}

// confirm sends the messages of a tick, and what the client must know of its own inputs and edits.
func (p *Peer) confirm(messages [][]byte) {
	for _, message := range messages {
		p.link.Send(message)
	}
	if p.seat != nil && p.edited != p.seat.edited {
		p.edited = p.seat.edited
		p.send(&wire.Edited{Number: p.edited})
	}
	if timing := &p.inputs.timing; p.room.frame.Tick%timingEvery == 0 && timing.Tick != 0 {
		p.send(timing)
		*timing = wire.Timing{}
	}
}
