//go:build cgo

package voice_test

import (
	"math"
	"slices"
	"testing"

	. "tumbledown/tests/soundtest" //nolint:revive // the vocabulary of these tests
)

// fainter returns a recording less some dB, in a quiet room.
func fainter(samples []float32, by float64) []float32 {
	out := Noise(1, len(samples), 0.0002)
	for i, sample := range samples {
		out[i] += sample * float32(math.Pow(10, -by/20))
	}
	return out
}

func TestAQuietMicrophoneIsHeardAboutAsWellAsAnother(t *testing.T) {
	speech, _ := Speech(t, Shout)
	said := slices.Concat(silence(0.5), speech, speech, speech)
	last := len(said) - len(speech)
	ordinary := Level(hear(t, speak(t, said, nil, always(activated)))[last:])
	for _, by := range []float64{15, 30} {
		lost := ordinary - Level(hear(t, speak(t, fainter(said, by), nil, always(activated)))[last:])
		t.Logf("%.0f dB fainter, it is heard %.0f dB fainter", by, lost)
		if lost < 0 || lost > 9 {
			t.Error("want from 0 to 9 dB")
		}
	}
}

func TestTheRoomBehindASpeakerIsNotRaised(t *testing.T) {
	speech, _ := Speech(t, Shout)
	clicks := fainter(silence(3), 0)
	for at := 0; at < len(clicks); at += Rate / 6 {
		copy(clicks[at:], Noise(2, Rate/100, 0.005))
	}
	for name, room := range map[string][]float32{
		"talk far off": slices.Concat(speech, silence(1), fainter(slices.Repeat(speech, 2), 38)),
		"typing":       slices.Concat(silence(float64(len(speech))/Rate+1), clicks),
	} {
		if sent, _ := count(speak(t, room, nil, always(activated))[len(speech)/period+100:]); sent > 0 {
			t.Errorf("%d packets are sent of %s", sent, name)
		}
	}
}
