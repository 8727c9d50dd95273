//go:build cgo

package voice_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"tumbledown/audio/voice"
	. "tumbledown/tests/soundtest" //nolint:revive // the vocabulary of these tests
	"tumbledown/tests/testenv"
)

// between returns a recording's value between its samples, by a windowed sinc.
func between(samples []float32, at float64) float32 {
	const reach = 4
	var sum float64
	for i := max(int(at)-reach+1, 0); i <= int(at)+reach && i < len(samples); i++ {
		x := math.Pi * (at - float64(i) + 1e-9)
		sum += float64(samples[i]) * math.Sin(x) / x * (0.5 + 0.5*math.Cos(x/reach))
	}
	return float32(sum)
}

// inRoom plays a friend through loudspeakers whose clock is faster than the microphone's by a share, and returns the
// echo, and what is sent of that.
func inRoom(t *testing.T, friend []float32, drift float64) (echo, sent []float32) {
	t.Helper()
	room := make([]float32, len(friend))
	played := make([]float32, 2*len(friend)+Rate)
	for i, sample := range friend {
		played[2*i] = 0.8 * sample
		played[2*i+1] = 0.3 * sample
		for _, wall := range []int{2900, 3350, 4700} {
			if i+wall < len(room) {
				room[i+wall] += sample * 900 / float32(wall)
			}
		}
	}
	echo = make([]float32, len(friend))
	for i := range echo {
		echo[i] = between(room, float64(i)*(1+drift))
	}
	microphone := Noise(1, len(echo), 0.0005)
	for i := range microphone {
		microphone[i] += echo[i]
	}

	s, err := voice.NewSender()
	testenv.Must(t, err)
	defer s.Close()
	s.SetGate(held)
	packets := make([][]byte, len(microphone)/period)
	periods := 0
	for i := range packets {
		for ; float64(periods) < (float64(i)+0.3)*(1+drift); periods++ {
			s.Played(played[2*period*periods:][:2*period])
		}
		s.Captured(microphone[i*period:][:period])
		s.Flush(func(packet []byte) { packets[i] = bytes.Clone(packet) })
	}
	return echo, hear(t, packets)
}

func TestEchoIsCancelledThoughTheDevicesClocksDiffer(t *testing.T) {
	friend, _ := Speech(t, "Grab the key and throw it over the bridge before the monster wakes up")
	friend = slices.Repeat(friend, 3)
	last := len(friend) - 2*Rate
	for _, drift := range []float64{-100e-6, 250e-6} {
		echo, sent := inRoom(t, friend, drift)
		cancelled := Level(echo[last:]) - Level(sent[last:])
		t.Logf("at %.0f parts in a million, the echo is cut by %.0f dB", 1e6*drift, cancelled)
		if cancelled < 25 {
			t.Error("want 25 dB")
		}
	}
}
