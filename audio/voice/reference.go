//go:build cgo

package voice

import (
	"math"

	"tumbledown/audio"
	"tumbledown/audio/internal/ring"
	"tumbledown/audio/internal/speex"
)

// echoReference is what the loudspeakers played, as the echo canceller needs it: ahead of its echo, and at the rate
// of the microphone's clock. Two devices' clocks differ by up to some hundred parts in a million, and the echo then
// slides faster than the canceller can follow. So this is a phase-locked loop, which resamples until it stands still.
type echoReference struct {
	queue   *ring.Ring[float32] // stereo
	taken   []float32           // from the queue, and not yet passed
	at      float64             // the next frame's place in that
	drift   float64             // how much faster the loudspeakers' clock is
	nudge   float64             // frames to make up in the next step
	surplus int                 // steps in a row for which more has waited than was needed
}

const stereoStep = 2 * speex.Step

func newEchoReference() echoReference {
	// It starts a step behind, so that it has something to read whichever device calls first.
	return echoReference{queue: ring.New[float32](audio.Rate), taken: make([]float32, stereoStep, 4*stereoStep), at: 1}
}

// read gives the step that goes with the oldest of so many captured ones.
func (p *echoReference) read(out *[stereoStep]float32, waiting int) {
	p.trim(waiting)
	speed := 1 + p.drift + p.nudge/speex.Step
	p.take()
	for len(p.taken)/2 < int(p.at+speed*speex.Step)+3 {
		if !p.take() {
			p.taken = append(p.taken, make([]float32, stereoStep)...)
		}
	}
	for i := range speex.Step {
		whole, fraction := math.Modf(p.at)
		around := p.taken[2*int(whole)-2:]
		out[2*i] = cubic(around[0], around[2], around[4], around[6], float32(fraction))
		out[2*i+1] = cubic(around[1], around[3], around[5], around[7], float32(fraction))
		p.at += speed
	}
	passed := int(p.at) - 1
	p.taken = p.taken[:copy(p.taken, p.taken[2*passed:])]
	p.at -= float64(passed)
}

// take moves a step out of the queue, if there is one and room for it.
func (p *echoReference) take() bool {
	had := len(p.taken)
	if had+stereoStep > cap(p.taken) || !p.queue.Read(p.taken[had:had+stereoStep]) {
		return false
	}
	p.taken = p.taken[:had+stereoStep]
	return true
}

// trim drops what has piled up, since the canceller must have a sound before its echo.
func (p *echoReference) trim(waiting int) {
	const slack, patience, far = 2, 50, 15 // steps
	extra := (p.queue.Len()+len(p.taken))/stereoStep - waiting
	p.surplus++
	if extra <= slack {
		p.surplus = 0
	}
	if p.surplus > patience || extra > far {
		for range extra - 1 {
			p.take()
			p.taken = p.taken[:copy(p.taken, p.taken[stereoStep:])]
		}
	}
}

// steer takes by how many frames the echo came earlier than the canceller expected.
func (p *echoReference) steer(early float64) {
	const phaseGain, rateGain, most = 0.2, 0.003, 1e-3
	p.nudge = phaseGain * early
	p.drift = min(max(p.drift+rateGain*early/speex.Step, -most), most)
}

// cubic interpolates between b and c, on the Lagrange polynomial through all four.
func cubic(a, b, c, d, t float32) float32 {
	return b + t*(c-a/3-b/2-d/6+t*((a+c)/2-b+t*((d-a)/6+(b-c)/2)))
}
