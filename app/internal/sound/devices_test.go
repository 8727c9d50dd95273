//go:build cgo

package sound

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tumbledown/app/internal/device"
	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	. "tumbledown/tests/soundtest" //nolint:revive // the vocabulary of these tests
)

func onDevices(t *testing.T, speakers, microphone string) (s *Sound, messages *strings.Builder) {
	t.Helper()
	settings, messages := Defaults(), &strings.Builder{}
	settings.Speakers = speakers
	settings.Microphone = microphone
	settings.Effects = 0
	settings.OpenMicrophone = true
	s = newSound(t, settings)
	s.UseDevices(messages)
	return s, messages
}

// join takes a seat in a room, and returns what draws a frame, with the microphone or without.
func join(t *testing.T, server *netplay.Server, s *Sound) (draw func(talking bool)) {
	t.Helper()
	session := netplay.Join(simtest.Tumbledown(), server.Rooms()[0].Invite, netplay.Options{Hear: s.Hear})
	p := &netplay.Picture{}
	t.Cleanup(session.Close)
	Await(t, "a guest has joined", func() bool { session.Show(p); return p.Frame != nil })
	return func(talking bool) {
		session.Show(p)
		m := Moment{Level: p.Level, Frame: p.Frame, Epoch: p.Epoch, Player: p.Player}
		if talking {
			m.Say = session.Say
		}
		s.Update(m)
	}
}

func TestSpeechGoesFromARealMicrophoneThroughAServerToRealHeadphones(t *testing.T) {
	pulse := NewPulse(t)
	pulse.Start()
	if !slices.Contains(device.Names(device.Speakers), Headphones) ||
		!slices.Contains(device.Names(device.Microphone), Microphone) {
		t.Fatalf("the devices are %q and %q", device.Names(device.Speakers), device.Names(device.Microphone))
	}
	level, err := netplay.Load(simtest.Tumbledown().FromText("yard.json", []byte(`{"entities": [
		{"position": [0, -0.5, 0], "components": {"collider": {"size": [10, 1, 10]}}}, {"prefab": "spawn"},
		  {"prefab": "spawn", "position": [-3, 0, 0]}]}`)))
	if err != nil {
		t.Fatal(err)
	}
	server, err := netplay.Serve(level, netplay.ServerOptions{Listen: "127.0.0.1:0", Rooms: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	speaker, _ := onDevices(t, Elsewhere, Microphone)
	listener, messages := onDevices(t, Headphones, "")
	listening := join(t, server, listener)
	speaking := join(t, server, speaker)
	Await(t, "the microphone is open, and the listener sees the speaker", func() bool {
		listening(false)
		speaking(true)
		return pulse.Recorders() == 1 && listener.Voices()[1].Avatar != 0
	})

	_, file := Speech(t, Shout)
	said, heard := pulse.Say(file)
	left, right := Ears(heard)
	delay, alike := Lag(Envelope(said), Envelope(left), 0, 1000)
	t.Logf("mouth to ear is %d ms; it is %.2f alike, coloured by %.1f dB, and %.1f dB louder on the left",
		delay, alike, Colouring(said, left), Level(left)-Level(right))
	// A busy machine can make a device stutter, so this asks for the same spectrum, and not for the same timing.
	if Colouring(said, left) > 8 || Level(left) < Level(said)-6 || Level(left) < Level(right)+5 || messages.Len() > 0 {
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

func TestMissingAndUnpluggedDevicesAreToldOnceAndComeBack(t *testing.T) {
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
		if text := messages.String(); strings.Count(text, "No sound: ") != told ||
			strings.Count(text, "No microphone: ") != told || state == Failing != failing {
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

// online updates a sound in an online game until something holds.
func online(t *testing.T, s *Sound, what string, holds func() bool) {
	t.Helper()
	Await(t, what, func() bool {
		s.Update(Moment{Say: func([]byte) {}})
		return holds()
	})
}

func TestTheMicrophoneIsClosedBeforeAChoiceAndWhileMuted(t *testing.T) {
	pulse := NewPulse(t)
	pulse.Start()
	s, _ := onDevices(t, "", Microphone)
	s.Settings.OpenMicrophone = false
	began := time.Now()
	online(t, s, "it has had the time to open", func() bool {
		if pulse.Recorders() > 0 {
			t.Fatal("the microphone is open before any choice")
		}
		return time.Since(began) > time.Second/2
	})
	s.Settings.Muted = true
	for _, want := range []int{1, 0} {
		s.ToggleMute()
		online(t, s, "the device follows the mute key", func() bool { return pulse.Recorders() == want })
	}
}

func TestTheComputersOwnSoundIsTakenOnlyByName(t *testing.T) {
	pulse := NewPulse(t)
	pulse.Start()
	s, messages := onDevices(t, "", "")
	records := func(source string) func() bool {
		return func() bool {
			now := pulse.Recorded()
			if strings.Contains(now, ".monitor") && s.Settings.Microphone == "" {
				t.Fatalf("it records %s", now)
			}
			return now == source && (source != "" || messages.Len() > 0)
		}
	}
	online(t, s, "it takes the system's microphone", records(Microphone))
	pulse.Control("load-module", "module-null-source", "source_name=headset")
	pulse.Control("set-default-source", "headset")
	online(t, s, "it follows the system to another", records("headset"))
	pulse.Control("unload-module", "module-remap-source")
	pulse.Control("unload-module", "module-null-source")
	online(t, s, "it goes without", records(""))
	if !strings.Contains(messages.String(), "No microphone: none is plugged in") {
		t.Errorf("it said %q", messages)
	}
	s.Settings.Microphone = "Monitor of " + Elsewhere
	online(t, s, "it takes a monitor by name", records(Elsewhere+".monitor"))
}
