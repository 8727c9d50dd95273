package hud

import "tumbledown/app/internal/hud/coach"

// Labels say what to press for each control.
type Labels struct{ Move, Look, Jump, Sprint, Grab, Kick, Mute, Talk, Pause, Step string }

// Of returns the label of a control that a lesson teaches.
func (l *Labels) Of(control coach.Control) string {
	return [...]string{coach.None: "", coach.Move: l.Move, coach.Look: l.Look, coach.Jump: l.Jump, coach.Sprint: l.Sprint, coach.Grab: l.Grab, coach.Kick: l.Kick}[control]
}
