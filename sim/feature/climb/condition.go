package climb

import (
	"cmp"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// applyGrabRules turns on shared holds and hanging. It limits strength and charges throws, unless the level has.
func (c crag) applyGrabRules() {
	const strength, chargeTime = 60, 0.6 // kg, s
	grabs, kick := grab.Configs.Main(c.f), attack.Configs.Main(c.f)
	grabs.Strength = ecs.Some(grabs.Strength.Or(strength))
	grabs.Shared = true
	grabs.Hang = true
	kick.ChargeTime = cmp.Or(kick.ChargeTime, chargeTime)
}

func (c crag) applyCondition() {
	const iceGrip, lowGravity = 0.25, 0.45 // as shares of the usual
	settings := c.f.Settings()
	switch c.plan.Condition {
	case Ice:
		movement.Configs.Main(c.f).Acceleration *= iceGrip
	case LowGravity:
		settings.Gravity = settings.Gravity.Scale(lowGravity)
	case Darkness:
		settings.Sun.Color = world.Color{0.55, 0.65, 1}
		settings.Sun.Intensity = 0.45
		settings.Ambient = world.Color{0.19, 0.22, 0.34}
		settings.Sky = world.Color{0.06, 0.08, 0.19}
		settings.Fog.Color = world.Color{0.13, 0.16, 0.28}
	case Clear, SwingingBucket:
	}
	for avatar := range player.Players.All(c.f) {
		c.adapt(avatar)
	}
}

// adapt fits what is new on the crag to its condition. On ice it is the loose things that are slippery: to change the
// floor would be to bake its navmesh again.
func (c crag) adapt(e ecs.Entity) {
	const iceFriction = 0.08 // as a share of the usual
	f := c.f
	switch c.plan.Condition {
	case Ice:
		body, collider := world.Bodies.Get(f, e), world.Colliders.Get(f, e)
		if body != nil && collider != nil && !body.Kinematic && !body.Upright {
			slippery := *collider
			slippery.Friction *= iceFriction
			world.Colliders.Set(f, e, slippery)
		}
	case Darkness:
		if player.IsPlayer(f, e) {
			presentation.Lights.Set(f, e, presentation.Light{
				Color: world.Color{1, 0.8, 0.55}, Intensity: 9, Range: 11, Offset: geom.Up(2.3), Flicker: 0.1,
			})
		}
	case Clear, LowGravity, SwingingBucket:
	}
}

// swing moves the bucket from side to side along its lip. The fuller it is the less it swings, and from half full it
// hangs still, so that the heap in it can sleep.
func (c crag) swing() {
	const reach, period, settling = 1.5, 7, 0.3 * world.Dt // m, s, m in a tick
	if c.plan.Condition != SwingingBucket {
		return
	}
	full := c.scales.bucket / geom.Max(c.tare()+c.scales.cargo, 1)
	wanted := float32(reach * geom.Clamp(float32(4*(0.5-full)), 0, 1))
	if c.clock <= 1 {
		c.sway = wanted
	}
	c.sway = geom.Clamp(wanted, c.sway-settling, c.sway+settling)
	sin, _ := geom.SinCos(float32(float32(c.clock%world.Ticks(period)) * (2 * geom.Pi * world.Dt / period)))
	way := c.lip.Apply(geom.V(float32(c.sway*sin), 0, 0)).Sub(c.f.Pose(c.bucket).Position)
	if c.sway == 0 {
		way = geom.Vec3{}
	}
	if velocity := way.Scale(1 / world.Dt); velocity != c.f.Physics.Velocity(c.f.Body(c.bucket)) {
		c.f.Physics.SetVelocity(c.f.Body(c.bucket), velocity)
	}
}
