package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// stance is what a round monster was like on its feet.
type stance struct {
	radius, friction, rolling, drag float32   `show:"no"`
	offset                          geom.Vec3 `show:"no"`
	kickScale                       float32   `show:"no"`
	grabbable                       bool      `show:"no"`
}

var stances = ecs.NewState[stance]("round", "It has curled up, and will stand again.", world.Bodies, world.Colliders)

// curlUp makes a ball of a standing capsule, the larger the more it has eaten. It reports whether it is one now.
func curlUp(f *world.Frame, e ecs.Entity) bool {
	const swell, perKilo = 1.25, 0.0018           // of its radius
	const friction, rolling, drag = 0.8, 0.1, 0.3 // so that a kick sends it a few metres
	status, standing := monster.Monsters.Get(f, e), world.Colliders.Get(f, e)
	if status.Round || standing == nil || standing.Shape != world.Capsule {
		return status.Round
	}
	collider, body := *standing, f.LiveBody(e)
	stances.Set(f, e, stance{
		collider.Radius, collider.Friction, collider.RollingResistance, body.LinearDrag,
		collider.Offset, swapKickScale(f, e, 1), grab.Grabbables.Has(f, e),
	})
	collider.Shape = world.Sphere
	collider.Radius = float32(collider.Radius * (swell + float32(perKilo*geom.Min(status.Eaten, 500))))
	collider.Offset.Y += collider.Radius - float32(collider.Height/2)
	collider.Friction = friction
	collider.RollingResistance = rolling
	body.Upright = false
	body.LinearDrag = drag
	world.Colliders.Set(f, e, collider)
	world.Bodies.Set(f, e, body)
	grab.Grabbables.Set(f, e, struct{}{})
	status.Round = true
	return true
}

// uncurl stands a round monster on its feet.
func uncurl(f *world.Frame, e ecs.Entity) {
	if status := monster.Monsters.Get(f, e); status != nil {
		status.Round = false
	}
	if !stances.Has(f, e) {
		return
	}
	was, collider, body := *stances.Get(f, e), *world.Colliders.Get(f, e), f.LiveBody(e)
	middle, bottom := f.Center(e), f.Bottom(e)
	stances.Remove(f, e)
	swapKickScale(f, e, was.kickScale)
	if !was.grabbable {
		grab.Grabbables.Remove(f, e)
	}
	collider.Shape = world.Capsule
	collider.Radius = geom.Min(was.radius, collider.Height/2)
	collider.Offset = was.offset
	collider.Friction = was.friction
	collider.RollingResistance = was.rolling
	body.Upright = true
	body.LinearDrag = was.drag
	body.AngularVelocity = geom.Vec3{}
	yaw, _ := geom.YawPitch(f.Pose(e).Orientation.Forward())
	pose := geom.Pose{Position: middle, Orientation: geom.AxisAngle(geom.Up(1), yaw)}
	world.Colliders.Set(f, e, collider)
	f.Move(e, pose)
	pose.Position.Y += bottom - f.Bottom(e)
	f.Move(e, pose)
	world.Bodies.Set(f, e, body)
}

// swapKickScale lets a ball be kicked along, however firmly its monster stands. It returns the scale that there was.
func swapKickScale(f *world.Frame, e ecs.Entity, scale float32) float32 {
	if multiplier := attack.Multipliers.Get(f, e); multiplier != nil {
		scale, multiplier.Scale = multiplier.Scale, scale
	}
	return scale
}

// rollFromKick has a kick roll a ball that is too heavy for the kicker to drag, or one player could not finish with it.
func (b *brain) rollFromKick(hit ragdoll.Hit) {
	const speed = 3 // m/s
	strength := grab.Strength(b.f, hit.By)
	if strength.Set && b.f.Mass(b.self) > grab.DragFactor*strength.Value {
		ragdoll.Push(b.f, b.self, hit.Blow.Flat().Unit().Scale(speed))
	}
}

// roll is all that a round one does. It stands up once it has lain in peace for its nap, or has too little in it.
func (b *brain) roll() State {
	const rolling, lingers = 0.5, 4 // m/s, s
	f, body := b.f, b.f.Body(b.self)
	if f.Tick < b.stunnedUntil || b.State != monster.Full {
		return monster.Full
	}
	if f.Physics.Velocity(body).Length() > rolling || grab.Carrier(f, b.self) != 0 || holdsFriend(f, b.self) {
		b.Until = max(b.Until, f.After(lingers))
	}
	stuffed := f.Mass(b.self)+b.swallow.Value.Heaviest > b.swallow.Value.Capacity
	if b.isSated() && (stuffed || !b.isDue()) || !ground.Trackers.Get(f, b.self).Grounded() {
		return monster.Full
	}
	uncurl(f, b.self)
	return Return
}
