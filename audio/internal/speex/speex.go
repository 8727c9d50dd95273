package speex

/*
#cgo pkg-config: speexdsp
#include <speex/speex_echo.h>
#include <speex/speex_preprocess.h>

static void set_rate(SpeexEchoState *echo, spx_int32_t rate) {
	speex_echo_ctl(echo, SPEEX_ECHO_SET_SAMPLING_RATE, &rate);
}

static void set(SpeexPreprocessState *state, int request, spx_int32_t value) {
	speex_preprocess_ctl(state, request, &value);
}

static void join(SpeexPreprocessState *state, SpeexEchoState *echo) {
	speex_preprocess_ctl(state, SPEEX_PREPROCESS_SET_ECHO_STATE, echo);
}
*/
import "C"

// Step is how many frames are cleaned at once, which is also how late they come out: 10 ms.
const Step = 480

// Cleaner takes the loudspeakers' sound and steady noise out of a microphone's.
type Cleaner struct {
	echo  *C.SpeexEchoState
	noise *C.SpeexPreprocessState

	heard, clean [Step]C.spx_int16_t
	played       [2 * Step]C.spx_int16_t
	notch        [2]float64
}

// New returns a cleaner, which must be closed.
func New() *Cleaner {
	const (
		rate     = 48000
		tail     = 20 * Step // the longest way from a sample's being mixed to its echo's being captured
		suppress = -20       // dB; more makes speech watery
	)
	c := &Cleaner{echo: C.speex_echo_state_init_mc(Step, tail, 1, 2), noise: C.speex_preprocess_state_init(Step, rate)}
	C.set_rate(c.echo, rate)
	C.set(c.noise, C.SPEEX_PREPROCESS_SET_NOISE_SUPPRESS, suppress)
	C.join(c.noise, c.echo)
	return c
}

// Clean cleans what the microphone heard, in place, given the stereo that was played meanwhile.
// It returns by how many frames the echo came earlier than expected, or 0 as far as that cannot be told.
func (c *Cleaner) Clean(heard *[Step]float32, played *[2 * Step]float32) (early float64) {
	narrow(c.heard[:], heard[:])
	narrow(c.played[:], played[:])
	C.speex_echo_cancellation(c.echo, &c.heard[0], &c.played[0], &c.clean[0])
	early = c.echoShift()
	C.speex_preprocess_run(c.noise, &c.clean[0])
	for i, sample := range &c.clean {
		heard[i] = float32(sample) / 32767
	}
	return early
}

// echoShift fits what the canceller left to the slope of what it took out, since y(t+d) - y(t) is about d·y'(t).
// Whatever else is left, such as the player's own speech, draws the answer toward 0.
func (c *Cleaner) echoShift() float64 {
	var echo [Step]float64
	for i, sample := range &c.heard {
		echo[i] = c.blockDC(float64(sample)) - float64(c.clean[i])
	}
	fit, weight := 0.0, float64(Step)
	for i := 1; i < Step-1; i++ {
		slope := (echo[i+1] - echo[i-1]) / 2
		leftSlope := (float64(c.clean[i+1]) - float64(c.clean[i-1])) / 2
		fit += slope * float64(c.clean[i])
		weight += slope*slope + 2*leftSlope*leftSlope
	}
	const most = 3 // frames; further off, the slope says little
	return min(max(fit/weight, -most), most)
}

// blockDC has the response of the notch that the canceller puts the microphone through before all else.
func (c *Cleaner) blockDC(in float64) float64 {
	const radius = 0.992 // at rates from 24 kHz
	const pole = radius*radius + 0.7*(1-radius)*(1-radius)
	out := in + c.notch[0]
	c.notch = [2]float64{c.notch[1] + 2*(radius*out-in), in - pole*out + 1e-20} // The last keeps denormals away.
	return radius * out
}

func narrow(to []C.spx_int16_t, from []float32) {
	for i, sample := range from {
		to[i] = C.spx_int16_t(32767 * min(max(sample, -1), 1))
	}
}

// Close frees the cleaner.
func (c *Cleaner) Close() {
	C.speex_preprocess_state_destroy(c.noise)
	C.speex_echo_state_destroy(c.echo)
}
