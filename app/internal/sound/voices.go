//go:build cgo

package sound

import (
	"tumbledown/app/internal/sound/hearing"
	"tumbledown/app/present"
	"tumbledown/audio"
	"tumbledown/audio/voice"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Voice is a player, as the local one hears them.
type Voice struct {
	Avatar  ecs.Entity // zero if they are not in the match
	ID      string
	Friend  // their name, and how they are heard
	Local   bool
	Talking bool
	Mouth   float32       // how far it is open, from 0 to 1
	Trace   hearing.Trace // of the others only
	Place   audio.Place   // before any volume setting

	receiver *voice.Receiver
	muffling hearing.Muffling
	traceIn  float32 // s
}

// Voices returns every player's, by number, as of the last update.
func (s *Sound) Voices() *[world.MaxPlayers]Voice { return &s.voices }

// Players returns the players as presenters see them: with their names, and their voices as of the last update.
func (s *Sound) Players(names *[world.MaxPlayers]string) (players [world.MaxPlayers]present.Player) {
	for i := range s.voices {
		v := &s.voices[i]
		players[i] = present.Player{
			Name: names[i], Mouth: v.Mouth, Talking: v.Talking, Muted: v.Muted, Audible: v.Place.Level > 0,
		}
	}
	return players
}

// appendVoices appends a source for every seat, even an empty one, since a receiver keeps time by being read.
func (s *Sound) appendVoices(sources []audio.Source, m *Moment) []audio.Source {
	const loudness = 1.4 // Straight ahead, each ear gets a voice as loud as it was spoken.
	for number := range s.voices {
		v := &s.voices[number]
		s.updateVoice(v, number, m)
		place := v.Place
		place.Level *= loudness * s.Settings.Volume * s.Settings.Voices * v.Volume * hearing.Share(!v.Muted)
		sources = append(sources, audio.Source{ID: uint64(number + 1), Stream: v.receiver, Place: place})
	}
	return sources
}

func (s *Sound) updateVoice(v *Voice, number int, m *Moment) {
	const shut, wide = -48, -16 // dB
	if m.IDs[number] != "" && number != m.Player {
		v.ID = m.IDs[number]
		v.Friend = s.Settings.Meet(v.ID, m.Names[number])
	} else if v.Avatar == 0 { // An avatar may outlast its seat by a moment, and must not be heard the louder for that.
		v.ID = ""
		v.Friend = Friend{Volume: 1}
	}
	if m.Frame == nil || m.Frame.Avatar(number) == 0 {
		v.forget()
		return
	}
	arrived := v.Avatar == 0
	v.Avatar = m.Frame.Avatar(number)
	v.Local = number == m.Player
	level, talking := v.receiver.Level()
	v.Place = audio.Place{}
	if v.Local {
		state, own := s.Microphone()
		level = own
		talking = state == Sending
	} else {
		s.locate(v, arrived)
	}
	v.Talking = talking
	s.ears.Ease(&v.Mouth, hearing.Share(talking)*geom.Clamp((level-shut)/(wide-shut), 0, 1), 0.035)
}

// forget leaves the receiver untouched, as the network's goroutine reads that field.
func (v *Voice) forget() {
	v.Avatar = 0
	v.Local = false
	v.Talking = false
	v.Mouth = 0
	v.Place = audio.Place{}
}

func (s *Sound) locate(v *Voice, arrived bool) {
	const traceEvery, lag = 0.1, 0.15 // s
	f := s.ears.Frame
	head := s.ears.Traits(v.Avatar).Head
	v.traceIn -= s.ears.Elapsed
	if v.traceIn <= 0 || arrived {
		v.traceIn = traceEvery
		s.tracer.Trace(&v.Trace, &s.ears, v.Avatar)
	}
	wanted := v.Trace.Muffling(presentation.VoiceOcclusions.Main(f))
	if arrived {
		v.muffling = wanted
	}
	s.ears.Ease(&v.muffling.Wall, wanted.Wall, lag)
	s.ears.Ease(&v.muffling.Sealed, wanted.Sealed, lag)
	v.Place = s.ears.Voice(head, v.muffling)
}
