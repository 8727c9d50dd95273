//go:build cgo

package hud

import (
	"fmt"
	"image/color"

	"tumbledown/app/internal/sound"
	"tumbledown/app/view"
	"tumbledown/sim/geom"
)

// DrawVoices draws nameplates, the microphone's state and any fault of a device. With traces, it shows how each voice comes.
func (h *HUD) DrawVoices(s *sound.Sound, v *view.View, traces bool) {
	c := newCanvas(h.font)
	camera, fieldOfView := v.Camera()
	l, unseen := newLens(c, camera, fieldOfView), c.height-150
	for i := range s.Voices() {
		voice := &s.Voices()[i]
		if voice.Avatar == 0 || voice.Local {
			continue
		}
		if traces {
			drawTrace(l, voice)
		}
		muted := s.Settings.Friend(voice.Name).Muted
		if !drawNameplate(l, v.Overhead(voice.Avatar), voice, muted) && voice.Talking && !muted && voice.Place.Level > 0 {
			drawName(c, 20, unseen, 16, voice, false) // Who talks from out of sight is listed over the microphone.
			unseen -= 32
		}
	}
	drawMicrophone(c, s)
	if text, seconds := s.Notice(); seconds > 0 {
		c.faded(seconds).centred(96, 16, parchment, text)
	}
}

// drawNameplate reports whether it is in sight.
func drawNameplate(l lens, overhead geom.Vec3, voice *sound.Voice, muted bool) bool {
	const farthest = 30 // m
	x, y, ahead := l.find(overhead)
	distance := overhead.Distance(l.camera.Position)
	if !ahead || x < 0 || x > l.width || y < 0 || y > l.height || voice.Name == "" || voice.Trace.Blocked || distance > farthest {
		return false
	}
	size := geom.Floor(geom.Clamp(22-distance/2, 13, 20)) // Each size costs a font's worth of glyphs.
	drawName(l.faded((farthest-distance)/5), x-nameWidth(l.canvas, size, voice, muted)/2, y-1.6*size, size, voice, muted)
	return true
}

func nameWidth(c canvas, size float32, voice *sound.Voice, muted bool) float32 {
	if voice.Talking || muted {
		return c.measure(voice.Name, size) + 2.2*size
	}
	return c.measure(voice.Name, size) + size
}

// drawName draws a name on a plate, with bars that dance to the voice.
func drawName(c canvas, x, y, size float32, voice *sound.Voice, muted bool) {
	width, tone := nameWidth(c, size, voice, muted), parchment
	c.faded(0.6).box(x, y, width, 1.6*size, 0.8*size, ink)
	switch left, middle := x+width-1.4*size, y+0.8*size; {
	case muted:
		drawMicrophoneSign(c, left+0.4*size, middle, 0.5*size, red, true)
	case voice.Talking:
		tone = green
		for i, share := range [...]float32{0.55, 1, 0.7} {
			height := size * (0.2 + 0.8*share*voice.Mouth)
			c.box(left+0.32*size*float32(i), middle-height/2, 0.2*size, height, 0.1*size, green)
		}
	}
	c.plain(x+size/2, y+0.27*size, size, tone, voice.Name)
}

func drawMicrophone(c canvas, s *sound.Sound) {
	state, _ := s.Microphone()
	tone, words := parchment, "M mutes"
	switch {
	case state == sound.Closed:
		return
	case state == sound.Muted:
		tone, words = red, "Muted. M unmutes"
	case state == sound.Failing:
		tone, words = red, "No microphone"
	case state == sound.Sending:
		tone, words = green, "Talking"
	case s.Settings.PushToTalk:
		words = "Hold V to talk"
	}
	top := c.height - 110
	c.faded(0.55).box(20, top, c.measure(words, 16)+54, 38, 19, ink)
	drawMicrophoneSign(c, 41, top+19, 11, tone, tone == red)
	c.plain(60, top+10, 16, tone, words)
}

// drawMicrophoneSign draws about a middle, and reaches a radius up and down.
func drawMicrophoneSign(c canvas, x, y, radius float32, tone color.NRGBA, struck bool) {
	thickness := 0.16 * radius * c.scale
	c.box(x-0.32*radius, y-radius, 0.64*radius, 1.25*radius, 0.32*radius, tone)
	c.list.PathArcTo(c.point(x, y-0.05*radius), 0.62*radius*c.scale, 0, geom.Pi)
	c.list.PathStrokeV(c.pack(tone), 0, thickness)
	c.box(x-0.08*radius, y+0.55*radius, 0.16*radius, 0.45*radius, 0, tone)
	if struck {
		from, to := c.point(x-0.85*radius, y-0.95*radius), c.point(x+0.85*radius, y+0.85*radius)
		c.list.AddLineV(from, to, c.pack(ink), 3*thickness)
		c.list.AddLineV(from, to, c.pack(tone), thickness)
	}
}

// drawTrace draws a voice's ray, green if it is clear, and then its path, red if that does not arrive.
func drawTrace(l lens, voice *sound.Voice) {
	t, rayTone, pathTone, way := &voice.Trace, red, gold, fmt.Sprint("corners: ", voice.Trace.Corners)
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
		l.text(x+12, y-8, 15, parchment, fmt.Sprintf("%.1f m · %s\nlevel %.2f · %.0f Hz", t.From.Distance(t.To), way, voice.Place.Level, voice.Place.Cutoff))
	}
}
