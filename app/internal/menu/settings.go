//go:build cgo

package menu

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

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
	if quality := int(m.Renderer.Quality); m.choice("Quality", &quality, "Low", "Medium", "High") {
		video.Quality = new(gfx.Quality(quality))
		m.Renderer.Quality = *video.Quality
	}
	m.toggle("Full screen", &video.FullScreen)
	m.toggle("Wait for the screen", &video.VSync)
	ui.Tooltip("V-sync. Off, the picture may tear, and answers a little sooner.")
	m.row("Frames a second")
	ui.Dim(fmt.Sprintf("%.0f", imgui.CurrentIO().Framerate()))
}
