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
		enemy.heading = step.To.Sub(f.Pose(step.Entity).Position).Flat().Unit()
	}
}

// pursue walks after the target. Once it has got nowhere for too long,
// it shuns that player for a while and reports false.
func (m mind) pursue() bool {
	const crawl = 0.2                                              // of its speed
	pace := m.f.Physics.Velocity(m.f.Body(m.self)).Flat().Length() // as the physics left it
	m.walkTo(m.f.Pose(m.target).Position)
	if m.heading == (geom.Vec3{}) {
		m.face(m.wayTo(m.target))
	}
	if pace > crawl*m.config.Speed {
		m.stuckTicks = max(0, m.stuckTicks-1)
		return true
	}
	m.stuckTicks++
	if m.stuckTicks <= world.Ticks(m.config.Patience) {
		return true
	}
	m.shunned, m.shunUntil = m.target, m.f.After(m.config.Patience)
	return false
}

// walkTo asks for a path, and follows what navigation made of the last tick's.
func (m mind) walkTo(place geom.Vec3) {
	agent.Seek.Raise(m.f, agent.Step{Entity: m.self, To: place})
	m.face(m.heading)
	m.step(m.heading)
}

// step walks at a share of its speed, unless there is no floor that way: off the navmesh, only its feet can tell.
func (m mind) step(way geom.Vec3) {
	const ahead, deepestStep = 0.3, 1.2 // m
	f, body := m.f, m.f.Body(m.self)
	if way != (geom.Vec3{}) {
		feet, waist := f.Pose(m.self).Position, f.Center(m.self)
		probe := waist.AddScaled(way.Unit(), ahead)
		if _, floor := f.Physics.Ray(probe, geom.Up(feet.Y-deepestStep-waist.Y), physics.Filter{Except: body}); !floor {
			way = geom.Vec3{}
		}
	}
	if ground.Trackers.Get(f, m.self).Grounded() {
		const blur = 0.15 // m, by which the navmesh's voxels may understate a step
		gait := movement.Gait{Acceleration: m.config.Acceleration, StepHeight: f.NavmeshConfig().Climb + blur}
		movement.Walk(f, m.self, way.Scale(m.config.Speed), gait)
	}
}

// face turns toward a direction, as fast as it can.
func (m mind) face(way geom.Vec3) {
	const nearEnough = geom.Degree // so that it can fall asleep
	yaw, _ := geom.YawPitch(m.f.Pose(m.self).Orientation.Forward())
	wanted, _ := geom.YawPitch(way)
	most := float32(m.config.TurnSpeed * (geom.Degree * world.Dt))
	if angle := geom.WrapAngle(wanted - yaw); way.Flat() != (geom.Vec3{}) && geom.Abs(angle) > nearEnough {
		m.turn(geom.Clamp(angle, -most, most))
	}
}

// turn turns it to the left, by an angle in radians.
func (m mind) turn(angle float32) {
	pose := m.f.Pose(m.self)
	yaw, _ := geom.YawPitch(pose.Orientation.Forward())
	pose.Orientation = geom.AxisAngle(geom.Up(1), yaw+angle)
	m.f.Physics.SetPose(m.f.Body(m.self), pose)
}
