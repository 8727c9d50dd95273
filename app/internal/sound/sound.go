//go:build cgo

package sound

import (
	"sync"
	"sync/atomic"

	"tumbledown/app/internal/sound/effects"
	"tumbledown/app/internal/sound/hearing"
	"tumbledown/app/internal/sound/music"
	"tumbledown/app/present"
	"tumbledown/assets"
	"tumbledown/audio"
	"tumbledown/audio/voice"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Moment is one drawn frame, as it concerns the ears. The zero value is a menu, with no match.
type Moment struct {
	Level   *assets.Level
	Frame   *world.Frame
	Epoch   int            // changes when the match starts again
	Elapsed float32        // seconds since the last moment
	Asked   present.Output // by the presenters, since then

	Player int     // the local one
	Yaw    float32 // of their look, in degrees
	Talk   bool    // their push-to-talk key is down

	// Say sends a voice packet to the room. It is called on another goroutine, and is nil unless the match is online.
	Say   func(packet []byte)
	Names [world.MaxPlayers]string // by player number, for nameplates
	IDs   [world.MaxPlayers]string // likewise, for each friend's settings

	Spectators []Spectator
	Ears       *geom.Vec3 // of a local player who has no avatar
}

// Sound is one player's ears and mouth. One goroutine calls its methods, unless they say otherwise.
type Sound struct {
	Settings Settings

	mixer      *audio.Mixer
	sources    []audio.Source
	lastID     uint64
	ears       hearing.Listener
	tracer     *hearing.Tracer
	effects    *effects.Effects
	entered    world.Tick
	level      *assets.Level
	epoch      int
	voices     [world.MaxPlayers]Voice
	spectators [maxSpectators]Voice
	band       *music.Band // nil until music is first asked for
	ducked     float32     // from 0 to 1: how far it has made way for speech

	sender    *voice.Sender
	listening atomic.Bool // the microphone is wanted
	say       atomic.Pointer[func([]byte)]
	online    bool
	testing   bool
	testAsked bool     // since the last update
	devices   *devices // or nil

	closing chan struct{}
	sending sync.WaitGroup
}

// New returns a sound with no devices.
// Call [Sound.UseDevices], or else [Sound.Play] and [Sound.Capture] in their place.
func New(settings Settings, presenters present.List) (s *Sound, err error) {
	s = &Sound{
		Settings: settings, mixer: audio.NewMixer(), lastID: musicID + maxSpectators, closing: make(chan struct{}),
	}
	s.ears.Presenters = presenters
	for i := range s.voices {
		if s.voices[i].receiver, err = voice.NewReceiver(); err != nil {
			return nil, err
		}
	}
	for i := range s.spectators {
		if s.spectators[i].receiver, err = voice.NewReceiver(); err != nil {
			return nil, err
		}
	}
	if s.sender, err = voice.NewSender(); err != nil {
		return nil, err
	}
	s.sending.Go(s.send)
	return s, nil
}

// Close lets go of the devices.
func (s *Sound) Close() {
	if s.devices != nil {
		s.devices.close()
	}
	close(s.closing)
	s.sending.Wait()
	s.sender.Close()
}

// Hear takes a player's voice packet as it arrives, on any goroutine. It copies the packet, and does not wait.
func (s *Sound) Hear(speaker int, packet []byte) {
	if speaker >= 0 && speaker < len(s.voices) {
		s.voices[speaker].receiver.Put(packet)
	} else if i := speaker - len(s.voices); i >= 0 && i < len(s.spectators) {
		s.spectators[i].receiver.Put(packet)
	}
}

// Play fills out with the next stereo frames. It is the speakers' callback.
func (s *Sound) Play(out []float32) {
	s.mixer.Mix(out)
	if s.listening.Load() {
		s.sender.Played(out)
	}
}

// Capture takes the microphone's next samples. It is the microphone's callback.
func (s *Sound) Capture(samples []float32) {
	if s.listening.Load() {
		s.sender.Captured(samples)
	}
}

// Update moves on to a moment, and to the settings as they are.
func (s *Sound) Update(m Moment) {
	s.updateMicrophone(&m)
	if s.devices != nil {
		s.devices.update(&s.Settings, s.listening.Load())
	}
	var entered world.Tick
	if m.Frame != nil {
		entered = m.Frame.Entered()
	}
	if m.Level != s.level || m.Epoch != s.epoch || entered != s.entered {
		s.entered = entered
		s.level = m.Level
		s.epoch = m.Epoch
		s.tracer = &hearing.Tracer{}
		s.effects = effects.New(m.Level, &s.ears, &s.lastID)
	}
	if m.Ears != nil {
		s.ears.Pose.Position = *m.Ears
	}
	if m.Frame != nil {
		s.ears.Move(m.Frame, m.Frame.Avatar(m.Player), m.Yaw, m.Elapsed)
	}
	s.sources = s.appendVoices(s.sources[:0], &m)
	s.sources = s.appendSpectators(s.sources, &m)
	s.sources = s.appendMusic(s.sources, &m)

	const underSpeech = 0.6 // so that a friend is understood over a fight
	if level := underSpeech * s.Settings.Volume * s.Settings.Effects; m.Frame != nil && level > 0 {
		first := len(s.sources)
		s.sources = s.effects.Update(s.sources, m.Asked)
		for i := first; i < len(s.sources); i++ {
			s.sources[i].Level *= level
		}
	}
	s.mixer.Set(s.sources)
}
