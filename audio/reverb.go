package audio

import "math"

// reverb is a stone hall: a feedback delay network, after Jot and Chaigne, behind all-pass diffusers.
type reverb struct {
	diffusers [3]delay
	lines     [8]delay
	gains     [8]float32
	damped    [8]float32
	rumble    float32
}

type delay struct {
	samples []float32
	at      int
}

func (d *delay) oldest() float32 { return d.samples[d.at] }

func (d *delay) push(sample float32) {
	d.samples[d.at] = sample
	d.at++
	if d.at == len(d.samples) {
		d.at = 0
	}
}

func newReverb() (r reverb) {
	const seconds = 1.4 // to die away by 60 dB
	for i, length := range [...]int{139, 337, 571} {
		r.diffusers[i].samples = make([]float32, length)
	}
	// The lengths are primes, so that echoes do not pile up. They stand for ways of 8 to 25 m.
	for i, length := range [...]int{1153, 1429, 1693, 1997, 2347, 2699, 3083, 3499} {
		r.lines[i].samples = make([]float32, length)
		r.gains[i] = float32(math.Pow(10, -3*float64(length)/(seconds*Rate)))
	}
	return r
}

// add adds the echoes of in to the ears. They have about the energy of in.
func (r *reverb) add(in, left, right []float32) {
	const (
		diffusion = 0.6
		damping   = 0.62 // Air and rough stone take the highs a little at each bounce.
		highPass  = 0.02 // 150 Hz, or every thump would boom
		output    = 0.28
	)
	for i, x := range in {
		r.rumble += highPass * (x + antiDenormal - r.rumble)
		x += antiDenormal - r.rumble
		for j := range r.diffusers {
			past := r.diffusers[j].oldest()
			x -= diffusion * past
			r.diffusers[j].push(x)
			x = past + diffusion*x
		}
		d, sum := &r.damped, float32(0)
		for j := range r.lines {
			d[j] += damping * (r.gains[j]*r.lines[j].oldest() - d[j])
			sum += d[j]
		}
		for j := range r.lines { // Householder's matrix, turned by one line, mixes them and loses nothing.
			r.lines[j].push(d[(j+1)%len(d)] - sum/4 + x*float32(1-j&2))
		}
		left[i] += output * (d[0] - d[2] + d[5] - d[7])
		right[i] += output * (d[1] - d[3] + d[4] - d[6])
	}
}
