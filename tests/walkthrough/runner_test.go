package walkthrough

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// A step is one thing to do. It sets the runner's input for a tick, or reports that it is done.
type step func(r *runner) (done bool)

// A leg is steps that can be begun again from anywhere that has a way, on the navmesh, to its start.
type leg struct {
	start spot
	steps []step
}

// A spot is a place that is known by an entity: its origin, plus an offset along the world's axes.
type spot struct {
	landmark string
	offset   geom.Vec3
}

func by(landmark string, x, y, z float32) spot { return spot{landmark, geom.V(x, y, z)} }

// runner plays a level to its end along a route. After a knockdown, a fall or a step that
// gets nowhere, it takes the route up again from wherever it finds itself.
type runner struct {
	number    int
	route     []leg
	leg, step int
	began     world.Tick // the step
	lost      bool
	wasAt     geom.Vec3
	stalled   world.Tick // how long it has walked without moving

	// For the tick at hand.
	f     *world.Frame
	self  ecs.Entity
	input action.State
}

// next returns the bot's input for the step that follows f.
func (r *runner) next(f *world.Frame) action.State {
	const patience, respawnLeap = 20, 3 // s; m in one tick
	r.f, r.self, r.input = f, f.Avatar(r.number), action.State{}
	if r.self == 0 || f.ObjectiveComplete {
		return r.input
	}
	down := ragdoll.Owners.Has(f, r.self)
	r.lost = r.lost || down || r.feet().Distance(r.wasAt) > respawnLeap || f.Tick > r.began+world.Ticks(patience)
	r.wasAt = r.feet()
	if down {
		r.tap(world.Jump)
	} else if !r.lost || r.grounded() {
		r.follow()
	}
	return r.input
}

func (r *runner) follow() {
	if r.lost {
		r.resume()
	}
	for steps := r.route[r.leg].steps; steps[r.step](r); {
		r.step++
		r.began = r.f.Tick
		if r.step == len(steps) {
			r.leg = min(r.leg+1, len(r.route)-1)
			r.lost = true
			return
		}
	}
}

// resume begins again at the first leg that it has a way to, from its own on, or else at the nearest.
func (r *runner) resume() {
	r.step = 0
	r.began = r.f.Tick
	r.lost = false
	start := func(leg int) geom.Vec3 { return r.place(r.route[leg].start) }
	nearest := r.leg
	for i := range r.route {
		leg := (r.leg + i) % len(r.route)
		if r.reaches(start(leg)) {
			nearest = leg
			break
		}
		if start(leg).Distance(r.feet()) < start(nearest).Distance(r.feet()) {
			nearest = leg
		}
	}
	r.leg = nearest
}

func (r *runner) place(s spot) geom.Vec3 {
	return r.f.Pose(r.f.Find(s.landmark)).Position.Add(s.offset)
}

func (r *runner) reaches(place geom.Vec3) bool {
	_, reached := r.f.Path(r.feet(), place)
	return reached
}
