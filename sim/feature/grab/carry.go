package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// HandPoint returns where a grabber with the given gaze wants its load.
func HandPoint(f *world.Frame, e ecs.Entity, gaze geom.Pose) geom.Vec3 {
	config := Configs.Of(f, Grabbers.Get(f, e).Config)
	return gaze.Apply(geom.V(0, -config.HoldDrop, -config.HoldDistance))
}

func shoulders(f *world.Frame, e ecs.Entity) geom.Vec3 {
	const belowEyes = 0.2
	return player.Gaze(f, e).Position.Sub(geom.Up(belowEyes))
}

func gripPoint(f *world.Frame, grabber *Grabber) geom.Vec3 {
	return f.Pose(grabber.held).Apply(grabber.grip)
}

// toHands returns the way from the held object to the hand point.
func toHands(f *world.Frame, e ecs.Entity, grabber *Grabber) geom.Vec3 {
	return HandPoint(f, e, player.Gaze(f, e)).Sub(gripPoint(f, grabber))
}

func outOfReach(f *world.Frame, e ecs.Entity, grabber *Grabber) bool {
	return toHands(f, e, grabber).Length() > Configs.Of(f, grabber.Config).BreakDistance ||
		f.Physics.Motion(f.Body(grabber.held)) != physics.Dynamic
}

func carry(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	// A thing lifted over a ledge, or swung past a post, is out of sight for about this many ticks.
	const longestBlocked = 8
	grabber.blockedTicks++
	if !f.Blocked(shoulders(f, e), gripPoint(f, grabber)) {
		grabber.blockedTicks = 0
	}
	if outOfReach(f, e, grabber) || grabber.blockedTicks > longestBlocked || liftsItself(f, e, grabber) {
		drop(f, e)
		return
	}

	config := Configs.Of(f, grabber.Config)
	body := f.Body(grabber.held)
	walk := f.Physics.Velocity(f.Body(e))
	// The cap gives way to the carrier's own speed, or the leash would make the load a parachute.
	velocity := walk.AddScaled(toHands(f, e, grabber), config.Stiffness).Limit(geom.Max(config.MaxSpeed, walk.Length()))
	velocity = easeAgainstLevel(f, body, velocity)
	f.Physics.SetVelocity(body, velocity)

	if whole := ragdoll.Whole(f, grabber.held); whole != grabber.held {
		dragAlong(f, whole, grabber.held, velocity)
		return
	}
	const fastestTurn = 12 // rad/s
	turn := f.Pose(e).Orientation.Mul(grabber.turn).Mul(f.Physics.Pose(body).Orientation.Inverse()).Turn()
	f.Physics.SetAngularVelocity(body, turn.Scale(config.Stiffness).Limit(fastestTurn))
}

// easeAgainstLevel takes most of the push out of a velocity that drives a load into the level, where it would chatter.
func easeAgainstLevel(f *world.Frame, body physics.BodyID, velocity geom.Vec3) geom.Vec3 {
	const touching, lean = 0.02, 0.3 // m, m/s
	for _, touch := range f.Touches(body) {
		if touch.Separation <= touching && f.Physics.Motion(touch.Other) != physics.Dynamic {
			push := f.Physics.VelocityAt(touch.Other, touch.Position).Sub(velocity).Dot(touch.Normal)
			velocity = velocity.AddScaled(touch.Normal, geom.Max(0, push-lean))
		}
	}
	return velocity
}

// dragAlong gives a body's other limbs a little of the held one's velocity. They still
// dangle, but one forearm does not have to haul the whole weight and be torn off by it.
func dragAlong(f *world.Frame, character, held ecs.Entity, velocity geom.Vec3) {
	const share = 0.08
	for limb := range ragdoll.Parts(f, character) {
		if body := f.Body(limb); limb != held {
			f.Physics.SetVelocity(body, f.Physics.Velocity(body).Lerp(velocity, share))
		}
	}
}
