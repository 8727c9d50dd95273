//go:build cgo

package speex

import (
	"math"
	"testing"
)

func TestWithNothingPlayedNoEchoIsFoundToShift(t *testing.T) {
	c := New()
	defer c.Close()
	for step := range 20 {
		var hum [Step]float32
		for i := range hum {
			hum[i] = 0.3 * float32(math.Sin(float64(step*Step+i)/30))
		}
		if early := c.Clean(&hum, new([2 * Step]float32)); math.Abs(early) > 0.02 {
			t.Fatalf("it is %g frames early in step %d, so this library's notch is not the one that blockDC has",
				early, step)
		}
	}
}
