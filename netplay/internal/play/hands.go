package play

import "tumbledown/sim/world"

// Hands is one player's input. The zero value holds nothing.
type Hands struct {
	held   world.PlayerInput
	tapped world.Buttons // pressed since the last tick
	sent   world.Buttons // down in the last tick
}

// Hold sets the input. A tap counts in the next tick that can take it, however short it was.
func (h *Hands) Hold(input world.PlayerInput, tapped world.Buttons) {
	h.held, h.tapped = input, h.tapped|tapped
}

// LetGo releases the move and the buttons, and leaves the look as the avatar has it.
func (h *Hands) LetGo() { h.held, h.tapped = world.PlayerInput{}, 0 }

// Take returns the input for a tick.
func (h *Hands) Take() world.PlayerInput {
	// A button tapped again while the simulation still has it down must first come up for a tick.
	again := h.tapped & h.sent
	h.sent, h.tapped = (h.held.Buttons|h.tapped)&^again, again
	input := h.held
	input.Buttons = h.sent
	return input
}

// Within returns the nearest input that [world.PlayerInput]'s methods could have made.
func Within(input world.PlayerInput) world.PlayerInput {
	const straightUp = 1 << 14
	input.Right, input.Forward = max(input.Right, -127), max(input.Forward, -127)
	input.Pitch = max(-straightUp, min(input.Pitch, straightUp))
	input.Buttons &= world.Jump | world.Sprint | world.Grab | world.Kick
	return input
}
