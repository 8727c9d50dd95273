//go:build cgo

package hud

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/sound"
	"tumbledown/app/present/canvas"
	"tumbledown/sim/geom"
)

// drawVoices draws the microphone's state. With traces, it shows how each voice comes.
func drawVoices(l canvas.Lens, s *State) {
	for i := range s.Sound.Voices() {
		if voice := &s.Sound.Voices()[i]; s.Traces && voice.Avatar != 0 && !voice.Local {
			drawTrace(l, voice)
		}
	}
	drawMicrophone(l.Canvas, 20, l.Height-58, s)
}

// DrawMicrophone draws only the microphone's state, over ImGui's windows, for a screen that has no other HUD.
func (h *HUD) DrawMicrophone(s State) {
	if state, _ := s.Sound.Microphone(); state != sound.Unchosen {
		c := h.painter.begin(imgui.ForegroundDrawListViewportPtr(), s.TextScale, s.Area)
		drawMicrophone(c, c.Width/2-60, c.Height-80, &s)
	}
}

func drawMicrophone(c canvas.Canvas, left, top float32, s *State) {
	state, _ := s.Sound.Microphone()
	if state == sound.Closed {
		return
	}
	tone := canvas.Parchment
	key := canvas.Key{Cap: s.Label("mute"), Text: "Mute"}
	switch {
	case state == sound.Unchosen:
		tone = canvas.Red
		key.Text = "Choose how to talk"
	case state == sound.Muted:
		tone = canvas.Red
		key.Text = "Unmute"
	case state == sound.Failing:
		tone = canvas.Red
		key = canvas.Key{Text: "No microphone"}
	case state == sound.Sending:
		tone = canvas.Green
		key = canvas.Key{Text: "Talking"}
	case s.Sound.Settings.PushToTalk:
		key = canvas.Key{Cap: s.Label("talk"), Text: "Hold to talk"}
	}
	c.Faded(0.55).Box(left, top, c.KeyWidth(key, 15)+54, 38, 19, canvas.Ink)
	c.Microphone(left+21, top+19, 11, tone, tone == canvas.Red)
	c.DrawKey(left+40, top+11, 15, key)
}

// drawTrace draws a voice's ray, green if it is clear, and then its path, red if that does not arrive.
func drawTrace(l canvas.Lens, voice *sound.Voice) {
	t := &voice.Trace
	rayTone := canvas.Red
	pathTone := canvas.Gold
	route := fmt.Sprint("corners: ", t.Corners)
	switch {
	case !t.Blocked:
		rayTone = canvas.Green
		route = "in sight"
	case t.Sealed:
		pathTone = canvas.Red
		route = "no path"
	}
	l.WorldLine(t.From.Add(geom.Up(-0.3)), t.To, rayTone) // From the very eyes, it would be a dot.
	l.WorldDot(t.To, rayTone)
	for i, corner := range t.Path {
		l.WorldLine(t.Path[max(i-1, 0)], corner, pathTone)
		l.WorldDot(corner, pathTone)
	}
	if at, ahead := l.Project(t.To); ahead {
		l.OutlinedText(at.X+12, at.Y-8, 15, canvas.Parchment, fmt.Sprintf("%.1f m · %s\nlevel %.2f · %.0f Hz",
			t.From.Distance(t.To), route, voice.Place.Level, voice.Place.Cutoff))
	}
}
