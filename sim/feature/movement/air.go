package movement

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// takeoff is the ground that a character in the air has left.
type takeoff struct {
	body     physics.BodyID // until it is no longer over that
	velocity geom.Vec3      // level; steering is measured from it
}

// ride keeps a character over the platform that it has jumped from, though that turns or changes speed.
func (t *takeoff) ride(f *world.Frame, e ecs.Entity) {
	velocity, over := f.PlatformUnder(f.Center(e), t.body)
	if !over {
		t.body = 0
		return
	}
	body := f.Body(e)
	f.Physics.SetVelocity(body, f.Physics.Velocity(body).Add(velocity.Sub(t.velocity)))
	t.velocity = velocity
}

// steer leaves a flight alone unless there is a move, and never brakes one that is faster than desired.
// It does not press on the level, or a slope too steep to stand on could be climbed.
func (t *takeoff) steer(f *world.Frame, e ecs.Entity, desired geom.Vec3, acceleration float32) {
	const touching = 0.02 // m
	if desired == (geom.Vec3{}) {
		return
	}
	body := f.Body(e)
	velocity := f.Physics.Velocity(body)
	own := velocity.Flat().Sub(t.velocity)
	target := desired.Unit().Scale(geom.Max(desired.Length(), own.Dot(desired.Unit())))
	change := target.Sub(own).Limit(float32(acceleration * world.Dt))
	for _, touch := range f.Touches(body) {
		away := touch.Normal.Flat().Unit()
		if touch.Separation <= touching && change.Dot(away) < 0 && f.Physics.Motion(touch.Other) != physics.Dynamic {
			change = change.Reject(away)
		}
	}
	f.Physics.SetVelocity(body, velocity.Add(change))
}
