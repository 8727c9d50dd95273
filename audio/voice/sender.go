//go:build cgo

package voice

import (
	"cmp"
	"fmt"
	"math"
	"sync/atomic"

	"gopkg.in/hraban/opus.v2"

	"tumbledown/audio"
	"tumbledown/audio/internal/jitter"
	"tumbledown/audio/internal/ring"
	"tumbledown/audio/internal/speex"
)

// Silence is the least level that is reported, in dB of full scale.
const Silence = -90

// Gate says when the microphone's sound is sent. The zero value sends nothing.
type Gate struct {
	Live      bool    // Without it nothing at all is sent, not even the end of a word.
	Held      bool    // Send whatever the level: the push-to-talk key is down.
	Threshold float32 // dB of full scale. Send what is louder, and the short pauses in it.
	Boost     float32 // dB added to the microphone
}

// Sender cleans, gates and codes what a microphone hears.
// Captured and Played are for the devices' callbacks: they only copy, and Flush does the work.
type Sender struct {
	captured *ring.Ring[float32]
	played   echoReference
	ready    chan struct{}
	gate     atomic.Pointer[Gate]
	meter    meter

	cleaner *speex.Cleaner
	encoder *opus.Encoder
	echo    [stereoStep]float32
	gain    gainControl
	factor  float32 // by which the last frame was amplified
	frame   [jitter.Frame]float32
	number  int // of that frame
	open    int // frames that will be sent even if they are quiet
	payload [jitter.MaxPayload]byte
	packet  []byte
}

// NewSender returns a sender with its gate shut. It must be closed.
func NewSender() (*Sender, error) {
	// At this bit rate, Opus has room for a spare copy of each frame only if it stops at 8 kHz and expects some loss.
	// With any less of either it starts at 6 kHz, and takes five seconds to open up.
	const bitsPerSecond, expectedLoss = 21000, 25
	encoder, err := opus.NewEncoder(audio.Rate, 1, opus.AppVoIP)
	if err == nil {
		err = cmp.Or(encoder.SetBitrate(bitsPerSecond), encoder.SetMaxBandwidth(opus.Wideband),
			encoder.SetInBandFEC(true), encoder.SetPacketLossPerc(expectedLoss))
	}
	if err != nil {
		return nil, fmt.Errorf("the voice encoder: %w", err)
	}
	s := &Sender{
		captured: ring.New[float32](audio.Rate / 2), played: newEchoReference(), ready: make(chan struct{}, 1),
		cleaner: speex.New(), encoder: encoder,
	}
	s.gate.Store(&Gate{})
	return s, nil
}

// SetGate may be called from any goroutine.
func (s *Sender) SetGate(gate Gate) { s.gate.Store(&gate) }

// Level returns that of the cleaned microphone, in dB of full scale, and whether it is being sent.
// Any goroutine may ask.
func (s *Sender) Level() (level float32, sending bool) { return s.meter.get() }

// Captured takes the microphone's next samples.
func (s *Sender) Captured(samples []float32) {
	s.captured.Write(samples...)
	if s.captured.Len() >= jitter.Frame {
		select {
		case s.ready <- struct{}{}:
		default:
		}
	}
}

// Played takes the stereo that goes to the loudspeakers, so that its echo can be cancelled.
func (s *Sender) Played(stereo []float32) { s.played.queue.Write(stereo...) }

// Ready receives when there is something to flush.
func (s *Sender) Ready() <-chan struct{} { return s.ready }

// Flush makes packets of what has been captured. Each is good until send returns.
func (s *Sender) Flush(send func(packet []byte)) {
	for ; s.captured.Read(s.frame[:]); s.number++ {
		var played float32
		for at := 0; at < jitter.Frame; at += speex.Step {
			s.played.read(&s.echo, (s.captured.Len()+jitter.Frame-at)/speex.Step)
			s.played.steer(s.cleaner.Clean((*[speex.Step]float32)(s.frame[at:]), &s.echo))
			played = max(played, meanSquare(s.echo[:]))
		}
		gate := s.gate.Load()
		s.amplify(gate.Boost + s.gain.next(decibels(meanSquare(s.frame[:])), decibels(played)))
		power := meanSquare(s.frame[:])
		sending := s.pass(gate, decibels(power))
		s.meter.set(power, sending)
		if !sending {
			continue
		}
		if length, err := s.encoder.EncodeFloat32(s.frame[:], s.payload[:]); err == nil {
			s.packet = jitter.Append(s.packet[:0], s.number, s.open == 0, s.payload[:length])
			send(s.packet)
		}
	}
}

// amplify raises the frame by some dB. It glides there from the last frame's gain, as a step would click.
func (s *Sender) amplify(by float32) {
	to := float32(math.Pow(10, float64(by)/20))
	for i := range s.frame {
		gain := s.factor + (to-s.factor)*min(float32(i)/48, 1)
		s.frame[i] = min(max(s.frame[i]*gain, -1), 1)
	}
	s.factor = to
}

func meanSquare(samples []float32) float32 {
	var sum float32
	for _, sample := range samples {
		sum += sample * sample
	}
	return sum / float32(len(samples))
}

// pass reports whether a frame is sent.
func (s *Sender) pass(gate *Gate, level float32) bool {
	// In frames: a pause between words, and the end of a word that the key was let go in.
	const pause, release = 20, 4
	switch {
	case !gate.Live:
		s.open = 0
		return false
	case gate.Held:
		s.open = release
	case level > gate.Threshold:
		s.open = pause
	case s.open == 0:
		return false
	default:
		s.open--
	}
	return true
}

// Close frees the sender. Flush must not be called again.
func (s *Sender) Close() { s.cleaner.Close() }
