package walkthrough

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func (r *runner) feet() geom.Vec3 { return r.f.Pose(r.self).Position }

func (r *runner) grounded() bool { return ground.Trackers.Get(r.f, r.self).Grounded() }

// load returns the prop or character in its hands, or zero.
func (r *runner) load() ecs.Entity { return ragdoll.Whole(r.f, grab.Grabbers.Get(r.f, r.self).Held()) }

// distance returns how far off a place is, whatever its height.
func (r *runner) distance(place geom.Vec3) float32 { return place.Sub(r.feet()).Flat().Length() }

// tap presses a button, and lets it up in the next tick.
func (r *runner) tap(button action.Buttons) {
	if !player.AllControls.Get(r.f, r.self).Down(button) {
		r.input.Buttons |= button
	}
}

func (r *runner) look(way geom.Vec3) {
	yaw, pitch := geom.YawPitch(way)
	r.input.SetLook(yaw/geom.Degree, pitch/geom.Degree)
}

func (r *runner) lookAt(place geom.Vec3) { r.look(place.Sub(player.Gaze(r.f, r.self).Position)) }

// head walks straight at a place. When something is in the way it kicks if its hands are free, and then jumps aside.
func (r *runner) head(place geom.Vec3) {
	const crawl, kickAfter, jumpAfter, giveUpAfter = 1, 20, 50, 90 // m/s; ticks
	r.look(place.Sub(r.feet()).Flat())
	r.input.SetMove(0, 1)
	r.stalled++
	if r.stalled > giveUpAfter ||
		r.stalled < jumpAfter && r.f.Physics.Velocity(r.f.Body(r.self)).Flat().Length() > crawl {
		r.stalled = 0
	}
	switch {
	case r.stalled >= jumpAfter:
		r.input.SetMove(0.6, 1)
		r.tap(world.Jump)
	case r.stalled == kickAfter && r.load() == 0:
		r.tap(world.Kick)
	}
}

// travel walks toward a place by the navmesh, or straight at it if that has no way.
func (r *runner) travel(place geom.Vec3) {
	const passed = 0.2 // m
	if corners, reached := r.f.Path(r.feet(), place); reached && len(corners) > 2 {
		for _, corner := range corners[1 : len(corners)-1] {
			if r.distance(corner) > passed {
				r.head(corner)
				return
			}
		}
	}
	r.head(place)
}

// pickUp goes for an entity and grabs it, and first lets go of anything else.
func (r *runner) pickUp(e ecs.Entity) {
	const armsLength = 1.2 // m
	target := ragdoll.Center(r.f, e)
	gaze := player.Gaze(r.f, r.self)
	yaw, pitch := geom.YawPitch(target.Sub(gaze.Position))
	gaze.Orientation = geom.Euler(geom.V(pitch, yaw, 0))
	found, _ := grab.Candidate(r.f, r.self, gaze)
	switch {
	case r.load() != 0 || ragdoll.Whole(r.f, found) == e:
		r.lookAt(target)
		r.tap(world.Grab)
	case r.distance(target) > armsLength || found == 0:
		r.travel(target)
	default: // Something lies on it.
		r.lookAt(target)
		r.tap(world.Kick)
	}
}
