//go:build cgo

package sound

import (
	"slices"

	"tumbledown/app/internal/sound/hearing"
	"tumbledown/audio"
	"tumbledown/sim/world"
)

// maxSpectators is how many can be heard. Their numbers follow those of the players.
const maxSpectators = 16

// Spectator is somebody who may be heard, and has no place in the level.
type Spectator struct {
	Number   int
	ID, Name string
}

// Spectators returns their voices, as of the last update. One with no ID is nobody's.
func (s *Sound) Spectators() *[maxSpectators]Voice { return &s.spectators }

// Talkers returns the names of the spectators who are heard just now.
func (s *Sound) Talkers() (names []string) {
	for i := range s.spectators {
		if v := &s.spectators[i]; v.Talking && !v.Muted {
			names = append(names, v.Name)
		}
	}
	return names
}

// appendSpectators appends their voices, which come from no direction and through no wall.
func (s *Sound) appendSpectators(sources []audio.Source, m *Moment) []audio.Source {
	for i := range s.spectators {
		v := &s.spectators[i]
		v.ID = ""
		v.Talking = false
		found := slices.IndexFunc(m.Spectators, func(who Spectator) bool { return who.Number == world.MaxPlayers+i })
		if found < 0 {
			continue
		}
		v.ID = m.Spectators[found].ID
		v.Friend = s.Settings.Meet(v.ID, m.Spectators[found].Name)
		_, v.Talking = v.receiver.Level()
		level := s.Settings.Volume * s.Settings.Voices * v.Volume * hearing.Share(!v.Muted)
		sources = append(sources,
			audio.Source{ID: musicID + 1 + uint64(i), Stream: v.receiver, Place: audio.Place{Level: level}})
	}
	return sources
}
