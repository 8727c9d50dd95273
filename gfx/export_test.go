//go:build cgo

package gfx

// Limit has the renderer take the GPU for one with other limits, and returns the real ones.
func (r *Renderer) Limit(side, samples int32) (realSide, realSamples int32) {
	limits := &r.targets.limits
	realSide, realSamples = limits.Side, limits.Samples
	limits.Side = side
	limits.Samples = samples
	return realSide, realSamples
}
