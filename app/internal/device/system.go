//go:build cgo

package device

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/gen2brain/malgo"

	"tumbledown/audio"
)

var directions = map[Kind]malgo.DeviceType{Microphone: malgo.Capture, Speakers: malgo.Playback}

// system is a connection to the computer's sound system.
type system struct {
	*malgo.AllocatedContext
	backend malgo.Backend
}

// connect leaves out miniaudio's last resort, a device that plays to nobody, which would hide the fault.
//
// The same goroutine must disconnect. It keeps to its thread until then,
// as on Windows miniaudio enters COM on it, and leaves it there.
func connect() (system, error) {
	runtime.LockOSThread()
	for _, backend := range [...]malgo.Backend{
		malgo.BackendWasapi, malgo.BackendCoreaudio, malgo.BackendPulseaudio, malgo.BackendAlsa,
	} {
		if context, err := malgo.InitContext([]malgo.Backend{backend},
			malgo.ContextConfig{ThreadPriority: malgo.ThreadPriorityHighest}, nil); err == nil {
			return system{context, backend}, nil
		}
	}
	runtime.UnlockOSThread()
	return system{}, errors.New("this computer has no sound system")
}

func (s system) disconnect() {
	_ = s.Uninit() // It fails only for a nil context.
	s.Free()
	runtime.UnlockOSThread()
}

// Names returns those of the devices of a kind. It waits for the system.
func Names(kind Kind) (names []string) {
	s, err := connect()
	if err != nil {
		return nil
	}
	defer s.disconnect()
	found, _ := s.Devices(directions[kind]) // With none to offer, opening the default says why.
	for _, info := range found {
		names = append(names, info.Name())
	}
	return names
}

func open(kind Kind, name string, process func([]float32)) (*stream, error) {
	s, err := connect()
	if err != nil {
		return nil, err
	}
	var device *malgo.Device
	id, err := s.find(kind, name)
	if err == nil {
		device, err = s.start(kind, id, process)
	}
	if err != nil {
		s.disconnect()
		return nil, err
	}
	opened := &stream{stop: func() {
		_ = device.Stop() // Only this wakes a thread that waits on a dead server. Uninit alone would wait for ever.
		device.Uninit()
		s.disconnect()
	}}
	if name == "" && id != nil {
		opened.outdated = func() bool {
			now, _ := s.find(kind, name)
			return now == nil || *now != *id
		}
	}
	return opened, nil
}

// find returns the device to open, or nil to leave that to the system.
//
// With no microphone, PulseAudio chooses a monitor, which carries all that the computer plays, and it moves a stream to
// one when a plug is pulled. So its choice is looked at, and opened by its ID, for which miniaudio forbids a move.
func (s system) find(kind Kind, name string) (*malgo.DeviceID, error) {
	if name == "" && (kind == Speakers || s.backend != malgo.BackendPulseaudio) {
		return nil, nil
	}
	found, _ := s.Devices(directions[kind])
	for _, info := range found {
		if name != "" && info.Name() == name || name == "" && info.IsDefault != 0 && !isMonitor(info) {
			return new(info.ID), nil
		}
	}
	switch {
	case name != "":
		return nil, fmt.Errorf("%q is not plugged in", name)
	case len(slices.DeleteFunc(found, isMonitor)) > 0:
		return nil, errors.New("the system has chosen the computer's own sound, so pick a microphone in the settings")
	}
	return nil, errors.New("none is plugged in")
}

// isMonitor goes by the ID, which PulseAudio and PipeWire make from that of the speakers. The name is translated.
func isMonitor(info malgo.DeviceInfo) bool { return bytes.Contains(info.ID[:], []byte(".monitor")) }

// config asks for 30 ms of playback, and for capture in steps of 10 ms, with room for a stall.
func (s system) config(kind Kind) malgo.DeviceConfig {
	config := malgo.DefaultDeviceConfig(directions[kind])
	config.SampleRate = audio.Rate
	config.PeriodSizeInFrames = period
	config.Periods = 3
	config.NoFixedSizedCallback = 1 // That would take one more buffer.
	config.Pulse = malgo.PulseDeviceConfig{StreamNamePlayback: "Tumbledown", StreamNameCapture: "Tumbledown voice"}
	if kind == Microphone {
		config.Periods = 20
	} else if s.backend == malgo.BackendPulseaudio {
		config.PeriodSizeInFrames *= config.Periods // There, miniaudio makes one period the whole latency.
	}
	return config
}

func (s system) start(kind Kind, id *malgo.DeviceID, process func([]float32)) (*malgo.Device, error) {
	side := malgo.SubConfig{Format: malgo.FormatF32, Channels: uint32(kind)}
	if id != nil { // miniaudio copies it.
		var pinner runtime.Pinner
		defer pinner.Unpin()
		pinner.Pin(id)
		side.DeviceID = unsafe.Pointer(id)
	}
	config := s.config(kind)
	config.Playback = side
	config.Capture = side
	device, err := malgo.InitDevice(s.Context, config, malgo.DeviceCallbacks{Data: func(out, in []byte, _ uint32) {
		if kind == Microphone {
			out = in
		}
		process(unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(out))), len(out)/4))
	}})
	if err != nil {
		return nil, fmt.Errorf("no device could be opened (%w)", err)
	}
	if err := device.Start(); err != nil {
		device.Uninit()
		return nil, fmt.Errorf("the device did not start (%w)", err)
	}
	return device, nil
}
