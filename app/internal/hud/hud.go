//go:build cgo

package hud

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/hud/feed"
	"tumbledown/app/internal/hud/hints"
	"tumbledown/app/internal/sound"
	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
)

const margin = 20 // between the feed and the edges of the picture

// HUD remembers the lines that are still on show, and what the player has learned.
type HUD struct {
	feed.Feed
	Chat feed.Chat

	presenters present.List
	painter    painter
	tutor      *hints.Tutor
	frame      present.HUD // kept for its memory
}

// New returns a HUD that writes in a font. It passes over the hints in a list, and adds those that are learned to it.
func New(font *imgui.Font, presenters present.List, learned *[]string) *HUD {
	return &HUD{
		presenters: presenters, painter: painter{font: font, widths: map[phrase]float32{}},
		tutor: hints.NewTutor(presenters.Hints(), learned),
	}
}

// ResetHints has every hint shown again.
func (h *HUD) ResetHints() { h.tutor.Reset() }

// State is what the HUD shows.
type State struct {
	View  *present.View // as last updated
	Sound *sound.Sound

	// Label returns what to press for an action or a key of the program, such as "jump" or "mute", and for "move"
	// and "look".
	Label     func(name string) string
	Area      image.Rectangle // of the window that the picture is in; empty is all of it
	TextScale float32         // 0 is 1
	NoHints   bool
	Traces    bool // shows how each voice comes
	Paused    bool
	Typing    bool // a line of chat
}

func (h *HUD) begin(s *State) *present.HUD {
	v := s.View
	c := h.painter.begin(imgui.BackgroundDrawList(), s.TextScale, s.Area)
	h.frame = present.HUD{
		View: v, Lens: c.Through(v.Camera.Pose, v.Camera.FieldOfView),
		Label: s.Label, NoHints: s.NoHints, Prompts: h.frame.Prompts,
		Chat: h.Chat.Lines(v.Time, s.Typing),
	}
	return &h.frame
}

// DrawChat draws only the chat, for a page that leaves room for it.
func (h *HUD) DrawChat(s State) {
	frame := h.begin(&s)
	frame.FeedEnd = margin
	frame.DrawChat()
}

// Draw draws the HUD under ImGui's windows.
func (h *HUD) Draw(s State) {
	frame := h.begin(&s)
	v, c := s.View, frame.Canvas

	frame.DrawMarks()
	frame.FeedEnd = drawFeed(c, h.Lines(v.Time), v.Time)
	drawObjective(c, h.presenters.Objective(v.Frame), v.Frame.ObjectiveComplete)
	if !s.NoHints && !s.Typing { // What a replay or a script does teaches the player nothing.
		drawHint(frame, h.tutor.Update(v))
	}
	if frame.Aiming() {
		c.Faded(0.6).Disc(c.Width/2, c.Height/2, 4, canvas.Ink)
		c.Disc(c.Width/2, c.Height/2, 2.5, canvas.Parchment)
	}
	frame.DrawItems()
	drawVoices(frame.Lens, &s)
	if top := c.Height * 0.13; s.Paused {
		c.CenteredText(top, 34, canvas.Parchment, "Time is frozen")
		c.DrawKeys(top+46, 16, frame.Key("pause", "Play on"), frame.Key("step", "Nudge it on"))
	}
}

func drawObjective(c canvas.Canvas, objective string, complete bool) {
	if objective == "" {
		return
	}
	title := "OBJECTIVE"
	tone := canvas.Gold
	if complete {
		title = "OBJECTIVE COMPLETE"
		tone = canvas.Green
	}
	size := c.Fit(19, c.Measure(objective, 19)+40)
	c.Faded(0.6).Box(20, 20, max(c.Measure(objective, size), c.Measure(title, 12))+38, 56, 10, canvas.Ink)
	c.Box(29, 29, 4, 38, 2, tone)
	c.Text(42, 29, 12, tone, title)
	c.Text(42, 46, size, canvas.Parchment, objective)
}

// drawFeed wraps a long line, such as a fault's, to leave the top of the picture's middle to the game.
func drawFeed(c canvas.Canvas, lines []feed.Line, now float32) (end float32) {
	const size, leading, middle, narrowest = 16, 20, 140, 240
	y := float32(margin)
	for _, line := range lines {
		age := now - line.Posted
		rows, width := c.Wrap(line.Text, size, max(c.Width/2-middle, narrowest))
		x, height := c.Width-margin-width-24, leading*float32(len(rows))+8
		faded := c.Faded(min(0.3+age*6, feed.Seconds-age))
		faded.Faded(0.6).Box(x, y, width+24, height, 14, canvas.Ink)
		for i, row := range rows {
			faded.Text(x+12, y+5+leading*float32(i), size, canvas.Parchment, row)
		}
		y += (height + 4) * min(3*(feed.Seconds-age), 1)
	}
	return y
}

// drawHint draws a card that rises into place, and is ticked off when the player has done as it says.
func drawHint(h *present.HUD, card hints.Card) {
	if card.Hint == nil || h.AvatarDown {
		return
	}
	key := canvas.Key{Text: card.Text}
	if card.Action != "" {
		key.Cap = h.Label(card.Action)
	}
	c := h.Faded(card.Opacity)
	size := c.Fit(21, c.KeyWidth(key, 21)+90)
	width := c.KeyWidth(key, size) + 66
	x, y := (c.Width-width)/2, c.Height-118+14*(1-card.Opacity)
	middle := y + size/2
	c.Faded(0.72).Box(x, middle-25, width, 50, 25, canvas.Ink)
	if card.Learned {
		c.Disc(x+25, middle, 14, canvas.Green)
		c.Line(x+18, middle, x+23.5, middle+6, 3.5, canvas.Ink)
		c.Line(x+22, middle+6, x+32, middle-6, 3.5, canvas.Ink)
	} else {
		c.Disc(x+25, middle, 14, canvas.Gold)
		c.Exclamation(x+25, middle, 9, canvas.Ink)
	}
	c.DrawKey(x+48, y, size, key)
}
