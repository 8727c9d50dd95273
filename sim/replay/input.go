package replay

import (
	"math"

	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// input writes the players whose input differs from the last tick's, and the commands.
func (e *encoder) input(input *world.Input, last *world.Players) {
	for number, now := range input.Players {
		if now != last[number] {
			e.count(number + 1)
			e.state(now, last[number])
		}
	}
	e.count(0)
	*last = input.Players
	e.count(len(input.Commands))
	for _, command := range input.Commands {
		e.byte(byte(command.Kind))
		e.signed(int32(command.Player))
		e.text(command.Path)
		e.text(command.Value)
	}
}

func (e *encoder) state(now, last action.State) {
	e.byte(byte(now.Right))
	e.byte(byte(now.Forward))
	e.signed(int32(now.Yaw - last.Yaw))
	e.signed(int32(now.Pitch - last.Pitch))
	e.flag(now.Looks)
	e.signed(int32(now.Buttons))
	for _, steps := range now.Axes {
		e.byte(byte(steps))
	}
}

// players turns the last tick's input into this one's.
func (d *decoder) players(players *world.Players) {
	for next := d.upTo(len(players)); next != 0; next = d.upTo(len(players)) {
		s := &players[next-1]
		d.moveAndLook(s)
		s.Buttons = action.Buttons(d.signed())
		for i := range s.Axes {
			s.Axes[i] = int8(d.byte())
		}
	}
}

// playersOfFormat1 is players for a format that had 16 of them, and a byte of buttons.
func (d *decoder) playersOfFormat1(players *world.Players) {
	changed := d.upTo(math.MaxUint16)
	for number := range players {
		if changed&(1<<number) != 0 {
			d.moveAndLook(&players[number])
			players[number].Buttons = action.Buttons(d.byte())
		}
	}
}

func (d *decoder) moveAndLook(s *action.State) {
	s.Right = int8(d.byte())
	s.Forward = int8(d.byte())
	s.Yaw += int16(d.signed())
	s.Pitch += int16(d.signed())
	s.Looks = d.flag()
}

func (d *decoder) commands() (commands []world.Command) {
	for range d.length() {
		commands = append(commands, world.Command{
			Kind: world.CommandKind(d.byte()), Player: int(d.signed()), Path: d.text(), Value: d.text(),
		})
	}
	return commands
}

// actions writes what the bits and axes of the input stand for, as another build may number them otherwise.
func (e *encoder) actions(all action.List) {
	e.count(len(all))
	for _, a := range all {
		e.text(a.Name)
		e.signed(int32(a.Button))
		e.count(int(a.Axis))
	}
}

// renumbering takes the actions of a recording to those of the same names in this build.
type renumbering []struct{ recorded, ours action.Action }

func (d *decoder) actions(ours action.List) (r renumbering) {
	for range d.length() {
		recorded := action.Action{
			Name: d.text(), Button: action.Buttons(d.signed()), Axis: action.Axis(d.upTo(int(action.LastAxis))),
		}
		if same, known := ours.Find(recorded.Name); known {
			r = append(r, struct{ recorded, ours action.Action }{recorded, same})
		}
	}
	return r
}

func (r renumbering) apply(recorded action.State) action.State {
	s := action.State{Yaw: recorded.Yaw, Pitch: recorded.Pitch, Looks: recorded.Looks}
	for _, a := range r {
		if recorded.Buttons&a.recorded.Button != 0 {
			s.Buttons |= a.ours.Button
		}
		if a.recorded.Axis != 0 && a.ours.Axis != 0 {
			*s.Steps(a.ours.Axis) = *recorded.Steps(a.recorded.Axis)
		}
	}
	return s
}
