package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Candidate returns what a grab with the given gaze would take, and where it would touch it, or zero.
// The view asks it too, so the highlight always matches what a press picks up.
func Candidate(f *world.Frame, e ecs.Entity, gaze geom.Pose) (target ecs.Entity, point geom.Vec3) {
	grabber := Grabbers.Get(f, e)
	if grabber == nil || grabber.held != 0 || !f.Physics.Enabled(f.Body(e)) {
		return 0, point
	}
	config := Configs.Of(f, grabber.Config)
	aim := gaze.Orientation.Forward().Scale(config.Reach)

	// The aim passes loose things that cannot be grabbed. What is fixed or jointed is a wall to it.
	passes := func(body physics.BodyID) bool {
		other := f.Owner(body)
		return f.Physics.Motion(body) == physics.Dynamic && !Grabbables.Has(f, other) &&
			len(world.Joints.Of(f, other)) == 0
	}
	hit, found := f.Physics.Ray(gaze.Position, aim, physics.Filter{Except: f.Body(e), Skip: passes})
	if found && canTake(f, hit.Body) {
		return f.Owner(hit.Body), hit.Position
	}
	if config.LimbAssist == 0 {
		return 0, point
	}
	if found {
		aim = aim.Scale(hit.Fraction)
	}
	notLimb := func(body physics.BodyID) bool { return !ragdoll.Limbs.Has(f, f.Owner(body)) }
	hit, found = f.Physics.Cast(physics.Sphere(config.LimbAssist),
		geom.At(gaze.Position), aim, physics.Filter{Skip: notLimb})
	if found && canTake(f, hit.Body) && hit.Position.Distance(gaze.Position) <= config.Reach &&
		!f.Blocked(gaze.Position, hit.Position) {
		return f.Owner(hit.Body), hit.Position
	}
	return 0, geom.Vec3{}
}

// canTake holds that a prop in other hands is off limits, and a ragdoll is anyone's.
func canTake(f *world.Frame, body physics.BodyID) bool {
	e := f.Owner(body)
	return f.Physics.Motion(body) == physics.Dynamic && Grabbables.Has(f, e) &&
		(ragdoll.Whole(f, e) != e || Carrier(f, e) == 0)
}
