package wav

import (
	"math"
	"sync"
)

// The kernel is a sinc under a Blackman window, with this many lobes to a side and table entries to a lobe.
const lobes, fineness = 12, 1024

var kernel = sync.OnceValue(func() []float32 {
	table := make([]float32, lobes*fineness+2)
	table[0] = 1
	for i := 1; i < lobes*fineness; i++ {
		x := math.Pi * float64(i) / fineness
		table[i] = float32(math.Sin(x) / x * (0.42 + 0.5*math.Cos(x/lobes) + 0.08*math.Cos(2*x/lobes)))
	}
	return table
})

// resample brings samples to [Rate], without what the lower of the two rates cannot hold.
func resample(in []float32, rate int) []float32 {
	if rate == Rate {
		return in
	}
	table, step := kernel(), float64(rate)/Rate
	band := 0.92 * min(1, 1/step) // as a share of the input's, with room for the filter's slope
	out := make([]float32, int(math.Ceil(float64(len(in))/step)))
	for i := range out {
		at := float64(i) * step
		var sum float32
		for j, last := max(int(math.Ceil(at-lobes/band)), 0), min(int(at+lobes/band), len(in)-1); j <= last; j++ {
			sum += in[j] * table[int(math.Abs(float64(j)-at)*band*fineness+0.5)]
		}
		out[i] = sum * float32(band)
	}
	return out
}
