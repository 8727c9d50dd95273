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
	if enemy := Enemies.Get(f, step.Entity); enemy != nil {
		enemy.heading = step.To.Sub(f.Pose(step.Entity).Position).Flat().Unit().Scale(1 - step.Yield)
		enemy.dropping = step.Drops
	}
}

// pursue walks after the target. Once it has got nowhere for too long,
// it shuns that player for a while and reports false.
func (b brain) pursue() bool {
	const crawl = 0.2                                              // of its speed
	pace := b.f.Physics.Velocity(b.f.Body(b.self)).Flat().Length() // as the physics left it
	b.walkTo(b.f.Pose(b.target).Position)
	if b.heading == (geom.Vec3{}) {
		b.face(b.wayTo(b.target))
	}
	if pace > crawl*b.config.Speed {
		b.stuckTicks = max(0, b.stuckTicks-1)
		return true
	}
	b.stuckTicks++
	if b.stuckTicks <= world.Ticks(b.config.Patience) {
		return true
	}
	b.shunned = b.target
	b.shunUntil = b.f.After(b.config.Patience)
	return false
}

// walkTo asks for a path, and follows what navigation made of the last tick's.
func (b brain) walkTo(place geom.Vec3) {
	agent.Seek.Raise(b.f, agent.Step{Entity: b.self, To: place})
	b.face(b.heading)
	if b.dropping {
		const pace = 1.2 // m/s, at which it lands near the foot of the edge
		b.walk(b.heading.Scale(pace / geom.Max(pace, b.config.Speed)))
	} else {
		b.step(b.heading)
	}
}

// step walks at a share of its speed, unless there is no floor that way: off the navmesh, only its feet can tell.
func (b brain) step(way geom.Vec3) {
	const ahead, deepestStep = 0.3, 1.2 // m
	f, body := b.f, b.f.Body(b.self)
	if way != (geom.Vec3{}) {
		feet, waist := f.Pose(b.self).Position, f.Center(b.self)
		probe := waist.AddScaled(way.Unit(), ahead)
		if _, floor := f.Physics.Ray(probe, geom.Up(feet.Y-deepestStep-waist.Y), physics.Filter{Except: body}); !floor {
			way = geom.Vec3{}
		}
	}
	b.walk(way)
}

func (b brain) walk(way geom.Vec3) {
	f := b.f
	if ground.Trackers.Get(f, b.self).Grounded() {
		const blur = 0.15 // m, by which the navmesh's voxels may understate a step
		gait := movement.Gait{Acceleration: b.config.Acceleration, StepHeight: f.NavmeshConfig().Climb + blur}
		movement.Walk(f, b.self, way.Scale(b.config.Speed), gait)
	}
}

// face turns toward a direction, as fast as it can.
func (b brain) face(way geom.Vec3) {
	const nearEnough = geom.Degree // so that it can fall asleep
	yaw, _ := geom.YawPitch(b.f.Pose(b.self).Orientation.Forward())
	wanted, _ := geom.YawPitch(way)
	most := float32(b.config.TurnSpeed * (geom.Degree * world.Dt))
	if angle := geom.WrapAngle(wanted - yaw); way.Flat() != (geom.Vec3{}) && geom.Abs(angle) > nearEnough {
		b.turn(geom.Clamp(angle, -most, most))
	}
}

// turn turns it to the left, by an angle in radians.
func (b brain) turn(angle float32) {
	pose := b.f.Pose(b.self)
	yaw, _ := geom.YawPitch(pose.Orientation.Forward())
	pose.Orientation = geom.AxisAngle(geom.Up(1), yaw+angle)
	b.f.Physics.SetPose(b.f.Body(b.self), pose)
}
