//go:build cgo

package voice

import (
	"math"
	"sync/atomic"
)

// meter shows another goroutine how loud a voice is.
type meter struct {
	power atomic.Uint32 // the bits of a mean square
	on    atomic.Bool
}

func (m *meter) set(power float32, on bool) {
	m.power.Store(math.Float32bits(power))
	m.on.Store(on)
}

func (m *meter) get() (level float32, on bool) {
	return decibels(math.Float32frombits(m.power.Load())), m.on.Load()
}

func decibels(power float32) float32 { return max(10*float32(math.Log10(float64(power))), Silence) }
