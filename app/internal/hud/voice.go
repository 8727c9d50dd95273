//go:build cgo

package hud

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/sound"
	"tumbledown/sim/geom"
)

// drawVoices draws the microphone's state and any fault of a device. With traces, it shows how each voice comes.
func drawVoices(l lens, s *State) {
	for i := range s.Sound.Voices() {
		if voice := &s.Sound.Voices()[i]; s.Traces && voice.Avatar != 0 && !voice.Local {
			drawTrace(l, voice)
		}
	}
	drawMicrophone(l.canvas, 20, l.height-58, s.Sound, &s.Labels)
	if text, seconds := s.Sound.Notice(); seconds > 0 {
		l.faded(seconds).centred(96, 16, parchment, text)
	}
}

// DrawMicrophone draws only the microphone's state, over ImGui's windows, for a screen that has no other HUD.
func (h *HUD) DrawMicrophone(s State) {
	if state, _ := s.Sound.Microphone(); state != sound.Unchosen {
		c := newCanvas(&h.font, cmp.Or(s.TextScale, 1), s.Area)
		c.list = imgui.ForegroundDrawListViewportPtr()
		drawMicrophone(c, c.width/2-60, c.height-80, s.Sound, &s.Labels)
	}
}

func drawMicrophone(c canvas, left, top float32, s *sound.Sound, labels *Labels) {
	state, _ := s.Microphone()
	tone, says := parchment, hint{labels.Mute, "Mute"}
	switch {
	case state == sound.Closed:
		return
	case state == sound.Unchosen:
		tone = red
		says.does = "Choose how to talk"
	case state == sound.Muted:
		tone = red
		says.does = "Unmute"
	case state == sound.Failing:
		tone, says = red, hint{does: "No microphone"}
	case state == sound.Sending:
		tone, says = green, hint{does: "Talking"}
	case s.Settings.PushToTalk:
		says = hint{labels.Talk, "Hold to talk"}
	}
	c.faded(0.55).box(left, top, c.hintWidth(says, 15)+54, 38, 19, ink)
	drawMicrophoneSign(c, left+21, top+19, 11, tone, tone == red)
	c.hint(left+40, top+11, 15, says)
}

// drawMicrophoneSign draws about a middle, and reaches a radius up and down.
func drawMicrophoneSign(c canvas, x, y, radius float32, tone color.NRGBA, struck bool) {
	thickness := 0.16 * radius * c.scale
	c.box(x-0.32*radius, y-radius, 0.64*radius, 1.25*radius, 0.32*radius, tone)
	c.list.PathArcTo(c.pixel(x, y-0.05*radius), 0.62*radius*c.scale, 0, geom.Pi)
	c.list.PathStrokeV(c.pack(tone), 0, thickness)
	c.box(x-0.08*radius, y+0.55*radius, 0.16*radius, 0.45*radius, 0, tone)
	if struck {
		from, to := c.pixel(x-0.85*radius, y-0.95*radius), c.pixel(x+0.85*radius, y+0.85*radius)
		c.list.AddLineV(from, to, c.pack(ink), 3*thickness)
		c.list.AddLineV(from, to, c.pack(tone), thickness)
	}
}

// drawTrace draws a voice's ray, green if it is clear, and then its path, red if that does not arrive.
func drawTrace(l lens, voice *sound.Voice) {
	t := &voice.Trace
	rayTone := red
	pathTone := gold
	way := fmt.Sprint("corners: ", voice.Trace.Corners)
	switch {
	case !t.Blocked:
		rayTone, way = green, "in sight"
	case t.Sealed:
		pathTone, way = red, "no path"
	}
	l.line(t.From.Add(geom.Up(-0.3)), t.To, rayTone) // From the very eyes, it would be a dot.
	l.dot(t.To, rayTone)
	for i, corner := range t.Path {
		l.line(t.Path[max(i-1, 0)], corner, pathTone)
		l.dot(corner, pathTone)
	}
	if x, y, ahead := l.find(t.To); ahead {
		l.text(x+12, y-8, 15, parchment, fmt.Sprintf("%.1f m · %s\nlevel %.2f · %.0f Hz",
			t.From.Distance(t.To), way, voice.Place.Level, voice.Place.Cutoff))
	}
}
