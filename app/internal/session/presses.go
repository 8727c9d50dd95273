package session

import (
	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// hold is the input at one moment.
type hold struct {
	input  action.State
	tapped action.Buttons
}

// presses gives each press a tick of its own, with the look and the move of its moment.
// A slow frame brings several at once, which a session would run together.
type presses struct {
	latest  action.State
	waiting []hold
	buttons action.Buttons // that the session was last given
	ticks   world.Tick     // that the press which it has still needs, from the one below; 0 if it has none
	since   world.Tick
	stale   bool // that tick is of an old picture, and an online session has gone on by itself
}

func (p *presses) add(h hold) {
	if h.tapped != 0 || pushesAnAxis(h.input, p.latest) {
		p.waiting = append(p.waiting, h)
	}
	p.latest = h.input
}

// pushesAnAxis reports whether an axis has left its middle, or crossed it.
func pushesAnAxis(now, before action.State) bool {
	for axis := action.Right; axis <= action.LastAxis; axis++ {
		if is, was := now.Axis(axis), before.Axis(axis); is != 0 && is*was <= 0 {
			return true
		}
	}
	return false
}

// shown takes the tick of a picture that has just been taken.
func (p *presses) shown(session *netplay.Session, status *netplay.Status, tick world.Tick) {
	if p.stale {
		p.since = tick
	}
	if p.ticks > 0 {
		p.pass(session, status, tick)
	}
	p.stale = false
}

// pass gives the session the next press once it has taken the last, and when there is none, the input as it is.
func (p *presses) pass(session *netplay.Session, status *netplay.Status, tick world.Tick) {
	next := hold{input: p.latest}
	if p.ticks > 0 || len(p.waiting) > 0 {
		switch {
		case status.Paused || status.Phase != netplay.Playing: // No tick is coming to take them.
			for _, h := range p.waiting {
				next.tapped |= h.tapped
			}
			p.waiting = nil
			p.ticks = 0
		case p.ticks > 0 && tick >= p.since && tick < p.since+p.ticks:
			return
		case len(p.waiting) > 0:
			next = p.pop(tick, status.Online)
		default:
			p.ticks = 0
		}
	}
	p.buttons = next.input.Buttons | next.tapped
	session.Hold(next.input, next.tapped)
}

func (p *presses) pop(tick world.Tick, online bool) hold {
	next := p.waiting[0]
	p.waiting = p.waiting[1:]
	p.since = tick
	p.stale = online
	p.ticks = 1
	if next.tapped&p.buttons != 0 { // It must first come up for a tick.
		p.ticks = 2
	}
	return next
}
