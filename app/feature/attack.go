package feature

import (
	"cmp"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

var attackPresenter = present.Presenter{
	Animate: animateKicks,
	Event:   answerAttack,
	Draw:    drawOwnFoot,
	HUD:     promptKick,
	Hints: []present.Hint{
		{Action: "kick", Text: "Hold, and let go to throw. A tap tosses", Priority: 56, Due: canCharge, Doing: hurls},
		{Action: "kick", Text: "Aim, and throw it", Priority: 55, Due: holdsJunk, Doing: throws},
		{
			Action: "kick", Text: "Walk up to someone, and kick them over", Priority: 20, Due: isNearSomeone,
			Doing: kicks,
		},
	},
}

var (
	// powSpray is the star of lines with which a comic draws a hit.
	powSpray = []particle.Spray{
		{
			Count: 12, Scatter: 8.5, Ring: true, Drag: 11, Life: 0.2, Radius: 0.022, Streak: 0.022,
			Colors: particle.Golden, Opacity: 1, Hardness: 0.7, Glow: true,
		},
		particle.Puffs(4, 3, 0.05).InRing(),
	}

	swingCue = &present.Cue{Clips: clips("swing"), Level: 0.4, Range: 18, Vary: 2, Rest: 0.3}
	kickCue  = &present.Cue{Clips: clips("kick"), Level: 0.95, Range: 45, Vary: 2, Rest: 0.3}
)

// ownKick is the local avatar's.
type ownKick struct {
	loaded bool // there was a load when it began, or is one now
}

func animateKicks(v *present.View) {
	for e, swing := range attack.Swings.All(v.Frame) {
		if c, attacker := v.Character(e), attack.Attackers.Get(v.Frame, e); c != nil && !swing.Thrown() {
			c.Motion.Windup = v.Windup(swing.Began(), attack.Configs.Of(v.Frame, attacker.Config).HitDelay)
		}
	}
	own := present.State[ownKick](v, 0)
	own.loaded = avatarLoad(v) != 0 || own.loaded && swings(v)
}

func answerAttack(v *present.View, event *world.Event) {
	e := event.Entity
	switch event.Kind {
	case attack.Began:
		v.PlayOn(cmp.Or(v.Traits(e).Voice.Attack, swingCue), e, 1)
	case attack.Hit:
		if swing := attack.Swings.Get(v.Frame, e); swing != nil && swing.Thrown() { // No foot strikes it.
			v.PlayOn(heaveCue, e, figure.Ramp(0, 8, event.Speed))
			return
		}
		from := v.Frame.Center(e).Add(geom.Up(0.35))
		at, direction := event.Position.Lerp(from, 0.2).Add(geom.Up(0.2)), event.Position.Sub(from).Unit()
		v.Emit(powSpray, at, direction, 1)
		v.Emit(particle.Debris[present.MaterialOf(v.Frame, event.Other)], at, direction, 1)
		v.Flash(event.Other)
		v.PlayAt(kickCue, e, event.Position)
		mass, _ := ragdoll.Momentum(v.Frame, event.Other)
		v.PlayImpact(present.Impact{
			Entity: event.Other, Position: event.Position, Speed: 0.7 * event.Speed, Mass: mass,
		})
		if e == v.Avatar {
			v.Shake(0.8)
		}
		if who, whom := playerName(v, e), playerName(v, event.Other); who != "" && whom != "" {
			v.Post(who + " sent " + whom + " flying")
		}
	}
}

// ownAnkle is the path of the ankle through a kick, in the camera's space.
var ownAnkle = figure.Track{
	{At: 0, Value: geom.V(0.3, -1.35, -0.3)},
	{At: 0.6, Value: geom.V(0.27, -0.68, -0.55)},
	{At: 1, Value: geom.V(0.1, -0.3, -0.92)},
	{At: 1.2, Value: geom.V(0.12, -0.34, -0.86)},
	{At: 1.9, Value: geom.V(0.3, -1.35, -0.3)},
}

// drawOwnFoot swings the player's own boot into sight.
func drawOwnFoot(s *present.Scene) {
	c := s.Character(s.Avatar)
	if c == nil || c.Blow() == 0 {
		return
	}
	hip := geom.V(0.3, -0.72, -0.2)
	s.AddOwnLimb(present.OwnLimb{
		Limb: figure.UpperLegR, Socket: hip, Tip: geom.Euler(geom.V(-0.25, 0.2, 0)), Scale: 1,
		Reach: figure.Reach{Way: ownAnkle.At(c.Blow()).Sub(hip), Flare: 0.35, Slack: 0.02, Elastic: 0.5},
	})
}

func promptKick(h *present.HUD) {
	switch charge, charging := attack.Charge(h.Frame, h.Avatar); {
	case !h.Aiming():
	case charging:
		drawCharge(h, charge)
	case holdsAs(grab.Dragged)(h.View):
		h.Prompt("kick", "Heave")
	case avatarLoad(h.View) != 0:
		h.Prompt("kick", "Throw")
	case facesSomeone(h.Frame, h.Avatar):
		for corner := range 4 {
			from := (float32(corner) + 0.3) * geom.Pi / 2
			h.Arc(h.Width/2, h.Height/2, 14, from, from+0.4*geom.Pi/2, 3, canvas.Red)
		}
		h.Prompt("kick", "Kick")
	}
}

// drawCharge fills a ring about the crosshair, which throbs once it is full.
func drawCharge(h *present.HUD, charge float32) {
	const top = -geom.Pi / 2
	radius, tone := float32(22), canvas.Parchment
	if charge == 1 {
		radius += 1.5 * figure.Sin(25*h.Time)
		tone = canvas.Gold
	}
	h.Faded(0.3).Arc(h.Width/2, h.Height/2, radius, 0, 2*geom.Pi, 2, canvas.Parchment)
	h.Arc(h.Width/2, h.Height/2, radius, top, top+2*geom.Pi*max(charge, 0.02), 5, tone)
}

func charges(f *world.Frame, e ecs.Entity) bool {
	attacker := attack.Attackers.Get(f, e)
	return attacker != nil && attack.Configs.Of(f, attacker.Config).ChargeTime > 0
}

func canCharge(v *present.View) bool { return charges(v.Frame, v.Avatar) && holdsAs(grab.Carried)(v) }

func hurls(v *present.View) bool {
	charge, _ := attack.Charge(v.Previous, v.Avatar)
	return charge > 0.5 && swings(v)
}

// facesSomeone reports whether a kick now would be likely to knock a character down.
func facesSomeone(f *world.Frame, avatar ecs.Entity) bool {
	const girth = 0.35 // m
	attacker := attack.Attackers.Get(f, avatar)
	if attacker == nil || attack.Swings.Has(f, avatar) {
		return false
	}
	config := attack.Configs.Of(f, attacker.Config)
	hit := f.Center(avatar).AddScaled(player.AllControls.Get(f, avatar).Heading().Forward(), config.Reach)
	for e := range ragdoll.Ragdollables.All(f) {
		if e != avatar && !ragdoll.Owners.Has(f, e) && f.Center(e).Distance(hit) < config.Radius+girth &&
			!f.Blocked(f.Center(avatar), f.Center(e)) {
			return true
		}
	}
	return false
}

func swings(v *present.View) bool { return attack.Swings.Has(v.Frame, v.Avatar) }
func throws(v *present.View) bool { return swings(v) && present.State[ownKick](v, 0).loaded }
func kicks(v *present.View) bool  { return swings(v) && !throws(v) }

// holdsJunk reports whether the load is something that can be thrown away.
func holdsJunk(v *present.View) bool {
	load := avatarLoad(v)
	return load != 0 && !charges(v.Frame, v.Avatar) && !presentation.Lights.Has(v.Frame, load) &&
		!door.Keys.Has(v.Frame, load)
}

func isNearSomeone(v *present.View) bool {
	for e := range ragdoll.Ragdollables.All(v.Frame) {
		if e != v.Avatar && avatarLoad(v) == 0 && !ragdoll.Owners.Has(v.Frame, e) && sees(v, e, 6) {
			return true
		}
	}
	return false
}
