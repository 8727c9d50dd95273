package hearing

import (
	"sync/atomic"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Trace is the way from the listener to a speaker.
type Trace struct {
	From, To geom.Vec3
	Blocked  bool        // the ray between them meets the level
	Path     []geom.Vec3 // on the navmesh, if it does
	Sealed   bool        // there is no path
	Corners  int
}

// Tracer finds traces in one level. The zero value is ready.
type Tracer struct {
	baking bool
	baked  atomic.Bool
}

// Trace fills t, and reuses its path.
func (r *Tracer) Trace(t *Trace, f *world.Frame, from, to geom.Vec3) {
	*t = Trace{From: from, To: to, Blocked: f.Blocked(from, to), Path: t.Path[:0]}
	if !t.Blocked {
		return
	}
	if t.Corners = 1; r.ready(f) {
		path, reached := f.Path(from, to)
		t.Path, t.Sealed, t.Corners = append(t.Path, path...), !reached, max(corners(path), 1)
	}
}

// ready reports whether the navmesh can be had at once. A level with no enemy has none yet, and baking it would stall the picture.
func (r *Tracer) ready(f *world.Frame) bool {
	if !r.baking {
		r.baking = true
		go func(f *world.Frame) {
			_, err := f.Navmesh()
			r.baked.Store(err == nil) // In a level too large to bake, every wall is one corner.
		}(f.Clone())
	}
	return r.baked.Load()
}

// corners counts as one all the bends with which a path rounds the end of a wall.
func corners(path []geom.Vec3) (count int) {
	const sameCorner = 2.5 // m
	var first geom.Vec3
	for i := 1; i < len(path)-1; i++ {
		if count == 0 || path[i].Distance(first) > sameCorner {
			count, first = count+1, path[i]
		}
	}
	return count
}

// Muffling returns what the trace does to a voice.
func (t *Trace) Muffling(c *world.VoiceOcclusion) Muffling {
	switch {
	case !t.Blocked:
		return Muffling{}
	case t.Sealed:
		return Muffling{1, 1}
	}
	return Muffling{1, 1 - power(1-c.CornerShare, float32(t.Corners-1))}
}
