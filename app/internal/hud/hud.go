//go:build cgo

package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/feature/stamina"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

const (
	grabKey = "Left click"
	kickKey = "Right click"

	messageSeconds = 5
)

// HUD remembers the events that are still on show.
type HUD struct {
	font        *imgui.Font
	message     string
	messageTick world.Tick
	respawnTick world.Tick
}

// New returns a HUD that writes in a font.
func New(font *imgui.Font) *HUD { return &HUD{font: font} }

// State is what the HUD shows.
type State struct {
	Frame      *world.Frame
	Avatar     ecs.Entity // the local one, or zero
	Target     ecs.Entity // what a grab would take
	WantsMouse bool       // the mouse is free, and a click would take it back
	Paused     bool
}

// Present answers an event.
func (h *HUD) Present(event world.Event, avatar ecs.Entity) {
	switch {
	case event.Kind == world.GameMessage:
		h.message, h.messageTick = event.Text, event.Tick
	case event.Kind == fall.Respawned && event.Entity == avatar:
		h.respawnTick = event.Tick
	}
}

// Draw draws the HUD under ImGui's windows.
func (h *HUD) Draw(s State) {
	c := newCanvas(h.font)
	since := func(tick world.Tick) float32 { return float32(s.Frame.Tick-tick) * world.Dt }
	if h.respawnTick != 0 {
		c.faded(1-since(h.respawnTick)/0.6).box(0, 0, c.width, c.height, 0, ink)
	}
	drawObjective(c, s.Frame)
	if age := since(h.messageTick); h.message != "" && age < messageSeconds {
		c.faded(min(0.3+age*6, messageSeconds-age)).centred(c.height*0.24+20*geom.Exp(-8*age), 54, gold, h.message)
	}
	if owner := ragdoll.Owners.Get(s.Frame, s.Avatar); owner != nil {
		drawStruggle(c, s, owner)
	} else if s.Avatar != 0 {
		drawCrosshair(c, s)
		drawStamina(c, stamina.Staminas.Get(s.Frame, s.Avatar))
	}
	c.faded(0.9).hints(c.height-34, 15,
		hint{"W A S D", "Move"}, hint{"Space", "Jump"}, hint{"Shift", "Sprint"}, hint{grabKey, "Grab"}, hint{kickKey, "Kick"},
		hint{"F1", "Inspector"}, hint{"F2", "Sound"}, hint{"Esc", "Free the mouse"})
	switch {
	case s.Paused:
		c.centred(c.height*0.13, 34, parchment, "Paused")
		c.hints(c.height*0.13+46, 16, hint{"P", "Play on"}, hint{".", "One tick"})
	case s.WantsMouse:
		c.centred(c.height*0.13, 34, parchment, "Click to play")
		c.hints(c.height*0.13+46, 16, hint{"Ctrl Q", "Quit"})
	}
}

func drawObjective(c canvas, f *world.Frame) {
	objective := f.Library().String(f.Settings().Objective)
	if objective == "" && (enemy.Enemies.Len(f) > 0 || f.ObjectiveComplete) {
		objective = "Throw the monster off the map"
	}
	if objective == "" {
		return
	}
	title, tone := "OBJECTIVE", gold
	if f.ObjectiveComplete {
		title, tone = "OBJECTIVE COMPLETE", green
	}
	c.faded(0.55).box(20, 20, max(c.measure(objective, 21), c.measure(title, 13))+38, 62, 8, ink)
	c.box(28, 30, 4, 42, 2, tone)
	c.plain(42, 30, 13, tone, title)
	c.plain(42, 48, 21, parchment, objective)
}

func drawCrosshair(c canvas, s State) {
	middle, below := c.point(c.width/2, c.height/2), c.height-92
	c.list.AddCircleFilled(middle, 4*c.scale, c.faded(0.6).pack(ink))
	c.list.AddCircleFilled(middle, 2.5*c.scale, c.pack(parchment))
	switch grabber := grab.Grabbers.Get(s.Frame, s.Avatar); {
	case grabber != nil && grabber.Held() != 0:
		c.hints(below, 20, hint{kickKey, "Throw"}, hint{grabKey, "Drop"})
	case s.Target != 0:
		c.list.AddCircleV(middle, 12*c.scale, c.faded(0.6).pack(ink), 0, 4.5*c.scale)
		c.list.AddCircleV(middle, 12*c.scale, c.pack(gold), 0, 2.5*c.scale)
		c.hints(below, 20, hint{grabKey, "Grab"})
	case facesSomeone(s.Frame, s.Avatar):
		c.hints(below, 20, hint{kickKey, "Kick it over"})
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
		if e != avatar && !ragdoll.Owners.Has(f, e) && f.Center(e).Distance(hit) < config.Radius+girth && !f.Blocked(f.Center(avatar), f.Center(e)) {
			return true
		}
	}
	return false
}

// drawStamina shows only while some is missing.
func drawStamina(c canvas, s *stamina.Stamina) {
	if s == nil {
		return
	}
	tone := green
	if s.Spent() {
		tone = red
	}
	c.faded((1-s.Amount)*20).bar(c.height-122, 200, 7, s.Amount, tone)
}

func drawStruggle(c canvas, s State, owner *ragdoll.Owner) {
	seconds, carried := owner.TimeLeft()
	top := c.height - 170
	if carried {
		c.centred(top, 30, gold, "You are being carried!")
		return
	}
	total := ragdoll.Configs.Of(s.Frame, ragdoll.Ragdollables.Get(s.Frame, s.Avatar).Config).DownTime
	c.centred(top, 30, gold, "Knocked down!")
	c.bar(top+45, 280, 10, 1-seconds/total, gold)
	c.hints(top+76, 20, hint{"Space", "Struggle to get up"})
}
