//go:build cgo

package menu

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/settings"
	"tumbledown/gfx"
	"tumbledown/internal/ui"
	"tumbledown/sim/world"
)

func (m *Menu) drawSettings() {
	m.tabs(&m.settingsTab, "Game", "Controls", "Sound", "Video")
	[...]func(){m.drawGame, m.drawBindings, m.drawSound, m.drawVideo}[m.settingsTab]()
}

func (m *Menu) drawGame() {
	s := m.Settings
	m.drawName()
	m.slider("Mouse sensitivity", &s.Controls.Mouse, settings.Sensitivity, 0.05, "%.2f")
	m.slider("Stick sensitivity", &s.Controls.Stick, settings.Sensitivity, 0.05, "%.2f")
	m.toggle("Invert up and down", &s.Controls.Inverted)
	m.slider("Field of view", &s.Video.FieldOfView, settings.FieldOfView, 5, "%.0f°")
	m.toggle("Camera shake", &s.Video.Shake)
	m.drawHintSettings()
	m.slider("Text size", &s.Video.TextSize, settings.TextSize, 0.25, "%.2f")
	delay := float32(s.InputDelay)
	m.slider("Input delay", &delay, settings.InputDelay, 1, fmt.Sprintf("%.0f ms", 1000*delay*world.Dt))
	s.InputDelay = int(delay)
	ui.Dim("If friends seem to jump about in an online game, add a little delay. " +
		"Your own moves then show that much later.")
	m.drawRelay()
	ui.Dim("With a relay, friends anywhere can join the games that you host.")
}

func (m *Menu) drawHintSettings() {
	m.toggle("Hints", &m.Settings.Hints)
	m.row("")
	label := "Show every hint again"
	if m.Settings.Hints && len(m.Settings.LearnedHints) == 0 {
		label = "Every hint will show"
	}
	if imgui.ButtonV(label+"###hints", imgui.Vec2{X: -1}) {
		m.request.Kind = ResetHints
	}
}

func (m *Menu) drawVideo() {
	video := &m.Settings.Video
	m.drawQuality()
	m.toggle("Full screen", &video.FullScreen)
	m.toggle("V-sync", &video.VSync)
	ui.Tooltip("With it off, the picture may tear, but the controls answer a little sooner.")
	m.row("Frames a second")
	ui.Dim(fmt.Sprintf("%.0f", m.FrameRate))
}

func (m *Menu) drawQuality() {
	const automatic = int(gfx.High) + 1
	index, automaticLabel := int(m.Renderer.Quality), "Automatic"
	if m.AutomaticQuality {
		index = automatic
		automaticLabel = fmt.Sprintf("Automatic (%v)", m.Renderer.Quality)
	}
	if !m.choice("Quality", &index, "Low", "Medium", "High", automaticLabel) {
		return
	}
	m.AutomaticQuality = index == automatic
	m.Renderer.Quality = min(gfx.Quality(index), gfx.High)
	m.Settings.Video.Quality = nil
	if !m.AutomaticQuality {
		m.Settings.Video.Quality = new(m.Renderer.Quality)
	}
}
