package replay

import (
	"maps"
	"slices"
	"strings"

	"tumbledown/sim/world"
)

func (e *encoder) segment(s *Segment, first world.Tick) {
	e.fixed(uint64(first))
	e.count(s.Players)
	e.blob(s.Snapshot)
	if e.flag(s.SameLevel); s.SameLevel {
		return
	}
	e.text(s.Level.Name[strings.LastIndexAny(s.Level.Name, `/\`)+1:]) // Its folder may hold the user's name.
	e.blob(s.Level.Text)
	e.count(len(s.Files))
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		e.text(name)
		e.blob(s.Files[name])
	}
}

func (d *decoder) segment(before *Segment) (s *Segment, first world.Tick) {
	first, s = world.Tick(d.fixed()), &Segment{Files: map[string][]byte{}}
	s.Players = d.upTo(world.MaxPlayers)
	if snapshot := d.text(); snapshot != "" {
		s.Snapshot = []byte(snapshot)
	}
	if s.SameLevel = d.flag(); s.SameLevel {
		if d.bad = d.bad || before == nil; !d.bad {
			s.Level, s.Files = before.Level, before.Files
		}
		return s, first
	}
	s.Level.Name, s.Level.Text = d.text(), []byte(d.text())
	for range d.length() {
		name := d.text()
		s.Files[name] = []byte(d.text())
	}
	return s, first
}

// input writes the players whose input differs from the last tick's, and the commands.
func (e *encoder) input(input *world.Input, last *[world.MaxPlayers]world.PlayerInput) {
	changed := 0
	for number, p := range input.Players {
		if p != last[number] {
			changed |= 1 << number
		}
	}
	e.count(changed)
	for number, p := range input.Players {
		if p != last[number] {
			e.byte(byte(p.Right))
			e.byte(byte(p.Forward))
			e.signed(int32(p.Yaw - last[number].Yaw))
			e.signed(int32(p.Pitch - last[number].Pitch))
			e.flag(p.Looks)
			e.byte(byte(p.Buttons))
		}
	}
	*last = input.Players
	e.count(len(input.Commands))
	for _, command := range input.Commands {
		e.byte(byte(command.Kind))
		e.signed(int32(command.Player))
		e.text(command.Path)
		e.text(command.Value)
	}
}

// input turns the last tick's input into this one's.
func (d *decoder) input(input *world.Input) {
	changed := d.upTo(1<<world.MaxPlayers - 1)
	for number := range input.Players {
		if p := &input.Players[number]; changed&(1<<number) != 0 {
			p.Right, p.Forward = int8(d.byte()), int8(d.byte())
			p.Yaw += int16(d.signed())
			p.Pitch += int16(d.signed())
			p.Looks, p.Buttons = d.flag(), world.Buttons(d.byte())
		}
	}
	input.Commands = nil
	for range d.length() {
		input.Commands = append(input.Commands, world.Command{
			Kind: world.CommandKind(d.byte()), Player: int(d.signed()), Path: d.text(), Value: d.text(),
		})
	}
}
