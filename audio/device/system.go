//go:build cgo

package device

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/gen2brain/malgo"

	"tumbledown/audio"
)

var directions = map[Kind]malgo.DeviceType{Microphone: malgo.Capture, Speakers: malgo.Playback}

// connect leaves out miniaudio's last resort, a device that plays to nobody, which would hide the fault.
func connect() (system *malgo.AllocatedContext, disconnect func(), err error) {
	backends := []malgo.Backend{malgo.BackendWasapi, malgo.BackendCoreaudio, malgo.BackendPulseaudio, malgo.BackendAlsa}
	if system, err = malgo.InitContext(backends, malgo.ContextConfig{ThreadPriority: malgo.ThreadPriorityHighest}, nil); err != nil {
		return nil, nil, errors.New("this computer has no sound system")
	}
	return system, func() {
		_ = system.Uninit() // It fails only for a nil context.
		system.Free()
	}, nil
}

// Names returns those of the devices of a kind. It waits for the system.
func Names(kind Kind) (names []string) {
	system, disconnect, err := connect()
	if err != nil {
		return nil
	}
	defer disconnect()
	found, _ := system.Devices(directions[kind]) // With none to offer, opening the default says why.
	for _, info := range found {
		names = append(names, info.Name())
	}
	return names
}

func open(kind Kind, name string, process func([]float32)) (stop func(), err error) {
	system, disconnect, err := connect()
	if err != nil {
		return nil, err
	}
	device, err := start(system.Context, kind, name, process)
	if err != nil {
		disconnect()
		return nil, err
	}
	return func() {
		device.Uninit()
		disconnect()
	}, nil
}

func start(system malgo.Context, kind Kind, name string, process func([]float32)) (*malgo.Device, error) {
	side := malgo.SubConfig{Format: malgo.FormatF32, Channels: uint32(kind)}
	if name != "" {
		found, _ := system.Devices(directions[kind])
		index := slices.IndexFunc(found, func(info malgo.DeviceInfo) bool { return info.Name() == name })
		if index < 0 {
			return nil, fmt.Errorf("%q is not plugged in", name)
		}
		id := new(found[index].ID) // miniaudio copies it.
		var pinner runtime.Pinner
		defer pinner.Unpin()
		pinner.Pin(id)
		side.DeviceID = unsafe.Pointer(id)
	}
	config := malgo.DefaultDeviceConfig(directions[kind])
	config.SampleRate, config.PeriodSizeInFrames, config.Periods, config.Playback, config.Capture = audio.Rate, period, 3, side, side
	config.Pulse = malgo.PulseDeviceConfig{StreamNamePlayback: "Tumbledown", StreamNameCapture: "Tumbledown voice"}
	device, err := malgo.InitDevice(system, config, malgo.DeviceCallbacks{Data: func(out, in []byte, _ uint32) {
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
