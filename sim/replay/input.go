package replay

import (
	"math"

	"tumbledown/sim/action"
	"tumbledown/sim/cursor"
	"tumbledown/sim/world"
)

// writeInput writes the players whose input differs from the last tick's, and the commands.
func writeInput(out *cursor.Writer, input *world.Input, last *world.Players) {
	for number, now := range input.Players {
		if now != last[number] {
			out.Count(number + 1)
			writeState(out, now, last[number])
		}
	}
	out.Count(0)
	*last = input.Players
	out.Count(len(input.Commands))
	for _, command := range input.Commands {
		out.Byte(byte(command.Kind))
		out.Varint(int64(command.Player))
		out.Text(command.Path)
		out.Text(command.Value)
	}
}

func writeState(out *cursor.Writer, now, last action.State) {
	out.Byte(byte(now.Right))
	out.Byte(byte(now.Forward))
	out.Varint(int64(now.Yaw - last.Yaw))
	out.Varint(int64(now.Pitch - last.Pitch))
	flags := now.Hat << 1
	if now.Looks {
		flags |= 1
	}
	out.Byte(flags)
	out.Varint(int64(int32(now.Buttons)))
	for _, steps := range now.Axes {
		out.Byte(byte(steps))
	}
}

// readPlayers turns the last tick's input into this one's.
func readPlayers(in *cursor.Reader, players *world.Players) {
	for next := in.Count(len(players)); next != 0; next = in.Count(len(players)) {
		s := &players[next-1]
		readMoveAndLook(in, s)
		s.Buttons = action.Buttons(in.Varint())
		for i := range s.Axes {
			s.Axes[i] = int8(in.Byte())
		}
	}
}

// readPlayersOfFormat1 is readPlayers for a format that had 16 of them, and a byte of buttons.
func readPlayersOfFormat1(in *cursor.Reader, players *world.Players) {
	changed := in.Count(math.MaxUint16)
	for number := range players {
		if changed&(1<<number) != 0 {
			readMoveAndLook(in, &players[number])
			players[number].Buttons = action.Buttons(in.Byte())
		}
	}
}

func readMoveAndLook(in *cursor.Reader, s *action.State) {
	s.Right = int8(in.Byte())
	s.Forward = int8(in.Byte())
	s.Yaw += int16(in.Varint())
	s.Pitch += int16(in.Varint())
	flags := in.Byte()
	s.Looks = flags&1 != 0
	s.Hat = flags >> 1
}

func readCommands(in *cursor.Reader) (commands []world.Command) {
	for range in.Length() {
		commands = append(commands, world.Command{
			Kind: world.CommandKind(in.Byte()), Player: int(in.Varint()), Path: in.Text(), Value: in.Text(),
		})
	}
	return commands
}

// writeActions writes what the bits and axes of the input stand for, as another build may number them otherwise.
func writeActions(out *cursor.Writer, all action.List) {
	out.Count(len(all))
	for _, a := range all {
		out.Text(a.Name)
		out.Varint(int64(int32(a.Button)))
		out.Count(int(a.Axis))
	}
}

// renumbering takes the actions of a recording to those of the same names in this build.
type renumbering []struct{ recorded, ours action.Action }

func readActions(in *cursor.Reader, ours action.List) (r renumbering) {
	for range in.Length() {
		recorded := action.Action{
			Name: in.Text(), Button: action.Buttons(in.Varint()), Axis: action.Axis(in.Count(int(action.LastAxis))),
		}
		if same, known := ours.Find(recorded.Name); known {
			r = append(r, struct{ recorded, ours action.Action }{recorded, same})
		}
	}
	return r
}

func (r renumbering) apply(recorded action.State) action.State {
	s := action.State{Yaw: recorded.Yaw, Pitch: recorded.Pitch, Looks: recorded.Looks, Hat: recorded.Hat}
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
