//go:build cgo

package panel

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/device"
	"tumbledown/app/internal/sound"
	"tumbledown/internal/ui"
)

// The ends of the meter and of the threshold under it, in dB.
const quietest, loudest = -70, -10

// Panel shows a sound's settings, and changes them. The zero value is ready.
type Panel struct {
	speakers, microphones deviceList
	meter                 float32 // from 0 to 1; it falls slowly
}

// Draw shows the panel in the current window, which should be 29 times as wide as the font is high.
// A microphone test ends as soon as the panel is no longer drawn.
func (p *Panel) Draw(s *sound.Sound) {
	speakersFault, microphoneFault := s.Faults()
	ui.Heading("Hearing")
	p.speakers.draw("Speakers", device.Speakers, &s.Settings.Speakers, speakersFault)
	percent("Volume", &s.Settings.Volume, 100)
	percent("Game sounds", &s.Settings.Effects, 200)
	percent("Voices", &s.Settings.Voices, 200)
	drawFriends(s)
	imgui.Spacing()
	ui.Heading("Talking")
	p.microphones.draw("Microphone", device.Microphone, &s.Settings.Microphone, microphoneFault)
	p.drawTalking(s)
}

// row begins a line with its label, and leaves the rest of it to the next widget.
func row(label string) {
	imgui.AlignTextToFramePadding()
	imgui.TextUnformatted(label)
	imgui.SameLineV(8*imgui.FontSize(), -1)
	imgui.SetNextItemWidth(-1)
}

func percent(label string, share *float32, most float32) {
	row(label)
	percentSlider("##"+label, share, most)
}

func percentSlider(id string, share *float32, most float32) (changed bool) {
	value := 100 * *share
	if changed = imgui.SliderFloatV(id, &value, 0, most, "%.0f%%", imgui.SliderFlagsAlwaysClamp); changed {
		*share = value / 100
	}
	return changed
}

func (p *Panel) drawTalking(s *sound.Sound) {
	settings := &s.Settings
	row("Send")
	if imgui.RadioButtonBool("When I speak", !settings.PushToTalk) {
		settings.PushToTalk = false
	}
	if imgui.SameLine(); imgui.RadioButtonBool("Push to talk", settings.PushToTalk) {
		settings.PushToTalk = true
	}
	row("Boost")
	imgui.SliderFloatV("##boost", &settings.Boost, -12, 24, "%+.0f dB", imgui.SliderFlagsAlwaysClamp)
	imgui.BeginDisabledV(settings.PushToTalk)
	row("Threshold")
	imgui.SliderFloatV("##threshold", &settings.Threshold, quietest, loudest, "%.0f dB", imgui.SliderFlagsAlwaysClamp)
	imgui.EndDisabled()
	row("Level")
	p.drawMeter(s)
	row("")
	testing := s.Testing()
	if imgui.Checkbox("Test the microphone", &testing); testing {
		s.TestMicrophone()
	}
	imgui.SameLine()
	imgui.Checkbox("Muted", &settings.Muted)
	ui.Dim("The microphone is open only online, or in this test. Your speech should pass the white mark, and the room's noise should not.")
}

func (p *Panel) drawMeter(s *sound.Sound) {
	along := func(level float32) float32 { return min(max((level-quietest)/(loudest-quietest), 0), 1) }
	_, level := s.Microphone()
	p.meter = max(along(level), p.meter-1.2*imgui.CurrentIO().DeltaTime())
	tone := imgui.Vec4{X: 0.55, Y: 0.5, Z: 0.6, W: 1}
	if p.meter > along(s.Settings.Threshold) || s.Settings.PushToTalk {
		tone = imgui.Vec4{X: 0.59, Y: 0.89, Z: 0.47, W: 1}
	}
	imgui.PushStyleColorVec4(imgui.ColPlotHistogram, tone)
	imgui.ProgressBarV(p.meter, imgui.Vec2{X: -1}, " ")
	imgui.PopStyleColor()
	if low, high := imgui.ItemRectMin(), imgui.ItemRectMax(); !s.Settings.PushToTalk {
		x := low.X + (high.X-low.X)*along(s.Settings.Threshold)
		imgui.WindowDrawList().AddLineV(imgui.Vec2{X: x, Y: low.Y}, imgui.Vec2{X: x, Y: high.Y}, 0xffffffff, 2)
	}
}

// drawFriends gives each other player a row under the volume of all voices.
func drawFriends(s *sound.Sound) {
	for number := range s.Voices() {
		voice := &s.Voices()[number]
		if voice.Avatar == 0 || voice.Local || voice.Name == "" {
			continue
		}
		friend := s.Settings.Friend(voice.Name)
		imgui.PushIDInt(int32(number))
		row("")
		muting := imgui.Checkbox("Mute", &friend.Muted)
		imgui.SameLineV(0, imgui.FontSize())
		if imgui.SetNextItemWidth(8 * imgui.FontSize()); percentSlider("##volume", &friend.Volume, 200) || muting {
			s.Settings.SetFriend(voice.Name, friend)
		}
		if imgui.SameLine(); voice.Talking {
			ui.Text(voice.Name)
		} else {
			ui.Dim(voice.Name)
		}
		imgui.PopID()
	}
}

// deviceList asks the system for its devices off the window's thread, so that one that is plugged in soon shows.
type deviceList struct {
	names  atomic.Pointer[[]string]
	asking atomic.Bool
	asked  time.Time
}

func (l *deviceList) draw(label string, kind device.Kind, chosen *string, fault error) {
	const systems = "The system's choice"
	if time.Since(l.asked) > 2*time.Second && l.asking.CompareAndSwap(false, true) {
		l.asked = time.Now()
		go func() {
			l.names.Store(new(device.Names(kind)))
			l.asking.Store(false)
		}()
	}
	if row(label); imgui.BeginCombo("##"+label, cmp.Or(*chosen, systems)) {
		names := []string{""}
		if found := l.names.Load(); found != nil {
			names = append(names, *found...)
		}
		for i, name := range names {
			if ui.Choice(i, cmp.Or(name, systems), name == *chosen) {
				*chosen = name
			}
		}
		imgui.EndCombo()
	}
	if fault != nil {
		ui.Alarm("Not working: " + fault.Error() + ".")
	}
}
