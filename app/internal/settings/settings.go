// Package settings keeps what a player has chosen, in their config folder. It imports the packages
// whose settings it holds, and none that draws a menu.
package settings

import (
	"fmt"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/sound"
	"tumbledown/gfx"
	"tumbledown/netplay"
)

// format is the version of the file.
const format = 1

// Settings is the whole file.
type Settings struct {
	Format     int               `json:"format"`
	Name       string            `json:"name"`
	Relay      string            `json:"relay"`       // HOST:PORT, for the games that are hosted here, or ""
	InputDelay int               `json:"input_delay"` // ticks
	Hints      bool              `json:"hints"`
	Controls   controls.Settings `json:"controls"`
	Video      Video             `json:"video"`
	Sound      sound.Settings    `json:"sound"`

	LearnedHints []string `json:"learned_hints,omitempty"` // by their texts
}

// Video is how the game is drawn.
type Video struct {
	Quality     *gfx.Quality `json:"quality"` // nil leaves it to the renderer
	FullScreen  bool         `json:"full_screen"`
	VSync       bool         `json:"vsync"`
	FieldOfView float32      `json:"field_of_view"` // degrees from bottom to top
	Shake       bool         `json:"shake"`
	TextSize    float32      `json:"text_size"`
}

// Range is what a number may be.
type Range struct{ Least, Most float32 }

// The ranges that the menu offers, and a file must keep to.
var (
	InputDelay  = Range{0, netplay.MaxInputDelay}
	Sensitivity = Range{0.05, 8}
	FieldOfView = Range{45, 110}
	TextSize    = Range{0.75, 1.5}
	Boost       = Range{-12, 24}
)

// Defaults returns the settings of a first start.
func Defaults() Settings {
	return Settings{
		Format: format, Hints: true, Controls: controls.Defaults(), Sound: sound.Defaults(),
		Video: Video{VSync: true, FieldOfView: 65, Shake: true, TextSize: 1},
	}
}

func (s *Settings) check() error {
	if _, err := netplay.CheckRelay(s.Relay); err != nil && s.Relay != "" {
		return fmt.Errorf("the relay %w", err)
	}
	volume := Range{0, 2}
	numbers := []bounded{
		{float32(s.InputDelay), InputDelay}, {s.Controls.Mouse, Sensitivity}, {s.Controls.Stick, Sensitivity},
		{s.Video.FieldOfView, FieldOfView}, {s.Video.TextSize, TextSize},
		{s.Sound.Threshold, Range{-90, 0}}, {s.Sound.Boost, Boost},
		{s.Sound.Volume, volume}, {s.Sound.Effects, volume}, {s.Sound.Music, volume}, {s.Sound.Voices, volume},
	}
	for _, friends := range []map[string]sound.Friend{s.Sound.Players, s.Sound.Friends} {
		for _, friend := range friends {
			numbers = append(numbers, bounded{friend.Volume, volume})
		}
	}
	for _, n := range numbers {
		if n.value < n.Least || n.value > n.Most {
			return fmt.Errorf("%g is not from %g to %g", n.value, n.Least, n.Most)
		}
	}
	return nil
}

type bounded struct {
	value float32
	Range
}
