//go:build cgo

package sound

import (
	"fmt"
	"io"

	"tumbledown/app/internal/device"
)

// devices is the system's speakers and microphone.
type devices struct {
	speakers, microphone watched
	messages             io.Writer
	notices              []string // until they are taken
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

func (d *devices) update(settings *Settings, listening bool) {
	d.speakers.Open(settings.Speakers)
	if listening {
		d.microphone.Open(settings.Microphone)
	} else {
		d.microphone.Shut()
	}
	for _, w := range [...]*watched{&d.speakers, &d.microphone} {
		fault := w.Fault()
		if fault != nil && !w.told {
			notice := fmt.Sprintf("%s: %v. The game will keep trying.", w.loss, fault)
			d.notices = append(d.notices, notice)
			fmt.Fprintln(d.messages, notice)
		}
		w.told = fault != nil
	}
}

func (d *devices) close() {
	d.microphone.Shut()
	d.speakers.Close()
	d.microphone.Close()
}

// TakeNotices returns a sentence for each fault that has begun since the last call.
func (s *Sound) TakeNotices() []string {
	if s.devices == nil {
		return nil
	}
	notices := s.devices.notices
	s.devices.notices = nil
	return notices
}

// Faults returns why each device does not work now, or nil.
func (s *Sound) Faults() (speakers, microphone error) {
	if s.devices == nil {
		return nil, nil
	}
	return s.devices.speakers.Fault(), s.devices.microphone.Fault()
}
