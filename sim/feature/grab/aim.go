package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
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
	aim := gaze.Orientation.Forward().Scale(reachOf(f, e, gaze))
	if target, point = aimedLoad(f, e, gaze.Position, aim); target == 0 && config.Hang {
		return handhold(f, e, gaze)
	}
	return target, point
}

// stoop is the metres that it adds to a reach to get down on one knee.
const stoop = 1.8

// reachOf lets a player who may have to hoist things stoop for what is below.
func reachOf(f *world.Frame, e ecs.Entity, gaze geom.Pose) float32 {
	const steep = 0.48 // the sine of a look down
	reach := Configs.Of(f, Grabbers.Get(f, e).Config).Reach
	if !Strength(f, e).Set {
		return reach
	}
	return reach + geom.Clamp(float32(9*(-gaze.Orientation.Forward().Y-steep)), 0, stoop)
}

func aimedLoad(f *world.Frame, e ecs.Entity, eyes, aim geom.Vec3) (target ecs.Entity, point geom.Vec3) {
	config, reach := Configs.Of(f, Grabbers.Get(f, e).Config), aim.Length()
	// The aim passes loose things that cannot be grabbed. What is fixed or jointed is a wall to it.
	passes := func(body physics.BodyID) bool {
		other := f.Owner(body)
		return f.Physics.Motion(body) == physics.Dynamic && !Grabbables.Has(f, other) &&
			len(world.Joints.Of(f, other)) == 0 && !isFriend(f, e, other)
	}
	hit, found := f.Physics.Ray(eyes, aim, physics.Filter{Except: f.Body(e), Skip: passes})
	friend := found && isFriend(f, e, f.Owner(hit.Body))
	if found && canTake(f, e, hit.Body) || friend && hit.Position.Distance(eyes) <= friendReach {
		return f.Owner(hit.Body), hit.Position
	}
	if config.LimbAssist == 0 {
		return 0, point
	}
	if found {
		aim = aim.Scale(hit.Fraction)
	}
	notLimb := func(body physics.BodyID) bool { return !ragdoll.Limbs.Has(f, f.Owner(body)) }
	hit, found = f.Physics.Cast(physics.Sphere(config.LimbAssist), geom.At(eyes), aim, physics.Filter{Skip: notLimb})
	if found && canTake(f, e, hit.Body) && hit.Position.Distance(eyes) <= reach && !f.Blocked(eyes, hit.Position) {
		return f.Owner(hit.Body), hit.Position
	}
	return 0, geom.Vec3{}
}

// canTake holds that a prop in other hands is off limits unless hands are shared. A ragdoll is anyone's until it wakes.
func canTake(f *world.Frame, taker ecs.Entity, body physics.BodyID) bool {
	e := f.Owner(body)
	whole := ragdoll.Whole(f, e)
	return isLoose(f, e) && Grabbables.Has(f, e) && ragdoll.Waking(f, whole) < 1 &&
		(whole != e || Carrier(f, e) == 0 || shares(f, taker))
}

func isLoose(f *world.Frame, e ecs.Entity) bool {
	return f.Physics.Motion(f.Body(e)) == physics.Dynamic
}

// isFriend reports whether a grabber may take another by the hand.
func isFriend(f *world.Frame, e, other ecs.Entity) bool {
	config := Configs.Of(f, Grabbers.Get(f, e).Config)
	return (config.Shared || config.Hang) && player.AllControls.Has(f, other) && !Grabbables.Has(f, other)
}
