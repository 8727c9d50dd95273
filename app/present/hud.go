package present

import "tumbledown/app/present/canvas"

// HUD is what presenters draw on over the picture.
type HUD struct {
	*View
	canvas.Lens
	NoHints bool // the player wants no advice

	// Label returns what to press for an action, as it is bound on the device that was used last.
	Label func(action string) string
	// Prompts is what a press would do now. Presenters append to it, and it is shown at the foot of the screen.
	Prompts []canvas.Key

	Chat    []ChatLine // oldest first
	FeedEnd float32    // where the game's own lines in the feed end, by the HUD stage
}

// ChatLine is what a player has typed.
type ChatLine struct {
	Player     int
	Name, Text string
	Left       float32 // s until it has been on show for long enough to be read
	Recalled   bool    // it stays in the feed all the same, as the player is typing
}

// Key returns the key of an action, with some words for it.
func (h *HUD) Key(action, text string) canvas.Key {
	return canvas.Key{Cap: h.Label(action), Text: text}
}

// Prompt says what a press of an action's key would do now.
func (h *HUD) Prompt(action, text string) { h.Prompts = append(h.Prompts, h.Key(action, text)) }

// Aiming reports whether the crosshair shows, which is while the local avatar is on its feet.
func (h *HUD) Aiming() bool { return h.Avatar != 0 && !h.AvatarDown }

// DrawMarks runs the presenters' Marks stage.
func (h *HUD) DrawMarks() { call(h.presenters, func(p *Presenter) func(*HUD) { return p.Marks }, h) }

// DrawItems runs their HUD and Chat stages, and draws the prompts that they give.
func (h *HUD) DrawItems() {
	h.Prompts = h.Prompts[:0]
	call(h.presenters, func(p *Presenter) func(*HUD) { return p.HUD }, h)
	h.DrawChat()
	h.DrawKeys(h.Height-50, 18, h.Prompts...)
}

// DrawChat runs their Chat stage alone.
func (h *HUD) DrawChat() { call(h.presenters, func(p *Presenter) func(*HUD) { return p.Chat }, h) }
