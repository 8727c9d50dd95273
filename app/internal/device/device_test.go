package device

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// socket is a device that can be plugged in and pulled out.
type socket struct {
	plugged atomic.Bool
	open    atomic.Int32
	began   time.Time

	lock  sync.Mutex
	tries []int // in seconds
	names []string
}

func (s *socket) opener(kind Kind, name string, process func([]float32)) (*stream, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.tries = append(s.tries, int(time.Since(s.began).Seconds()))
	s.names = append(s.names, name)
	if !s.plugged.Load() {
		return nil, errors.New("nothing there")
	}
	s.open.Add(1)
	ctx, cancel := context.WithCancel(context.Background())
	go Pace(ctx, kind, func(samples []float32) {
		if s.plugged.Load() {
			process(samples)
		}
	})
	return &stream{stop: func() { cancel(); s.open.Add(-1) }}, nil
}

func newSocket(kind Kind, process func([]float32)) (*socket, *Device) {
	s, d := &socket{began: time.Now()}, New(kind, process)
	d.open = s.opener
	return s, d
}

func TestAFailingDeviceIsRetriedWithAGrowingDelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, d := newSocket(Microphone, func([]float32) {})
		d.Open("")
		for _, step := range []struct {
			seconds time.Duration
			faulty  bool
		}{{70, true}, {30, false}, {5, true}, {5, false}} {
			s.plugged.Store(!step.faulty)
			time.Sleep(step.seconds * time.Second)
			if (d.Fault() != nil) != step.faulty {
				t.Errorf("after %v the fault is %v", time.Since(s.began), d.Fault())
			}
		}
		d.Close()
		if want := []int{0, 1, 3, 7, 15, 31, 61, 91, 104, 106}; !slices.Equal(s.tries, want) || s.open.Load() != 0 {
			t.Errorf("it tried at %v, want %v; %d are left open", s.tries, want, s.open.Load())
		}
	})
}

func TestSpeakersThatFailAreStillMixedForInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var samples atomic.Int64
		_, d := newSocket(Speakers, func(out []float32) { samples.Add(int64(len(out))) })
		d.Open("")
		time.Sleep(10 * time.Second)
		d.Close()
		if seconds := float64(samples.Load()) / 2 / 48000; seconds < 9.9 || seconds > 10.01 {
			t.Errorf("%.2f s were mixed", seconds)
		}
	})
}

func TestChoosingAnotherDeviceLetsTheFirstGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, d := newSocket(Microphone, func([]float32) {})
		s.plugged.Store(true)
		for _, name := range []string{"", "", "headset", "headset"} {
			d.Open(name)
			synctest.Wait()
			if s.open.Load() != 1 {
				t.Errorf("%d are open", s.open.Load())
			}
		}
		d.Shut()
		synctest.Wait()
		if s.open.Load() != 0 || !slices.Equal(s.names, []string{"", "headset"}) {
			t.Errorf("it opened %q, and %d are left open", s.names, s.open.Load())
		}
	})
}
