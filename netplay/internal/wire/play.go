package wire

import (
	"math"
	"slices"
	"time"

	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// Delta is how one input differs from the last. It is zero if they are the same.
type Delta action.State

// Between returns the delta that turns one input into another.
func Between(from, to action.State) Delta {
	d := Delta{
		Right: to.Right - from.Right, Forward: to.Forward - from.Forward,
		Yaw: to.Yaw - from.Yaw, Pitch: to.Pitch - from.Pitch,
		Looks: to.Looks != from.Looks, Hat: to.Hat ^ from.Hat, Buttons: to.Buttons ^ from.Buttons,
	}
	for i := range d.Axes {
		d.Axes[i] = to.Axes[i] - from.Axes[i]
	}
	return d
}

// Apply undoes [Between].
func (d Delta) Apply(from action.State) action.State {
	to := action.State{
		Right: from.Right + d.Right, Forward: from.Forward + d.Forward,
		Yaw: from.Yaw + d.Yaw, Pitch: from.Pitch + d.Pitch,
		Looks: from.Looks != d.Looks, Hat: from.Hat ^ d.Hat, Buttons: from.Buttons ^ d.Buttons,
	}
	for i := range to.Axes {
		to.Axes[i] = from.Axes[i] + d.Axes[i]
	}
	return to
}

func (d Delta) changes() bool { return d != Delta{} }

// code writes a bit for each field that changed, and then those.
func (d *Delta) code(c *coder) {
	var changed uint8
	moreAxes := d.Axes != [action.MoreAxes]int8{}
	for i, is := range [...]bool{
		d.Right != 0, d.Forward != 0, d.Yaw != 0, d.Pitch != 0, d.Buttons != 0, d.Looks, moreAxes, d.Hat != 0,
	} {
		if is {
			changed |= 1 << i
		}
	}
	count(c, &changed, math.MaxUint8)
	for i, move := range [...]*int8{&d.Right, &d.Forward} {
		if changed&(1<<i) != 0 {
			signed(c, move, math.MaxInt8)
		}
	}
	for i, angle := range [...]*int16{&d.Yaw, &d.Pitch} {
		if changed&(4<<i) != 0 {
			signed(c, angle, math.MaxInt16)
		}
	}
	if changed&16 != 0 {
		count(c, &d.Buttons, math.MaxUint32)
	}
	d.Looks = changed&32 != 0
	for i := 0; changed&64 != 0 && i < len(d.Axes); i++ {
		signed(c, &d.Axes[i], math.MaxInt8)
	}
	if changed&128 != 0 {
		count(c, &d.Hat, math.MaxUint8)
	}
}

// Inputs is every player's input in a tick.
type Inputs = world.Players

// Deltas is a [Delta] for every player.
type Deltas [MaxSeats]Delta

// AllBetween is [Between] for every player.
func AllBetween(from, to *Inputs) (deltas Deltas) {
	for i := range deltas {
		deltas[i] = Between(from[i], to[i])
	}
	return deltas
}

// Apply undoes [AllBetween], in place.
func (d *Deltas) Apply(inputs *Inputs) {
	for i := range d {
		inputs[i] = d[i].Apply(inputs[i])
	}
}

// code writes the players in groups of seven, so that there may be any number. A group is a byte, with a bit for each
// player whose input changed and a top bit if another group follows, and then those players' deltas.
func (d *Deltas) code(c *coder) {
	const groupSize, more = 7, 1 << 7
	for rest := d[:]; len(rest) > 0; {
		group := rest[:min(groupSize, len(rest))]
		rest = rest[len(group):]
		var bits byte
		for i := range group {
			if group[i].changes() {
				bits |= 1 << i
			}
		}
		if slices.ContainsFunc(rest, Delta.changes) {
			bits |= more
		}
		c.byte(&bits)
		c.require(len(rest) > 0 || bits>>len(group) == 0)
		for i := range group {
			if bits&(1<<i) != 0 {
				group[i].code(c)
			}
		}
		if bits&more == 0 {
			return
		}
	}
}

// Started says that the inputs which follow are for an epoch, and count from tick 0 and from no input.
type Started struct{ Epoch Epoch }

func (m *Started) code(c *coder) { m.Epoch.code(c) }

// Input is the sender's input for a tick. It names no player, so it cannot be for another.
type Input struct {
	Later world.Tick // than the last input's tick
	Delta Delta
}

func (m *Input) code(c *coder) {
	count(c, &m.Later, lastTick)
	m.Delta.code(c)
}

// Tick confirms the next tick's input.
type Tick struct {
	Deltas   Deltas
	Commands []world.Command
}

func (m *Tick) code(c *coder) {
	m.Deltas.code(c)
	list(c, &m.Commands, math.MaxInt16, func(command *world.Command) {
		count(c, &command.Kind, world.Set)
		signed(c, &command.Player, math.MaxInt32>>1)
		c.text(&command.Path, MaxToClient)
		c.text(&command.Value, MaxToClient)
	})
}

// Timing says how long before its tick the least early of a client's recent inputs arrived.
type Timing struct {
	Tick  world.Tick
	Slack time.Duration // negative if it was late; good to a quarter of a millisecond
}

func (m *Timing) code(c *coder) {
	const unit, most = 250 * time.Microsecond, 1 << 20
	count(c, &m.Tick, lastTick)
	units := max(-most, min(m.Slack/unit, most))
	signed(c, &units, most)
	if c.reading() {
		m.Slack = units * unit
	}
}

// Checksum is that of the frame after the last [Tick].
type Checksum struct{ Sum uint64 }

func (m *Checksum) code(c *coder) { c.uint64(&m.Sum) }

// Edit asks for a command that sets a path. Its number lets it land once, however often a new connection repeats it.
type Edit struct {
	Number      uint32
	Path, Value string
}

func (m *Edit) code(c *coder) {
	count(c, &m.Number, math.MaxUint32)
	c.text(&m.Path, MaxEdit)
	c.text(&m.Value, MaxEdit-len(m.Path))
}

// Edited says that the client's edits up to a number are in the ticks sent so far, or were refused.
type Edited struct{ Number uint32 }

func (m *Edited) code(c *coder) { count(c, &m.Number, math.MaxUint32) }
