package pace

import "time"

// Governor judges whether frames take too long to draw. Its zero value begins a trial.
type Governor struct {
	frames, slow int
	spent        time.Duration
	proven       bool // a trial was passed
}

// TooSlow takes the time in which a frame was drawn and shown, on a screen that refreshes every so often. It is true
// once most frames of a trial were slow, so no stall counts for much. Trials last 1 s, and 5 s after one is passed.
func (g *Governor) TooSlow(took, refresh time.Duration) bool {
	const leastFrames = 7 // The first few compile shaders.
	limit := max(time.Second/45, refresh*4/3)
	g.frames++
	g.spent += took
	if took > limit {
		g.slow++
	}
	trial := time.Second
	if g.proven {
		trial *= 5
	}
	if g.frames < leastFrames || g.spent < trial {
		return false
	}
	tooSlow := 2*g.slow > g.frames
	*g = Governor{proven: !tooSlow}
	return tooSlow
}
