package feature

import (
	"fmt"
	"strings"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ping"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var pingPresenter = present.Presenter{
	Animate: animatePointing,
	Event:   answerPing,
	Draw:    drawOwnPointing,
	Marks:   drawPings,
	Hints: []present.Hint{{
		Action: "ping", Text: "Point something out to your friends", Priority: 12, Doing: hasPinged,
		Due: func(v *present.View) bool { return hasCompany(v.Frame) && *present.State[timeWalked](v, 0) > 20 },
	}},
}

var (
	pingCue  = &present.Cue{Clips: clips("ping"), Level: 0.35, Rest: 0.3}
	shoutCue = &present.Cue{Clips: clips("hey", "hey_2"), Level: 0.6, Range: 50, Vary: 2, Rest: 0.4}
)

// shouting is the time at which a character's mouth shuts again.
type shouting struct{ until float32 }

func animatePointing(v *present.View) {
	const held = 1.1 // s
	for e, mark := range ping.Marks.All(v.Frame) {
		if c := v.Character(e); c != nil && v.Since(mark.Began()) < held {
			c.Motion.Points = true
			c.Motion.Target = markPlace(v, mark)
		}
	}
	for e := range player.Players.All(v.Frame) {
		if c := v.Character(e); c != nil && v.Time < present.State[shouting](v, e).until {
			c.Snarl = 1
		}
	}
}

func markPlace(v *present.View, mark *ping.Mark) geom.Vec3 {
	if v.Frame.Stores().Alive(mark.Target()) {
		return v.Center(ragdoll.Core(v.Frame, mark.Target()))
	}
	return mark.Place()
}

func answerPing(v *present.View, event *world.Event) {
	e := event.Entity
	if event.Kind != ping.Pinged && event.Kind != ping.Shouted || !player.IsPlayer(v.Frame, e) {
		return
	}
	person := v.Players[player.Players.Get(v.Frame, e).Number()]
	switch {
	case person.Muted && e != v.Avatar:
	case event.Kind == ping.Pinged:
		v.PlayAt(pingCue, e, event.Position)
	case !person.Talking: // Who shouts into a microphone has a voice already.
		v.PlayOn(shoutCue, e, 1)
		present.State[shouting](v, e).until = v.Time + 0.35
	}
}

// drawOwnPointing raises the player's own arm toward their mark.
func drawOwnPointing(s *present.Scene) {
	c := s.Character(s.Avatar)
	if c == nil {
		return
	}
	weight, target := c.Point()
	if weight == 0 {
		return
	}
	shoulder := geom.V(0.42, -0.5, -0.2)
	way := s.Camera.Unapply(target).Unit().Scale(0.72).Add(geom.V(-0.14, 0.2, 0)) // short of the mark, not over it
	s.AddOwnLimb(present.OwnLimb{
		Limb: figure.UpperArmR, Socket: shoulder, Tip: geom.NoTurn(), Scale: 1.2,
		Reach: figure.Reach{Way: geom.V(0.1, -0.5, -0.2).Lerp(way, weight), Flare: 1.2, Slack: 0.02, Elastic: 0.5},
	})
}

// drawPings shows each mark through walls, in its player's colour, or the way to it if it is off the screen.
func drawPings(h *present.HUD) {
	const fade, ripple = 0.5, 0.6 // s
	for e, mark := range ping.Marks.All(h.Frame) {
		if !player.IsPlayer(h.Frame, e) {
			continue
		}
		age, place := max(h.Since(mark.Began()), 0), markPlace(h.View, mark)
		tone, lens := playerTone(player.Players.Get(h.Frame, e).Number()), h.Lens
		lens.Canvas = h.Faded((ping.Lasts - age) / fade)
		at, shown := lens.OnScreen(place)
		if !shown {
			lens.Bearing(place, tone)
			continue
		}
		lens.Faded(1-age/ripple).Arc(at.X, at.Y, 10+70*age, 0, 2*geom.Pi, 3, tone)
		lens.Arc(at.X, at.Y, 9, 0, 2*geom.Pi, 3, tone)
		top := at.Y - 16 - 40*geom.Exp(-12*age) - 3*geom.Abs(figure.Sin(4*age))
		lens.Arrowhead(canvas.Point{X: at.X, Y: top}, canvas.Point{Y: 1}, tone)
		if words := markWords(h.View, e, mark.Target()); words != "" {
			drawPill(lens.Canvas, at.X, top-42, 15, canvas.Parchment, words)
		}
	}
}

// markWords names who has pinged, for the others, and gives the weight of a thing where that counts.
func markWords(v *present.View, e, target ecs.Entity) string {
	var words []string
	if e != v.Avatar {
		words = append(words, playerName(v, e))
	}
	if mass, _ := ragdoll.Momentum(v.Frame, target); target == e {
		words = append(words, "Help!")
	} else if mass > 0 && grab.Strength(v.Frame, e).Set && !v.Frame.Physics.Joined(v.Frame.Body(target)) {
		words = append(words, fmt.Sprintf("%.0f kg", max(mass, 1)))
	}
	return strings.Join(words, ": ")
}

func hasPinged(v *present.View) bool { return ping.Marks.Has(v.Frame, v.Avatar) }
