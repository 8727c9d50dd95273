package hearing

import (
	"sync/atomic"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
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
func (r *Tracer) Trace(t *Trace, l *Listener, speaker ecs.Entity) {
	f := l.Frame
	from := l.Pose.Position
	to := l.Traits(speaker).Head
	baked := r.ready(f)
	*t = Trace{From: from, To: to, Blocked: f.Blocked(from, to), Path: t.Path[:0]}
	if !t.Blocked {
		return
	}
	t.Corners = 1
	if baked {
		path, reached := f.Path(l.footing(l.Avatar, from), l.footing(speaker, to))
		t.Path = append(t.Path, path...)
		t.Sealed = !reached
		t.Corners = max(corners(path), 1)
	}
}

// footing is where a character's end of a path is. For one who is over no navmesh, on a bridge or in the air, that is
// the last firm ground. So a shout from over the edge comes round one corner and fades, where no path would stifle it.
func (l *Listener) footing(character ecs.Entity, head geom.Vec3) geom.Vec3 {
	const tall = 2 // m
	firm := l.Traits(character).Footing
	if _, over := l.Frame.OnNavmesh(head, tall); !over && firm.Set {
		return firm.Value
	}
	return head
}

// ready reports whether the navmesh can be had at once.
// A level with no agent has none yet, and baking it would stall the picture.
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
			count++
			first = path[i]
		}
	}
	return count
}

// Muffling returns what the trace does to a voice.
func (t *Trace) Muffling(c *presentation.VoiceOcclusion) Muffling {
	switch {
	case !t.Blocked:
		return Muffling{}
	case t.Sealed:
		return Muffling{1, 1}
	}
	return Muffling{1, 1 - power(1-c.CornerShare, float32(t.Corners-1))}
}
