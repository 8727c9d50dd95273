package script

import (
	"path"
	"strings"

	"tumbledown/sim/action"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Run is a script being played.
type Run struct {
	script   *Script
	next     int // the first line that has not taken effect
	players  [world.MaxPlayers]scriptedInput
	joins    [world.MaxPlayers]bool // who is in the match at some time
	known    map[string]bool        // the names that are in the match at some time, limbs apart
	commands []*line                // that of each of this tick's commands; nil for those from elsewhere
}

// scriptedInput is what the lines so far have told one player.
type scriptedInput struct {
	scripted bool
	input    action.State
	aim      *string
}

// Start begins to play a script from a frame.
func (s *Script) Start(f *world.Frame) *Run {
	r := &Run{script: s, known: namesIn(f)}
	for number := range r.joins {
		r.joins[number] = f.Avatar(number) != 0
	}
	for _, l := range s.lines {
		switch {
		case l.player >= 0:
			r.players[l.player].scripted = true
		case l.command.Kind == world.Join:
			r.joins[l.command.Player] = true
			r.known[avatarName(f, l.command.Player)] = true
		case strings.EqualFold(path.Ext(l.command.Path), ".spawn"):
			r.known[strings.TrimSuffix(l.command.Path, path.Ext(l.command.Path))] = true
		}
	}
	return r
}

func namesIn(f *world.Frame) map[string]bool {
	names := map[string]bool{}
	for e := range f.Stores().All() {
		names[f.Name(e)] = true
	}
	return names
}

func avatarName(f *world.Frame, number int) string {
	return f.Library().String(f.Library().AvatarName(number))
}

// Fill puts the script's part into the input of the step that follows f. It leaves alone the players
// that no line names. A line for a player or an entity that is not in the match is an error.
func (r *Run) Fill(f *world.Frame, input *world.Input) error {
	r.commands = append(r.commands[:0], make([]*line, len(input.Commands))...)
	for ; r.next < len(r.script.lines) && r.script.lines[r.next].tick <= f.Tick+1; r.next++ {
		if l := &r.script.lines[r.next]; l.command != nil {
			input.Commands = append(input.Commands, *l.command)
			r.commands = append(r.commands, l)
		} else if err := r.check(f, l); err != nil {
			return err
		} else {
			r.players[l.player].apply(l)
		}
	}
	for number := range r.players {
		p := &r.players[number]
		if p.aim != nil {
			p.followAim(f, number)
		}
		if p.scripted {
			input.Players[number] = p.input
		}
	}
	return nil
}

func (r *Run) check(f *world.Frame, l *line) error {
	if !r.joins[l.player] {
		return l.place.Errorf(`player %d is not in the match: add a line with "join", or give sim --players %d`,
			l.player, l.player+1)
	}
	return l.checkAim(f, r.known)
}

func (l *line) checkAim(f *world.Frame, known map[string]bool) error {
	if l.aim != nil && !known[*l.aim] && f.Find(*l.aim) == 0 {
		return l.place.Errorf("aim: %w", f.Unknown(*l.aim))
	}
	return nil
}

func (p *scriptedInput) apply(l *line) {
	if l.move != nil {
		p.input.SetMove(l.move[0], l.move[1])
	}
	if l.look != nil {
		p.aim = nil
		p.input.SetLook(l.look[0], l.look[1])
	}
	if l.looksNot {
		p.aim = nil
		p.input.Yaw = 0
		p.input.Pitch = 0
		p.input.Looks = false
	}
	if l.aim != nil {
		p.aim = l.aim
	}
	if l.buttons != nil {
		p.input.Buttons = *l.buttons
	}
	if l.axes != nil {
		p.input.Axes = l.axes.Axes
	}
	if l.hat != nil {
		p.input.Hat = uint8(*l.hat)
	}
}

// followAim looks at the target's centre. While the target is gone, the look stays as it was.
func (p *scriptedInput) followAim(f *world.Frame, number int) {
	if avatar, target := f.Avatar(number), f.Find(*p.aim); avatar != 0 && target != 0 {
		yaw, pitch := geom.YawPitch(ragdoll.Center(f, target).Sub(player.Gaze(f, avatar).Position))
		p.input.SetLook(yaw/geom.Degree, pitch/geom.Degree)
	}
}

// Explain returns the first of a step's refusals that is of a line of the script, as an error at that line.
func (r *Run) Explain(refused []world.Refusal) error {
	for _, refusal := range refused {
		if refusal.Command < len(r.commands) && r.commands[refusal.Command] != nil {
			return r.commands[refusal.Command].place.Errorf("%w", refusal.Cause)
		}
	}
	return nil
}

// Controls reports whether any line of the script is for a player.
func (r *Run) Controls(number int) bool { return r.players[number].scripted }
