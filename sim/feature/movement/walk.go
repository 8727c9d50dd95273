package movement

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Walk speeds a grounded character up or down, toward a level velocity over the ground that it stands on.
// A character's capsule has no friction, so this is also what stops it.
func Walk(f *world.Frame, e ecs.Entity, wish geom.Vec3, acceleration float32) {
	body, tracker := f.Body(e), ground.Trackers.Get(f, e)
	if f.Physics.Asleep(body) && wish == (geom.Vec3{}) {
		return
	}
	normal, groundVelocity := tracker.Surface()
	uphill := geom.V(wish.X, climb(wish, normal), wish.Z).Unit().Scale(wish.Length())
	// Over the next tick's substeps, gravity carries it downhill as far as this share of its pull would.
	const creep = 0.625
	target := uphill.AddScaled(f.GravityOn(e).Reject(normal), -creep*world.Dt)

	velocity := f.Physics.Velocity(body).Sub(groundVelocity)
	velocity = velocity.Add(target.Sub(velocity.Reject(normal)).Limit(float32(acceleration * world.Dt)))
	// What rises faster than its legs could take it has been thrown, and is left to fly.
	const slowest = 0.3 // m/s
	if pace := geom.Max(wish.Length(), velocity.Flat().Length()); pace > slowest && velocity.Y <= pace*steepestStride {
		velocity.Y = followGround(f, e, tracker, velocity)
	}
	f.Physics.SetVelocity(body, velocity.Add(groundVelocity))
}

// steepestStride is the rise, for each metre ahead, within which a character feels for the ground.
const steepestStride = 1.2

// climb returns how fast something rises that moves along a plane.
func climb(velocity, normal geom.Vec3) float32 { return -velocity.Flat().Dot(normal) / normal.Y }

// followGround returns the vertical speed that keeps a character's feet on the ground for one more
// tick. Without it, a kerb or the top of a ramp would turn a run into a flight.
func followGround(f *world.Frame, e ecs.Entity, tracker *ground.Tracker, velocity geom.Vec3) float32 {
	const (
		margin  = 0.02  // m
		castGap = 0.005 // m, by which a cast stops short
		deepest = 0.3   // m; a longer way down is a ledge
		noise   = 0.15  // m/s; a smaller correction is left to the contacts
	)
	collider := world.Colliders.Get(f, e)
	if collider == nil || collider.Shape != world.Capsule {
		return velocity.Y
	}
	normal, _ := tracker.Surface()
	body, step, radius := f.Body(e), velocity.Flat().Scale(world.Dt), collider.Scaled(world.Nodes.Get(f, e).Scale).Radius
	feet := f.Center(e).Add(step)
	feet.Y = f.Bottom(e)
	lift := geom.Max(step.Length()*steepestStride, climb(step, normal)) + margin
	solid := physics.Filter{Except: body, Skip: func(other physics.BodyID) bool { return f.Physics.Ignored(body, other) }}
	hit, found := f.Physics.Cast(physics.Sphere(radius), geom.At(feet.Add(geom.Up(radius+lift))), geom.Up(-2*lift), solid)
	if !found {
		return velocity.Y
	}
	if !tracker.Walkable(f, hit.Normal) {
		return geom.Min(velocity.Y, geom.Max(climb(velocity, normal), 0))
	}

	rise := float32((float32(lift*(1-float32(2*hit.Fraction))) - castGap/hit.Normal.Y) * physics.TickRate)
	ballistic := geom.Min(velocity.Y, geom.Max(rise, 0))
	switch {
	case geom.Abs(rise-velocity.Y) < noise:
		return velocity.Y
	case f.Physics.Motion(hit.Body) == physics.Dynamic: // What is loose is pushed aside, and never stamped on.
		return ballistic
	case rise < ballistic:
		if _, found := f.Physics.Ray(feet.Add(geom.Up(margin)), geom.Up(-deepest), solid); !found {
			return ballistic
		}
	}
	return rise
}
