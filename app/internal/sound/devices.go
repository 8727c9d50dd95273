//go:build cgo

package sound

import (
	"fmt"
	"io"

	"tumbledown/app/internal/device"
)

// noticeSeconds is how long a fault is shown.
const noticeSeconds = 8

// devices is the system's speakers and microphone.
type devices struct {
	speakers, microphone watched
	messages             io.Writer
	notice               string
	noticeLeft           float32
}

type watched struct {
	*device.Device
	loss string // what the player goes without
	told bool   // of the present fault
}

// UseDevices has the system's devices opened from now on, as they are needed. Each fault is written to messages once.
func (s *Sound) UseDevices(messages io.Writer) {
	s.devices = &devices{
		speakers:   watched{Device: device.New(device.Speakers, s.Play), loss: "No sound"},
		microphone: watched{Device: device.New(device.Microphone, s.Capture), loss: "No microphone"},
		messages:   messages,
	}
}

func (d *devices) update(settings *Settings, listening bool, elapsed float32) {
	d.speakers.Open(settings.Speakers)
	if listening {
		d.microphone.Open(settings.Microphone)
	} else {
		d.microphone.Shut()
	}
	d.noticeLeft -= elapsed
	for _, w := range [...]*watched{&d.speakers, &d.microphone} {
		fault := w.Fault()
		if fault != nil && !w.told {
			d.notice = fmt.Sprintf("%s: %v. The game will keep trying.", w.loss, fault)
			d.noticeLeft = noticeSeconds
			fmt.Fprintln(d.messages, d.notice)
		}
		w.told = fault != nil
	}
}

func (d *devices) close() {
	d.microphone.Shut()
	d.speakers.Close()
	d.microphone.Close()
}

// Notice returns the last fault in a sentence, and for how many more seconds it should be shown.
func (s *Sound) Notice() (text string, seconds float32) {
	if s.devices == nil {
		return "", 0
	}
	return s.devices.notice, s.devices.noticeLeft
}

// Faults returns why each device does not work now, or nil.
func (s *Sound) Faults() (speakers, microphone error) {
	if s.devices == nil {
		return nil, nil
	}
	return s.devices.speakers.Fault(), s.devices.microphone.Fault()
}
