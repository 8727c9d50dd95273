//go:build cgo

package menu

import (
	"fmt"

	"tumbledown/app/internal/settings"
	"tumbledown/gfx"
	"tumbledown/internal/ui"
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
	m.toggle("Inverted look", &s.Controls.Inverted)
	m.slider("Field of view", &s.Video.FieldOfView, settings.FieldOfView, 5, "%.0f°")
	m.toggle("Camera shake", &s.Video.Shake)
	m.toggle("Hints", &s.Hints)
	m.slider("Text size", &s.Video.TextSize, settings.TextSize, 0.25, "%.2f")
	delay := float32(s.InputDelay)
	m.slider("Input delay", &delay, settings.InputDelay, 1, "%.0f ticks")
	s.InputDelay = int(delay)
	ui.Dim("With no delay, your own moves show at once in a friend's game. With some, theirs need less correcting.")
}

func (m *Menu) drawVideo() {
	video := &m.Settings.Video
	m.drawQuality()
	m.toggle("Full screen", &video.FullScreen)
	m.toggle("Wait for the screen", &video.VSync)
	ui.Tooltip("V-sync. Off, the picture may tear, and answers a little sooner.")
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
