package ground

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// saveSpot keeps the place under a body that touches static ground, if it is far enough from the last and safe.
func (t *Tracker) saveSpot(f *world.Frame, body physics.BodyID, ground physics.Touch, config *Config) {
	const rays = 8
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
	if floor, firm := firmGround(f, spot); firm {
		t.safeSpot = floor
	}
}

// firmGround looks for static ground within a step of a point. A trigger that lies
// on it spoils it: who came back on a jump pad might be thrown off for ever.
func firmGround(f *world.Frame, point geom.Vec3) (geom.Vec3, bool) {
	const step = 0.5 // m
	from, down := point.Add(geom.Up(step)), geom.Up(-2*step)
	floor, found := f.Physics.Ray(from, down, physics.Filter{StaticOnly: true})
	if !found {
		return point, false
	}
	first, _ := f.Physics.Ray(from, down, physics.Filter{StaticOnly: true, Triggers: true})
	return floor.Position, first.Owner == floor.Owner
}
