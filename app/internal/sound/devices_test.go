//go:build cgo

package sound

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"tumbledown/audio/device"
	"tumbledown/internal/simtest"
	. "tumbledown/internal/soundtest" //nolint:revive // the vocabulary of these tests
)

func onDevices(t *testing.T, speakers, microphone string) (s *Sound, messages *strings.Builder) {
	t.Helper()
	settings, messages := Defaults(), &strings.Builder{}
	settings.Speakers, settings.Microphone, settings.Effects = speakers, microphone, 0
	s = newSound(t, settings)
	s.UseDevices(messages)
	return s, messages
}

func TestSpeechGoesFromARealMicrophoneToRealHeadphones(t *testing.T) {
	pulse := NewPulse(t)
	pulse.Start()
	if !slices.Contains(device.Names(device.Speakers), Headphones) || !slices.Contains(device.Names(device.Microphone), Microphone) {
		t.Fatalf("the devices are %q and %q", device.Names(device.Speakers), device.Names(device.Microphone))
	}
	g := yard(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(-3, 0))
	speaker, _ := onDevices(t, Elsewhere, Microphone)
	listener, messages := onDevices(t, Headphones, "")
	listener.Update(Moment{Level: g.Assets(), Frame: g.Frame()})
	speaker.Update(Moment{Level: g.Assets(), Frame: g.Frame(), Player: 1, Say: func(packet []byte) { listener.Hear(1, packet) }})
	Await(t, "the microphone is open", func() bool { return pulse.Recorders() == 1 })

	_, file := Speech(t, Shout)
	said, heard := pulse.Say(file)
	left, right := Ears(heard)
	delay, alike := Lag(Envelope(said), Envelope(left), 0, 1000)
	t.Logf("mouth to ear is %d ms; it is %.2f alike, and %.1f dB louder on the left", delay, alike, Level(left)-Level(right))
	// A busy machine can make a device stutter, so this asks only that it is the same speech.
	if alike < 0.5 || Level(left) < Level(said)-6 || Level(left) < Level(right)+5 || messages.Len() > 0 {
		t.Errorf("it is heard at %.1f dB, and was said at %.1f. %s", Level(left), Level(said), messages)
	}

	speaker.Update(Moment{})
	Await(t, "the microphone is closed offline", func() bool { return pulse.Recorders() == 0 })
	speaker.TestMicrophone()
	speaker.Update(Moment{})
	Await(t, "the test opens it", func() bool { return pulse.Recorders() == 1 })
	var saying sync.WaitGroup
	defer saying.Wait()
	_, file = Speech(t, "Testing")
	saying.Go(func() { pulse.Say(file) })
	Await(t, "its meter moves", func() bool { _, level := speaker.Microphone(); return level > -35 })
	saying.Wait()
	speaker.Update(Moment{})
	Await(t, "the test ends when it is no longer asked for", func() bool { return pulse.Recorders() == 0 })
}

func TestMissingAndUnpluggedDevicesAreToldOnceAndComeBack(t *testing.T) { // V1
	pulse := NewPulse(t)
	s, messages := onDevices(t, "", Microphone)
	await := func(what string, failing bool, told int) {
		t.Helper()
		Await(t, what, func() bool {
			speakers, microphone := s.Faults()
			s.Update(Moment{Elapsed: 0.015, Say: func([]byte) {}})
			return speakers != nil == failing && microphone != nil == failing
		})
		state, _ := s.Microphone()
		if text := messages.String(); strings.Count(text, "No sound: ") != told || strings.Count(text, "No microphone: ") != told || state == Failing != failing {
			t.Fatalf("when %s, the microphone's state is %d, and it has said:\n%s", what, state, text)
		}
	}
	await("there is no sound system", true, 1)
	pulse.Start()
	await("the devices are found", false, 1)
	pulse.Stop()
	await("they are unplugged", true, 2)
	pulse.Start()
	await("they are back", false, 2)
}
