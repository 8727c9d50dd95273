// Package device keeps a loudspeaker or a microphone open, and opens it again when it fails.
// It imports only audio. Built without cgo, it finds no devices.
package device

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"tumbledown/audio"
)

// Kind is which way a device's sound goes.
type Kind int

// The kinds. Their values are their numbers of channels.
const (
	Microphone Kind = 1
	Speakers   Kind = 2
)

// period is about how many frames are handed over at once: 10 ms.
const period = audio.Rate / 100

const (
	firstRetry, lastRetry = time.Second, 30 * time.Second
	checkEvery            = 250 * time.Millisecond
	compareEvery          = time.Second     // with the system's choice
	deadAfter             = 3 * time.Second // without a callback. Some servers take two to start.
	provenAfter           = time.Second     // of callbacks
)

// opener starts a device that calls process.
type opener func(kind Kind, name string, process func(samples []float32)) (*stream, error)

// stream is a device that has been started. It is for the goroutine that did that.
type stream struct {
	stop     func()
	outdated func() bool // it was opened as the system's choice, which is now another; nil if it follows by itself
}

// Device is a wish for an open device. None of its methods but Close waits for the system.
type Device struct {
	kind    Kind
	open    opener
	process func(samples []float32)
	calls   atomic.Int64
	fault   atomic.Pointer[error]

	name   string
	cancel context.CancelFunc // nil while it is shut
	done   chan struct{}
}

// New returns a device that is shut. While it is open, process fills the speakers' samples or takes the microphone's,
// one call at a time, on a thread that must not be kept waiting. While speakers fail, it is called by the clock.
func New(kind Kind, process func(samples []float32)) *Device {
	d := &Device{kind: kind, open: open, process: process, done: make(chan struct{})}
	close(d.done)
	return d
}

// Open opens the device that has one of the [Names], or with an empty name the system's choice.
// If that is open, it does nothing.
func (d *Device) Open(name string) {
	if d.cancel != nil && name == d.name {
		return
	}
	d.Shut()
	ctx, cancel := context.WithCancel(context.Background())
	earlier, done := d.done, make(chan struct{})
	d.name = name
	d.cancel = cancel
	d.done = done
	go func() {
		defer close(done)
		<-earlier
		d.keep(ctx, name)
		d.fault.Store(nil)
	}()
}

// Shut lets the device go.
func (d *Device) Shut() {
	if d.cancel != nil {
		d.cancel()
		d.cancel = nil
	}
}

// Close is Shut, and waits for it, but not for a sound server that hangs.
func (d *Device) Close() {
	d.Shut()
	select {
	case <-d.done:
	case <-time.After(time.Second):
	}
}

// Fault returns why the device does not work, or nil. It stays until the device has worked for a second.
func (d *Device) Fault() error {
	if fault := d.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

func (d *Device) keep(ctx context.Context, name string) {
	for wait := firstRetry; ctx.Err() == nil; wait = min(2*wait, lastRetry) {
		opened, err := d.open(d.kind, name, func(samples []float32) {
			d.calls.Add(1)
			d.process(samples)
		})
		if err == nil {
			proven, outdated := d.watch(ctx, opened)
			if proven || outdated {
				wait = firstRetry
			}
			if outdated {
				opened.stop()
				continue
			}
			err = errors.New("the device has stopped")
		}
		if ctx.Err() == nil {
			d.fault.Store(&err)
		}
		if opened != nil {
			opened.stop()
		}
		d.rest(ctx, wait)
	}
}

// watch returns when the callbacks stop, which is all that some systems tell of a pulled plug.
// It reports whether the device ever worked.
func (d *Device) watch(ctx context.Context, opened *stream) (proven, outdated bool) {
	var working, silent time.Duration
	for calls, age := d.calls.Load(), checkEvery; silent < deadAfter; age += checkEvery {
		select {
		case <-ctx.Done():
			return proven, false
		case <-time.After(checkEvery):
		}
		if age%compareEvery == 0 && opened.outdated != nil && opened.outdated() {
			return proven, true
		}
		silent += checkEvery
		if d.calls.Load() != calls {
			calls = d.calls.Load()
			working += checkEvery
			silent = 0
		}
		proven = working >= provenAfter
		if proven {
			d.fault.Store(nil)
		}
	}
	return proven, false
}

func (d *Device) rest(ctx context.Context, wait time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	if d.kind == Speakers { // Voices are still played to nobody, so that mouths move.
		Pace(ctx, d.kind, d.process)
	}
	<-ctx.Done()
}

// Pace stands in for a device until ctx ends: it calls process with a period of silence as each one passes.
func Pace(ctx context.Context, kind Kind, process func(samples []float32)) {
	const length, longestCatchUp = time.Second * period / audio.Rate, time.Second
	samples, ticker := make([]float32, int(kind)*period), time.NewTicker(length)
	defer ticker.Stop()
	for due := time.Now().Add(length / 2); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if time.Since(due) > longestCatchUp {
			due = time.Now()
		}
		for ; time.Since(due) >= 0; due = due.Add(length) {
			clear(samples)
			process(samples)
		}
	}
}
