package enemy

import (
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

func headFor(f *world.Frame, step agent.Step) {
	if m := minds.Get(f, step.Entity); m != nil {
		m.heading = step.To.Sub(f.Pose(step.Entity).Position).Flat().Unit().Scale(1 - step.Yield)
		m.dropping = step.Drops
	}
}

// pursue walks after the target. Once it has got nowhere for too long, it shuns that for a while and reports false.
func (b *brain) pursue() bool {
	const sulk = 20 // s, as a prop will not come to it
	moves := b.approach(b.f.Pose(b.Target).Position)
	if b.heading == (geom.Vec3{}) {
		b.face(b.wayTo(b.Target))
	}
	if moves {
		return true
	}
	b.shunned = b.Target
	b.shunUntil = b.f.After(b.chase.Patience)
	if isProp(b.f, b.Target) {
		b.shunUntil = b.f.After(sulk)
	}
	return false
}

// approach walks to a place, and reports false once it has got nowhere for too long.
func (b *brain) approach(place geom.Vec3) bool {
	const crawl = 0.2                                              // of its speed
	pace := b.f.Physics.Velocity(b.f.Body(b.self)).Flat().Length() // as the physics left it
	b.walkTo(place)
	if pace > crawl*b.chase.Speed {
		b.stuckTicks = max(0, b.stuckTicks-1)
		return true
	}
	b.stuckTicks++
	return b.stuckTicks <= world.Ticks(b.chase.Patience)
}

// walkTo asks for a path, and follows what navigation made of the last tick's.
func (b *brain) walkTo(place geom.Vec3) {
	agent.Seek.Raise(b.f, agent.Step{Entity: b.self, To: place})
	b.face(b.heading)
	if b.dropping {
		const pace = 1.2 // m/s, at which it lands near the foot of the edge
		b.walk(b.heading.Scale(pace / geom.Max(pace, b.chase.Speed)))
	} else {
		b.step(b.heading)
	}
}

// step walks at a share of its speed, unless there is no floor that way: off the navmesh, only its feet can tell.
func (b *brain) step(way geom.Vec3) {
	const ahead, deepestStep = 0.3, 1.2 // m
	if way != (geom.Vec3{}) && !b.hasFloor(way.Unit().Scale(ahead), deepestStep) {
		way = geom.Vec3{}
	}
	b.walk(way)
}

// hasFloor reports whether there is anything to stand on at an offset from it, within a depth under its feet.
func (b *brain) hasFloor(offset geom.Vec3, depth float32) bool {
	f := b.f
	feet, waist := f.Pose(b.self).Position, f.Center(b.self)
	_, floor := f.Physics.Ray(waist.Add(offset), geom.Up(feet.Y-depth-waist.Y), physics.Filter{Except: f.Body(b.self)})
	return floor
}

func (b *brain) walk(way geom.Vec3) { b.stride(way.Scale(b.chase.Speed), b.chase.Acceleration) }

func (b *brain) stride(velocity geom.Vec3, acceleration float32) {
	const blur = 0.15 // m, by which the navmesh's voxels may understate a step
	f := b.f
	if ground.Trackers.Get(f, b.self).Grounded() {
		gait := movement.Gait{Acceleration: acceleration, StepHeight: f.NavmeshConfig().Climb + blur}
		movement.Walk(f, b.self, velocity, gait)
	}
}

// girth returns the radius of its collider.
func (b *brain) girth() float32 {
	if collider := world.Colliders.Get(b.f, b.self); collider != nil {
		return collider.Scaled(world.Nodes.Get(b.f, b.self).Scale).Radius
	}
	return 0
}

// face turns toward a direction, as fast as it can.
func (b *brain) face(way geom.Vec3) {
	const nearEnough = geom.Degree // so that it can fall asleep
	yaw, _ := geom.YawPitch(b.f.Pose(b.self).Orientation.Forward())
	wanted, _ := geom.YawPitch(way)
	most := float32(b.chase.TurnSpeed * (geom.Degree * world.Dt))
	if angle := geom.WrapAngle(wanted - yaw); way.Flat() != (geom.Vec3{}) && geom.Abs(angle) > nearEnough {
		b.turn(geom.Clamp(angle, -most, most))
	}
}

// turn turns it to the left, by an angle in radians.
func (b *brain) turn(angle float32) {
	pose := b.f.Pose(b.self)
	yaw, _ := geom.YawPitch(pose.Orientation.Forward())
	pose.Orientation = geom.AxisAngle(geom.Up(1), yaw+angle)
	b.f.Physics.SetPose(b.f.Body(b.self), pose)
}
