package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// mantle is a leap up to a ledge that is under way.
type mantle struct {
	landing  geom.Vec3
	until    world.Tick
	crossing bool // it is over the ledge
}

// leap sends a character up to a point of what it hung from, or to the feet of the friend that that is.
func leap(f *world.Frame, e, from ecs.Entity, top geom.Vec3) {
	const clearance, inland, lasts = 0.4, 0.4, 2 // m; m; s
	grabber, feet := Grabbers.Get(f, e), f.Pose(e)
	if grabber == nil {
		return
	}
	if player.AllControls.Has(f, from) {
		top = f.Pose(from).Position
		passThrough(f, e, from)
	}
	way := top.Sub(feet.Position)
	speed := geom.Sqrt(2 * geom.Abs(f.GravityOn(e).Y) * (geom.Max(way.Y, 0) + clearance))
	f.Physics.SetVelocity(f.Body(e), f.Physics.VelocityAt(f.Body(from), top).Add(geom.Up(speed)))
	ground.LeftGround.Raise(f, e)
	onward := way.Flat().AddScaled(feet.Orientation.Forward(), 0.1).Unit()
	grabber.mantle = mantle{landing: top.AddScaled(onward, inland), until: f.After(lasts)}
}

// finish sends a character on to its landing, once its feet have cleared the ledge.
func (m *mantle) finish(f *world.Frame, e ecs.Entity) {
	const hop, fastest = 0.5, 4 // s; m/s
	way := m.landing.Sub(f.Pose(e).Position)
	if f.Tick >= m.until || m.crossing || way.Y > 0 {
		return
	}
	rise := geom.Up(f.Physics.Velocity(f.Body(e)).Y)
	f.Physics.SetVelocity(f.Body(e), way.Flat().Scale(1/hop).Limit(fastest).Add(rise))
	m.crossing = true
}
