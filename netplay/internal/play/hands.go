package play

import (
	"tumbledown/sim/action"
)

// Hands is one player's input. The zero value holds nothing.
type Hands struct {
	held   action.State
	tapped action.Buttons // pressed since the last tick
	sent   action.Buttons // down in the last tick
}

// Hold sets the input. A tap counts in the next tick that can take it, however short it was.
func (h *Hands) Hold(input action.State, tapped action.Buttons) {
	h.held = input
	h.tapped = h.tapped | tapped
}

// LetGo releases the move and the buttons, and leaves the look as the avatar has it.
func (h *Hands) LetGo() {
	h.held = action.State{}
	h.tapped = 0
}

// Take returns the input for a tick.
func (h *Hands) Take() action.State {
	// A button tapped again while the simulation still has it down must first come up for a tick.
	again := h.tapped & h.sent
	h.sent = (h.held.Buttons | h.tapped) &^ again
	h.tapped = again
	input := h.held
	input.Buttons = h.sent
	return input
}
