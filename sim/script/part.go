package script

import "tumbledown/sim/world"

// Part is one player's lines of a script, for a guest in somebody else's match. It keeps its own time.
type Part struct {
	lines  []line
	tick   world.Tick
	player scriptedInput
	known  map[string]bool // the names that were in the match at its first tick, and those of all avatars
}

// Split shares a script out among some guests, who are its players from 0. The first also has the edits.
func (s *Script) Split(guests int) ([]Part, error) {
	parts := make([]Part, guests)
	for _, l := range s.lines {
		number := l.player
		if l.command != nil {
			number = l.command.Player
		}
		switch {
		case l.command != nil && l.command.Kind == world.Join:
			return nil, l.place.Errorf(`a guest's script counts from its join, so it has no "join"`)
		case number >= guests:
			return nil, l.place.Errorf("player %d is not one of this script's guests, of whom there are %d",
				number, guests)
		}
		parts[number].lines = append(parts[number].lines, l)
	}
	return parts, nil
}

// Fill puts the part's next tick into the input of the step that follows f, as the player with a number in that match.
func (p *Part) Fill(f *world.Frame, number int, input *world.Input) error {
	if p.known == nil {
		p.known = namesIn(f)
		for other := range world.MaxPlayers {
			p.known[avatarName(f, other)] = true
		}
	}
	for p.tick++; len(p.lines) > 0 && p.lines[0].tick <= p.tick; p.lines = p.lines[1:] {
		if l := &p.lines[0]; l.command != nil {
			command := *l.command
			command.Player = number
			input.Commands = append(input.Commands, command)
		} else if err := l.checkAim(f, p.known); err != nil {
			return err
		} else {
			p.player.apply(l)
		}
	}
	if p.player.aim != nil {
		p.player.followAim(f, number)
	}
	input.Players[number] = p.player.input
	return nil
}
