//go:build cgo

package menu

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/device"
	"tumbledown/app/internal/settings"
	"tumbledown/app/internal/sound"
	"tumbledown/internal/ui"
	"tumbledown/sim/geom"
)

// metered is the ends of the meter and of the threshold over it, in dB.
var metered = settings.Range{Least: -70, Most: -10}

// soundPage is what the settings' page of sound remembers.
type soundPage struct {
	speakers, microphones deviceList
	meter                 float32 // from 0 to 1; it falls slowly
}

func (m *Menu) drawSound() {
	s := &m.Sound.Settings
	speakersFault, microphoneFault := m.Sound.Faults()
	ui.Heading("Hearing")
	m.pickDevice("Speakers", m.speakers.names(device.Speakers), &s.Speakers, speakersFault)
	m.percent("Volume", &s.Volume, 100)
	m.percent("Game sounds", &s.Effects, 200)
	m.percent("Music", &s.Music, 200)
	m.percent("Voices", &s.Voices, 200)
	m.section("Talking")
	m.pickDevice("Microphone", m.microphones.names(device.Microphone), &s.Microphone, microphoneFault)
	m.drawTalking()
	m.drawFriendsVoices()
}

func (m *Menu) percent(label string, share *float32, most float32) (changed bool) {
	value := 100 * *share
	changed = m.slider(label, &value, settings.Range{Most: most}, 5, "%.0f%%")
	if changed {
		*share = value / 100
	}
	return changed
}

func (m *Menu) drawTalking() {
	s := &m.Sound.Settings
	m.toggle("Muted", &s.Muted)
	m.drawWayToTalk()
	// A test ends as soon as this is no longer drawn.
	testing := m.Sound.Testing()
	m.toggle("Test the microphone", &testing)
	if testing {
		m.Sound.TestMicrophone()
	}
	m.drawMeter()
	imgui.BeginDisabledV(s.PushToTalk)
	m.slider("Send what is louder than", &s.Threshold, metered, 1, "%.0f dB")
	imgui.EndDisabled()
	m.slider("Microphone boost", &s.Boost, settings.Boost, 1, "%+.0f dB")
	ui.Dim("The microphone is open only online, or in the test. Your speech should pass the white mark, " +
		"and the room's noise should not.")
}

func (m *Menu) drawWayToTalk() {
	const open, pushed, unchosen = 0, 1, 2
	s := &m.Sound.Settings
	ways := []string{"Open microphone", "Push to talk"}
	way := open
	if s.PushToTalk {
		way = pushed
	} else if !s.OpenMicrophone {
		ways = append(ways, "Not chosen yet")
		way = unchosen
	}
	if m.choice("How you talk", &way, ways...) {
		s.OpenMicrophone = way == open
		s.PushToTalk = way == pushed
	}
}

func (m *Menu) drawMeter() {
	along := func(level float32) float32 {
		return geom.Clamp((level-metered.Least)/(metered.Most-metered.Least), 0, 1)
	}
	s := &m.Sound.Settings
	_, level := m.Sound.Microphone()
	m.meter = max(along(level), m.meter-1.2*imgui.CurrentIO().DeltaTime())
	tone := imgui.Vec4{X: 0.55, Y: 0.5, Z: 0.6, W: 1}
	if m.meter > along(s.Threshold) || s.PushToTalk {
		tone = imgui.Vec4{X: 0.59, Y: 0.89, Z: 0.47, W: 1}
	}
	m.row("How loud you are")
	imgui.PushStyleColorVec4(imgui.ColPlotHistogram, tone)
	imgui.ProgressBarV(m.meter, imgui.Vec2{X: -1}, " ")
	imgui.PopStyleColor()
	if low, high := imgui.ItemRectMin(), imgui.ItemRectMax(); !s.PushToTalk {
		x := geom.Lerp(low.X, high.X, along(s.Threshold))
		imgui.WindowDrawList().AddLineV(imgui.Vec2{X: x, Y: low.Y}, imgui.Vec2{X: x, Y: high.Y}, faded(parchment, 1), 2)
	}
}

// drawFriendsVoices gives each other player a volume of their own.
func (m *Menu) drawFriendsVoices() {
	for number := range m.Sound.Voices() {
		if voice := &m.Sound.Voices()[number]; voice.Avatar != 0 && !voice.Local && voice.ID != "" {
			m.drawVoice(voice, number)
		}
	}
	for i := range m.Sound.Spectators() {
		if voice := &m.Sound.Spectators()[i]; voice.ID != "" && m.Session.Status.SpectatorsHeard {
			m.drawVoice(voice, len(m.Sound.Voices())+i)
		}
	}
}

func (m *Menu) drawVoice(voice *sound.Voice, number int) {
	title, friend := voice.Name, voice.Friend
	if voice.Talking {
		title += " is talking"
	}
	m.section(title)
	imgui.PushIDInt(int32(number))
	turned := m.percent("Volume", &friend.Volume, 200)
	if m.toggle("Mute voice and chat", &friend.Muted) || turned {
		m.Sound.Settings.SetFriend(voice.ID, friend)
	}
	imgui.PopID()
}

// pickDevice is a list that drops down, since devices have long names. Left and right step through it too.
func (m *Menu) pickDevice(label string, names []string, chosen *string, fault error) {
	const systems = "The system's choice"
	names = slices.Concat([]string{""}, names)
	m.row(label)
	if imgui.BeginCombo("##"+label, cmp.Or(*chosen, systems)) {
		for i, name := range names {
			if ui.Choice(i, cmp.Or(name, systems), name == *chosen) {
				*chosen = name
			}
		}
		imgui.EndCombo()
	} else if by := nudge(); by != 0 {
		*chosen = names[(slices.Index(names, *chosen)+by+len(names))%len(names)]
	}
	if fault != nil {
		ui.Alarm("Not working: " + fault.Error() + ".")
	}
}

// deviceList asks the system for its devices off the window's thread, so that one that is plugged in soon shows.
type deviceList struct {
	found  atomic.Pointer[[]string]
	asking atomic.Bool
	asked  time.Time
}

func (l *deviceList) names(kind device.Kind) []string {
	if time.Since(l.asked) > 2*time.Second && l.asking.CompareAndSwap(false, true) {
		l.asked = time.Now()
		go func() {
			l.found.Store(new(device.Names(kind)))
			l.asking.Store(false)
		}()
	}
	if found := l.found.Load(); found != nil {
		return *found
	}
	return nil
}
