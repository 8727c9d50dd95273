//go:build cgo

package sound

import "tumbledown/audio/voice"

// send keeps the codec and the network off the microphone's thread.
func (s *Sound) send() {
	say := func(packet []byte) {
		if say := s.say.Load(); say != nil && *say != nil {
			(*say)(packet)
		}
	}
	for {
		select {
		case <-s.closing:
			return
		case <-s.sender.Ready():
			s.sender.Flush(say)
		}
	}
}

func (s *Sound) updateMicrophone(m *Moment) {
	s.online = m.Say != nil
	s.testing = s.testAsked
	s.testAsked = false
	live := s.online && s.Settings.Chosen() && !s.Settings.Muted
	gate := voice.Gate{Live: live, Threshold: s.Settings.Threshold, Boost: s.Settings.Boost}
	if s.Settings.PushToTalk {
		gate.Held = m.Talk
		gate.Threshold = 1 // No level is over full scale.
	}
	s.sender.SetGate(gate)
	s.say.Store(new(m.Say))
	s.listening.Store(live || s.testing)
}

// ToggleMute mutes or unmutes. To unmute in company is to choose the open microphone, unless push to talk is on.
func (s *Sound) ToggleMute() {
	s.Settings.Muted = !s.Settings.Muted
	if s.online && !s.Settings.Chosen() {
		s.Settings.OpenMicrophone = true
	}
}

// TestMicrophone has the next update open the microphone for its meter, even offline.
// A test lasts as long as it is asked for before each update, so none can be left running unseen.
func (s *Sound) TestMicrophone() { s.testAsked = true }

// Testing reports whether the last update had a test.
func (s *Sound) Testing() bool { return s.testing }

// MicrophoneState is what the HUD says of the microphone.
type MicrophoneState int

// The states.
const (
	Closed   MicrophoneState = iota // the match is not online
	Unchosen                        // the player has yet to say how they talk
	Failing
	Muted
	Quiet
	Sending
)

// Microphone returns its state, and its level in dB of full scale.
func (s *Sound) Microphone() (state MicrophoneState, level float32) {
	level, sending := s.sender.Level()
	_, fault := s.Faults()
	if !s.listening.Load() || fault != nil {
		level = voice.Silence
	}
	switch {
	case !s.online:
		return Closed, level
	case !s.Settings.Chosen():
		return Unchosen, level
	case s.Settings.Muted:
		return Muted, level
	case fault != nil:
		return Failing, level
	case sending:
		return Sending, level
	}
	return Quiet, level
}

// Shouts reports whether the others hear the player, well above the level to which speech is brought.
func (s *Sound) Shouts() bool {
	const loud = -13 // dB of full scale
	state, level := s.Microphone()
	return state == Sending && level > loud
}
