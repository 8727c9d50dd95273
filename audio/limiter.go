package audio

// lookAhead is how long before a peak the limiter starts to turn down: 1.3 ms.
const lookAhead = 64

// limiter keeps the mix under full scale. Its gain is the mean, over the look-ahead, of
// an envelope that drops at once. So it has fallen far enough just as the peak comes out.
type limiter struct {
	frames    [lookAhead][2]float32
	envelopes [lookAhead]float32
	sum       float64
	envelope  float32
	at        int
}

func newLimiter() limiter {
	l := limiter{sum: lookAhead, envelope: 1}
	for i := range l.envelopes {
		l.envelopes[i] = 1
	}
	return l
}

func (l *limiter) interleave(left, right, out []float32) {
	const ceiling, recovery = 0.95, 1.00005 // 21 dB a second
	for i, sample := range left {
		l.envelope = min(l.envelope*recovery, ceiling/max(sample, -sample, right[i], -right[i], ceiling))
		l.sum += float64(l.envelope) - float64(l.envelopes[l.at])
		l.frames[l.at] = [2]float32{sample, right[i]}
		l.envelopes[l.at] = l.envelope
		l.at = (l.at + 1) % lookAhead
		gain := float32(l.sum / lookAhead)
		out[2*i] = l.frames[l.at][0] * gain
		out[2*i+1] = l.frames[l.at][1] * gain
	}
}
