//go:build cgo

package hud

import (
	"cmp"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/hud/feed"
	"tumbledown/app/internal/hud/hints"
	"tumbledown/app/internal/sound"
	"tumbledown/app/view"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/feature/stamina"
	"tumbledown/sim/world"
)

// HUD remembers the news that is still on show, and what the player has learned.
type HUD struct {
	font typeface
	feed.News
	coach hints.Coach
}

// New returns a HUD that writes in a font.
func New(font *imgui.Font) *HUD {
	return &HUD{font: typeface{Font: font, widths: map[phrase]float32{}}}
}

// State is what the HUD shows.
type State struct {
	View  *view.View               // as last updated
	Sound *sound.Sound             // for who talks; may be nil
	Names [world.MaxPlayers]string // one that is empty is shown by its number

	Area      image.Rectangle // of the window that the picture is in; empty is all of it
	Labels    Labels
	TextScale float32 // 0 is 1
	NoHints   bool
	Traces    bool // shows how each voice comes
	Paused    bool
}

// Draw draws the HUD under ImGui's windows.
func (h *HUD) Draw(s State) {
	f, avatar := s.View.Frame, s.View.Avatar
	c := newCanvas(&h.font, cmp.Or(s.TextScale, 1), s.Area)
	camera, fieldOfView := s.View.Camera()
	l := newLens(c, camera, fieldOfView)

	drawMarks(l, &s)
	drawNameplates(l, &s)
	h.Update(f, &s.Names, s.View.Time())
	drawNews(c, &h.News, s.View)
	drawObjective(c, f)
	if card := h.coach.Update(f, avatar); !s.NoHints && !ragdoll.Owners.Has(f, avatar) {
		drawLesson(c, card, &s.Labels)
	}
	if owner := ragdoll.Owners.Get(f, avatar); owner != nil {
		drawStruggle(c, &s, owner)
	} else if avatar != 0 {
		drawCrosshair(c, &s)
		drawStamina(c, stamina.Staminas.Get(f, avatar))
	}
	if s.Sound != nil {
		drawVoices(l, &s)
	}
	if top := c.height * 0.13; s.Paused {
		c.centred(top, 34, parchment, "Paused")
		c.hints(top+46, 16, hint{s.Labels.Pause, "Play on"}, hint{s.Labels.Step, "One tick"})
	}
}

func drawObjective(c canvas, f *world.Frame) {
	objective := feed.Objective(f)
	if objective == "" {
		return
	}
	title, tone := "OBJECTIVE", gold
	if f.ObjectiveComplete {
		title, tone = "OBJECTIVE COMPLETE", green
	}
	size := c.fit(19, c.measure(objective, 19)+40)
	c.faded(0.6).box(20, 20, max(c.measure(objective, size), c.measure(title, 12))+38, 56, 10, ink)
	c.box(29, 29, 4, 38, 2, tone)
	c.plain(42, 29, 12, tone, title)
	c.plain(42, 46, size, parchment, objective)
}

// drawNews draws the dark of a respawn, the game's message, and the feed.
func drawNews(c canvas, n *feed.News, v *view.View) {
	since := func(tick world.Tick) float32 { return (float32(v.Frame.Tick-tick) + v.Blend - 1) * world.Dt }
	if n.RespawnTick != 0 {
		c.faded(1-since(n.RespawnTick)/0.6).box(0, 0, c.width, c.height, 0, ink)
	}
	if age := since(n.MessageTick); n.Message != "" && age < feed.MessageSeconds {
		headline := ""
		if n.MessageTick == n.VictoryTick {
			headline = "VICTORY!"
		}
		c.faded(min(0.3+age*6, feed.MessageSeconds-age)).banner(c.height*0.25, age, headline, n.Message)
	}
	y := float32(20)
	for _, line := range n.Feed {
		const size = 16
		age := v.Time() - line.Posted
		width := c.measure(line.Text, size) + 24
		x, faded := max(c.width-20-width, 20), c.faded(min(0.3+age*6, feed.FeedSeconds-age))
		faded.faded(0.6).box(x, y, width, 28, 14, ink)
		faded.plain(x+12, y+5, size, parchment, line.Text)
		y += 32 * min(3*(feed.FeedSeconds-age), 1)
	}
}
