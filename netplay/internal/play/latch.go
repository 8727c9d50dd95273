package play

import (
	"tumbledown/sim/action"
)

// InputLatch holds a player's input until a tick takes it, so that no press is lost. The zero value holds nothing.
type InputLatch struct {
	held   action.State
	tapped action.Buttons // pressed since the last tick
	sent   action.Buttons // down in the last tick
}

// Hold sets the input. A tap counts in the next tick that can take it, however short it was.
func (l *InputLatch) Hold(input action.State, tapped action.Buttons) {
	l.held = input
	l.tapped |= tapped
}

// Release releases the move and the buttons, and leaves the look and the hat as they are.
func (l *InputLatch) Release() {
	l.held = action.State{Hat: l.held.Hat}
	l.tapped = 0
}

// Take returns the input for a tick.
func (l *InputLatch) Take() action.State {
	// A button tapped again while the simulation still has it down must first come up for a tick.
	again := l.tapped & l.sent
	l.sent = (l.held.Buttons | l.tapped) &^ again
	l.tapped = again
	input := l.held
	input.Buttons = l.sent
	return input
}
