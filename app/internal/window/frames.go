//go:build cgo

package window

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/app/internal/window/pace"
)

// frames is the pace at which the window is drawn.
type frames struct {
	limiter          pace.Limiter
	fastest, slowest time.Duration // between two refreshes, of all monitors
	count            int           // since the time below
	counted          time.Duration
	rate             float32
}

// Now returns the time since the window opened. On Windows this clock is far finer than [time.Now].
func (w *Window) Now() time.Duration { return time.Duration(glfw.GetTime() * float64(time.Second)) }

// Present shows what was drawn, and may wait for the screen.
func (w *Window) Present() { w.glfw.SwapBuffers() }

// Rest ends a frame, and sleeps if that was quicker than is of any use. V-sync cannot be left to do that: it may be
// off, and with many drivers it does not hold back a window that is covered.
func (w *Window) Rest(hidden bool) {
	f, now := &w.frames, w.Now()
	f.count++
	if span := now - f.counted; span >= time.Second || f.fastest == 0 {
		f.rate = float32(f.count) / float32(max(span, time.Millisecond).Seconds())
		f.count = 0
		f.counted = now
		f.fastest, f.slowest = refreshes()
	}
	period := f.fastest / 2
	if hidden {
		period = time.Second / 30
	}
	time.Sleep(f.limiter.Wait(now, period))
}

// refreshes returns the shortest and the longest time between two, with 60 Hz counted in.
func refreshes() (shortest, longest time.Duration) {
	highest, lowest := 60, 60
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil && mode.RefreshRate > 1 { // 0 and 1 stand for unknown.
			highest = max(highest, mode.RefreshRate)
			lowest = min(lowest, mode.RefreshRate)
		}
	}
	return time.Second / time.Duration(highest), time.Second / time.Duration(lowest)
}

// Refresh returns the longest that v-sync may hold a frame.
func (w *Window) Refresh() time.Duration { return w.frames.slowest }

// Rate returns the frames of the last second.
func (w *Window) Rate() float32 { return w.frames.rate }

// Focused reports whether the keys come here. A system may slow down a window to which they do not.
func (w *Window) Focused() bool { return !w.input.unfocused }
