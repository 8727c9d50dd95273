//go:build cgo

package sound

import (
	"tumbledown/app/internal/sound/music"
	"tumbledown/app/present"
	"tumbledown/audio"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// musicID follows those of the voices.
const musicID = world.MaxPlayers + 1

// appendMusic appends the band, which plays on from level to level, and softly while a friend is heard.
func (s *Sound) appendMusic(sources []audio.Source, m *Moment) []audio.Source {
	const (
		usual, underSpeech = 0.32, 0.3 // of full scale; of that
		down, back         = 0.08, 1   // s
	)
	if s.band == nil && m.Asked.Music.Mood == present.Silent {
		return sources
	}
	if s.band == nil {
		s.band = music.NewBand(func(name string) []float32 {
			return m.Level.Sound(m.Level.SoundName(world.BuiltIn, name))
		})
	}
	s.band.Play(m.Asked.Music)
	if s.hearsSpeech() {
		s.ears.Ease(&s.ducked, 1, down)
	} else {
		s.ears.Ease(&s.ducked, 0, back)
	}
	level := usual * s.Settings.Volume * s.Settings.Music * geom.Lerp(1, underSpeech, s.ducked)
	return append(sources, audio.Source{ID: musicID, Stream: s.band, Place: audio.Place{Level: level, Reverb: 0.4}})
}

func (s *Sound) hearsSpeech() bool {
	for i := range s.voices {
		if v := &s.voices[i]; v.Talking && !v.Muted && v.Place.Level > 0 {
			return s.Settings.Voices > 0
		}
	}
	return len(s.Talkers()) > 0 && s.Settings.Voices > 0
}
