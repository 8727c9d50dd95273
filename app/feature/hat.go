package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var hatPresenter = present.Presenter{
	Animate: makeRoomForHats,
	Event:   answerHat,
	Draw:    drawHats,
	Marks:   markOwnHat,
	Hints: []present.Hint{{
		Action: "grab", Text: "Pick your hat up", Priority: 20, Due: seesOwnHat, Doing: wearsHat,
	}},
}

var (
	hatGlints = []particle.Spray{particle.Glints(8, 1, 1.5, particle.Golden)}

	hatOffCue = &present.Cue{Clips: clips("rubber"), Level: 0.3, Range: 20, Vary: 3, Rest: 0.3}
	hatOnCue  = &present.Cue{Clips: clips("chime"), Level: 0.2, Range: 15, Vary: 1, Rest: 0.3}
)

func makeRoomForHats(v *present.View) {
	for e, wearer := range hat.Wearers.All(v.Frame) {
		if c := v.Character(e); c != nil {
			c.NoHelmet = true
		}
		v.Restyle(wearer.Loose()).Tint = v.Restyle(e).Tint
	}
}

func drawHats(s *present.Scene) {
	for e, wearer := range hat.Wearers.All(s.Frame) {
		c := s.Character(e)
		if c == nil || e == s.Avatar && !s.Camera.Outside {
			continue
		}
		first := len(s.Parts)
		s.AddPrefab(wearer.Worn(), c.Places[figure.Head].Affine().Mul(hatSeat(c)))
		for i := first; i < len(s.Parts); i++ {
			s.Parts[i].Tint = s.Style(e).Tint
		}
	}
}

// hatSeat returns where a hat sits, from the joint of the head. A rigged model's is fitted to its head's bounds.
func hatSeat(c *present.Character) geom.Affine {
	const madeFor, tilt = 0.215, 11 * geom.Degree // m, the radius of the built-in head
	at, size := geom.V(0, 0.315, 0.02), float32(1)
	if c.HeadSize() > 0 {
		head := c.Skin.Rig.Bounds[figure.Head]
		radius := min(head.Max.X-head.Min.X, head.Max.Z-head.Min.Z) / 2
		at = head.Min.Lerp(head.Max, 0.5)
		at.Y = head.Max.Y - 0.65*radius
		size = radius / madeFor
	}
	return geom.Affine{Linear: geom.Euler(geom.V(tilt, 0, 0)).Matrix().Scale(size), Offset: at}
}

func answerHat(v *present.View, event *world.Event) {
	switch event.Kind {
	case hat.KnockedOff:
		v.PlayAt(hatOffCue, event.Entity, event.Position)
	case hat.PutOn:
		v.PlayOn(hatOnCue, event.Entity, 1)
		v.Emit(hatGlints, event.Position.Add(geom.Up(0.3)), up, 1)
	}
}

// markOwnHat points down at the local player's hat, while that lies in view.
func markOwnHat(h *present.HUD) {
	if !h.Aiming() || !seesOwnHat(h.View) {
		return
	}
	over := h.Center(hat.Wearers.Get(h.Frame, h.Avatar).Loose()).Add(geom.Up(0.4))
	if _, shown := h.OnScreen(over); shown {
		h.PointAt(over, playerTone(player.Players.Get(h.Frame, h.Avatar).Number()))
	}
}

func seesOwnHat(v *present.View) bool {
	wearer := hat.Wearers.Get(v.Frame, v.Avatar)
	return wearer != nil && v.Frame.Stores().Alive(wearer.Loose()) && grab.Carrier(v.Frame, wearer.Loose()) == 0 &&
		sees(v, wearer.Loose(), 8)
}

func wearsHat(v *present.View) bool {
	now, before := hat.Wearers.Get(v.Frame, v.Avatar), hat.Wearers.Get(v.Previous, v.Avatar)
	return now != nil && before != nil && now.Worn() != 0 && before.Worn() == 0
}
