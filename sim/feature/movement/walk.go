package movement

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Gait is what a character's legs can do.
type Gait struct {
	Acceleration float32 // m/s²
	StepHeight   float32 // m
}

const (
	// Over the next tick's substeps, gravity carries a body as far as this share of its pull would.
	creep = 0.625
	// steepestStride is the rise, for each metre ahead, that legs make on a slope.
	steepestStride = 1.2
)

// Walk speeds a grounded character up or down, toward a level velocity over the ground that it stands on.
// A character's capsule has no friction, so this is also what stops it.
func Walk(f *world.Frame, e ecs.Entity, desired geom.Vec3, gait Gait) {
	body, tracker := f.Body(e), ground.Trackers.Get(f, e)
	if f.Physics.Asleep(body) && desired == (geom.Vec3{}) {
		return
	}
	normal, groundVelocity := tracker.Surface()
	uphill := geom.V(desired.X, climb(desired, normal), desired.Z).Unit().Scale(desired.Length())
	target := uphill.AddScaled(f.GravityOn(e).Reject(normal), -creep*world.Dt)

	velocity := f.Physics.Velocity(body).Sub(groundVelocity)
	velocity = velocity.Add(target.Sub(velocity.Reject(normal)).Limit(float32(gait.Acceleration * world.Dt)))
	// What rises faster than its legs could take it has been thrown, and is left to fly.
	const slowest = 0.3 // m/s
	pace := geom.Max(desired.Length(), velocity.Flat().Length())
	moves := desired != (geom.Vec3{}) || pace > slowest || tracker.OnStep()
	if moves && velocity.Y <= geom.Max(pace, slowest)*steepestStride {
		if l, found := legsOf(f, e, gait.StepHeight); found {
			velocity = l.followGround(velocity)
		}
	}
	f.Physics.SetVelocity(body, velocity.Add(groundVelocity))
}

// climb returns how fast something rises that moves along a plane.
func climb(velocity, normal geom.Vec3) float32 { return -velocity.Flat().Dot(normal) / normal.Y }

// followGround returns the velocity that keeps a character's feet on the ground for one more
// tick. Without it, a kerb or the top of a ramp would turn a run into a flight.
func (l *legs) followGround(velocity geom.Vec3) geom.Vec3 {
	const (
		noise     = 0.15 // m/s; a smaller correction is left to the contacts
		foresight = 3    // ticks over which the rise to a step is spread
	)
	next, way, velocity := l.findFooting(velocity)
	rise := float32(next.rise * physics.TickRate)
	if next.kind == none {
		velocity.Y = geom.Min(velocity.Y, geom.Max(climb(velocity, l.normal), 0))
		return velocity
	}
	if next.kind == loose || next.kind == brink && rise < 0 {
		_, sinking := l.tracker.Surface()
		velocity.Y = geom.Min(velocity.Y, geom.Max(geom.Max(rise, 0), -sinking.Y))
		return velocity
	}

	stride := geom.Max(way.Length()*steepestStride, geom.Abs(climb(way, l.normal))) + margin
	lift := geom.Max(next.rise, geom.Min(-stride, next.rise/2))
	ahead := l.feel(way.Scale(foresight))
	switch {
	case lift < -stride && !l.tracker.Touching():
		velocity.Y = geom.Min(velocity.Y, 0)
	case ahead.kind == step && ahead.rise > geom.Max(next.rise, 0)+castGap:
		velocity.Y = l.stepTo(next, geom.Max(lift, ahead.rise/foresight))
	case geom.Abs(next.rise) > stride || next.kind == step && (way != geom.Vec3{} || !l.walkable(next.Normal)):
		velocity.Y = l.stepTo(next, lift)
	case geom.Abs(rise-velocity.Y) >= noise || l.tracker.OnStep():
		velocity.Y = rise
		l.standOn(next, next.Normal) // until the contacts take over
	}
	return velocity
}

// stepTo raises or lowers the character as far as there is room, and returns the vertical speed that holds it there.
// A step is taken by place and not by speed, or the last of a flight of stairs would be a jump.
func (l *legs) stepTo(next footing, lift float32) float32 {
	pose := l.f.Physics.Pose(l.body)
	pose.Position = pose.Position.Add(l.room(lift))
	l.f.Physics.SetPose(l.body, pose)
	l.standOn(next, geom.Up(1))
	return float32(l.f.GravityOn(l.self).Y * (-creep * world.Dt))
}

func (l *legs) standOn(next footing, normal geom.Vec3) {
	foothold := physics.Touch{Other: next.Body, Position: next.Position, Normal: normal}
	ground.SetFoothold.Raise(l.f, ground.Foothold{Entity: l.self, Ground: foothold})
}
