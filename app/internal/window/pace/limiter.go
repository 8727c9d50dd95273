// Package pace keeps the frame rate within bounds: it sleeps when frames are too quick, and asks for a lower quality
// when they are too slow. It takes a clock that may stand still for 16 ms, and imports only the standard library.
package pace

import "time"

// Limiter caps the frame rate. Its zero value is ready.
type Limiter struct {
	due time.Duration // the end of the last frame, had each taken its period
}

// Wait returns how long to sleep at some time, for frames to take a period each.
func (l *Limiter) Wait(now, period time.Duration) time.Duration {
	const catchUp = 35 * time.Millisecond // makes up for a coarse clock or a long sleep, and not for a stall
	l.due = max(l.due+period, now-catchUp)
	return max(l.due-now, 0)
}
