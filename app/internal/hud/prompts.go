//go:build cgo

package hud

import (
	"tumbledown/app/internal/hud/hints"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/feature/stamina"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// drawCrosshair draws the aim, and at the foot of the screen what a press would do now.
func drawCrosshair(c canvas, s *State) {
	const size = 18
	f, avatar := s.View.Frame, s.View.Avatar
	x, y, foot := c.width/2, c.height/2, c.height-50
	c.faded(0.6).disc(x, y, 4, ink)
	c.disc(x, y, 2.5, parchment)
	switch grabber := grab.Grabbers.Get(f, avatar); {
	case grabber != nil && grabber.Held() != 0:
		c.hints(foot, size, hint{s.Labels.Kick, "Throw"}, hint{s.Labels.Grab, "Drop"})
	case facesSomeone(f, avatar):
		for corner := range 4 {
			from := (float32(corner) + 0.3) * geom.Pi / 2
			c.arc(x, y, 14, from, from+0.4*geom.Pi/2, 3, red)
		}
		c.hints(foot, size, hint{s.Labels.Kick, "Kick"})
	case s.View.Target() != 0:
		c.arc(x, y, 12, 0, 2*geom.Pi, 2.5, gold)
		c.hints(foot, size, hint{s.Labels.Grab, "Grab"})
	}
}

// facesSomeone reports whether a kick now would be likely to knock a character down.
func facesSomeone(f *world.Frame, avatar ecs.Entity) bool {
	attacker := attack.Attackers.Get(f, avatar)
	if attacker == nil || attack.Swings.Has(f, avatar) {
		return false
	}
	config := attack.Configs.Of(f, attacker.Config)
	hit := f.Center(avatar).AddScaled(player.AllControls.Get(f, avatar).Heading().Forward(), config.Reach)
	for e := range ragdoll.Ragdollables.All(f) {
		const girth = 0.35
		if e != avatar && !ragdoll.Owners.Has(f, e) && f.Center(e).Distance(hit) < config.Radius+girth &&
			!f.Blocked(f.Center(avatar), f.Center(e)) {
			return true
		}
	}
	return false
}

// drawStamina curves round the crosshair, and shows only while some is missing.
func drawStamina(c canvas, s *stamina.Stamina) {
	const radius, half = 44, 0.7 // rad
	if s == nil || s.Amount >= 1 {
		return
	}
	tone := green
	if s.Spent() {
		tone = red
	}
	c = c.faded((1 - s.Amount) * 20)
	c.faded(0.6).arc(c.width/2, c.height/2, radius, -half, half, 5, ink)
	c.arc(c.width/2, c.height/2, radius, half-2*half*s.Amount, half, 5, tone)
}

func drawStruggle(c canvas, s *State, owner *ragdoll.Owner) {
	f := s.View.Frame
	seconds, carried := owner.TimeLeft()
	top := c.height - 150
	tap, _ := geom.SinCos(14 * s.View.Time())
	if carried {
		c.centred(top+20, 30, gold, "You are being carried!")
		c.hints(top+78+2*tap, 20, hint{s.Labels.Jump, "Keep tapping to break free"})
		return
	}
	total := ragdoll.Configs.Of(f, ragdoll.Ragdollables.Get(f, s.View.Avatar).Config).DownTime
	c.centred(top, 30, gold, "Knocked down!")
	c.bar(top+45, 280, 10, 1-seconds/max(total, world.Dt), gold)
	c.hints(top+78+2*tap, 20, hint{s.Labels.Jump, "Tap to struggle up"})
}

// drawLesson draws a card that rises into place, and is ticked off when the player has done as it says.
func drawLesson(c canvas, card hints.Card, labels *Labels) {
	if card.Lesson == nil {
		return
	}
	lesson, tone := hint{labels.Of(card.Control), card.Words}, gold
	size := c.fit(21, c.hintWidth(lesson, 21)+90)
	width, y := c.hintWidth(lesson, size)+66, c.height-118+14*(1-card.Opacity)
	x, middle := (c.width-width)/2, y+size/2
	c = c.faded(card.Opacity)
	if card.Passed {
		tone = green
	}
	c.faded(0.72).box(x, middle-25, width, 50, 25, ink)
	c.disc(x+25, middle, 14, tone)
	if card.Passed {
		c.stroke(x+18, middle, x+23.5, middle+6, 3.5, ink)
		c.stroke(x+22, middle+6, x+32, middle-6, 3.5, ink)
	} else {
		c.exclamation(x+25, middle, 9, ink)
	}
	c.hint(x+48, y, size, lesson)
}
