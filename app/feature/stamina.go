package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/sim/feature/stamina"
)

var staminaPresenter = present.Presenter{HUD: drawStamina}

// drawStamina curves round the crosshair, and shows only while some is missing.
func drawStamina(h *present.HUD) {
	const radius, half = 44, 0.7 // the arc reaches half, in radians, to each side
	s := stamina.Staminas.Get(h.Frame, h.Avatar)
	if s == nil || s.Amount >= 1 || !h.Aiming() {
		return
	}
	tone := canvas.Green
	if s.Spent() {
		tone = canvas.Red
	}
	c := h.Faded((1 - s.Amount) * 20)
	c.Faded(0.6).Arc(c.Width/2, c.Height/2, radius, -half, half, 5, canvas.Ink)
	c.Arc(c.Width/2, c.Height/2, radius, half-2*half*s.Amount, half, 5, tone)
}
