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

// MultiDraw has the renderer draw several meshes in one call or not, and returns whether it did.
func (r *Renderer) MultiDraw(on bool) (was bool) {
	was = r.calls.multiDraw
	r.calls.multiDraw = on
	return was
}

// Programs returns how many have been linked.
func (r *Renderer) Programs() int { return len(r.programs) }

// List does all that a frame does for the instances that the camera sees, short of handing them to the GPU.
func (r *Renderer) List(scene *Scene) {
	r.prepareInstances(scene)
	r.findVisible(scene)
	r.solid.pack(r.targets.batchCost)
}

// SkipDecode has the renderer take the GPU for one that can read sRGB as plain bytes or not, and returns which it did.
func (r *Renderer) SkipDecode(can bool) (could bool) {
	could = r.canSkipDecode
	r.canSkipDecode = can
	return could
}
