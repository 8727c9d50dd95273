package hud

import "tumbledown/app/internal/hud/hints"

// Labels say what to press for each control.
type Labels struct{ Move, Look, Jump, Sprint, Grab, Kick, Mute, Talk, Pause, Step string }

// Of returns the label of a control that a lesson teaches.
func (l *Labels) Of(control hints.Control) string {
	return [...]string{hints.None: "", hints.Move: l.Move, hints.Look: l.Look, hints.Jump: l.Jump,
		hints.Sprint: l.Sprint, hints.Grab: l.Grab, hints.Kick: l.Kick}[control]
}
