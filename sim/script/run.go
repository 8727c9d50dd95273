package script

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Run is a script being played.
type Run struct {
	script   *Script
	next     int // the first line that has not taken effect
	hands    [world.MaxPlayers]hands
	joins    [world.MaxPlayers]bool // who is in the match at some time
	known    map[string]bool        // the names that are in the match at some time, limbs apart
	commands []*line                // that of each of this tick's commands; nil for those from elsewhere
}

type hands struct {
	scripted bool
	input    action.State
	aim      *string
	target   ecs.Entity // what aim named when it was last found
}

// Start begins to play a script from a frame.
func (s *Script) Start(f *world.Frame) *Run {
	r := &Run{script: s, known: namesIn(f)}
	for number := range r.joins {
		r.joins[number] = player.Avatar(f, number) != 0
	}
	for _, l := range s.lines {
		if l.player >= 0 {
			r.hands[l.player].scripted = true
		} else if l.command.Kind == world.Join {
			r.joins[l.command.Player] = true
			r.known[avatarName(f, l.command.Player)] = true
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
			r.hands[l.player].obey(l)
		}
	}
	for number := range r.hands {
		h := &r.hands[number]
		if h.aim != nil {
			h.followAim(f, number)
		}
		if h.scripted {
			input.Players[number] = h.input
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

func (h *hands) obey(l *line) {
	if l.move != nil {
		h.input.SetMove(l.move[0], l.move[1])
	}
	if l.look != nil {
		h.aim = nil
		h.input.SetLook(l.look[0], l.look[1])
	}
	if l.looksNot {
		h.aim = nil
		h.input.Yaw = 0
		h.input.Pitch = 0
		h.input.Looks = false
	}
	if l.aim != nil {
		h.aim = l.aim
		h.target = 0
	}
	if l.buttons != nil {
		h.input.Buttons = *l.buttons
	}
	if l.axes != nil {
		h.input.Axes = l.axes.Axes
	}
}

// followAim looks at the target's centre. While the target is gone, the look stays as it was.
func (h *hands) followAim(f *world.Frame, number int) {
	if !f.Stores().Alive(h.target) {
		h.target = f.Find(*h.aim)
	}
	if avatar := player.Avatar(f, number); avatar != 0 && h.target != 0 {
		yaw, pitch := geom.YawPitch(ragdoll.Center(f, h.target).Sub(player.Gaze(f, avatar).Position))
		h.input.SetLook(yaw/geom.Degree, pitch/geom.Degree)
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
func (r *Run) Controls(number int) bool { return r.hands[number].scripted }
