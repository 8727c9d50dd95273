package ground

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// saveSpot keeps the place under a body that touches static ground, if it is far enough from the last and safe.
func (t *Tracker) saveSpot(f *world.Frame, e ecs.Entity, body physics.BodyID, ground physics.Touch) {
	const rays = 8
	config := Configs.Of(f, t.Config)
	// onGround returns the point of the touched plane that is under or over another.
	onGround := func(point geom.Vec3) geom.Vec3 {
		return point.Sub(geom.Up(point.Sub(ground.Position).Dot(ground.Normal) / ground.Normal.Y))
	}
	spot := onGround(f.Physics.Center(body))
	if spot.Distance(t.safeSpot) < config.SafeSpacing {
		return
	}
	for i := range rays {
		sin, cos := geom.SinCos(float32(i) * (2 * geom.Pi / rays))
		if _, firm := firmGround(f, onGround(spot.AddScaled(geom.V(cos, 0, sin), config.SafeRadius))); !firm {
			return
		}
	}
	if floor, firm := firmGround(f, spot); firm && (t.standIn == 0 || hasHeadroom(f, e, floor)) {
		t.safeSpot = floor
	}
}

// hasHeadroom reports whether an entity could stand on a spot. A ragdoll slides in where its character could not.
func hasHeadroom(f *world.Frame, e ecs.Entity, spot geom.Vec3) bool {
	const offFloor = 0.01 // m
	return !f.Blocked(spot.Add(geom.Up(offFloor)), spot.AddScaled(geom.Up(f.Center(e).Y-f.Bottom(e)), 2))
}

// firmGround looks for static ground within a step of a point. A trigger that lies
// on it spoils it: who came back on a jump pad might be thrown off for ever.
func firmGround(f *world.Frame, point geom.Vec3) (geom.Vec3, bool) {
	const step = 0.5 // m
	first, found := f.Physics.Ray(point.Add(geom.Up(step)), geom.Up(-2*step),
		physics.Filter{StaticOnly: true, Triggers: true})
	return first.Position, found && !world.Colliders.Get(f, ecs.Entity(first.Owner)).Trigger
}
