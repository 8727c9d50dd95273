package attack

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// charge is a throw that waits for its button to come up.
type charge struct {
	began world.Tick `help:"The tick of the press."`
}

var charges = ecs.NewState[charge]("charging", "It is winding up for a throw.", Attackers)

// Charge returns how far a character has wound up for a throw, from 0 to 1, and whether it is doing so.
func Charge(f *world.Frame, e ecs.Entity) (share float32, charging bool) {
	const tap = 0.2 // of the charge time
	c := charges.Get(f, e)
	if c == nil {
		return 0, false
	}
	ticks := world.Ticks(Configs.Of(f, Attackers.Get(f, e).Config).ChargeTime)
	held := float32(f.Tick-c.began) / float32(max(ticks, 1))
	return geom.Clamp((held-tap)/(1-tap), 0, 1), true
}

// loadOf returns the whole that a character would throw, or zero.
func loadOf(f *world.Frame, e ecs.Entity) ecs.Entity {
	if grabber := grab.Grabbers.Get(f, e); grabber != nil && grabber.Manner() != grab.Clinging {
		return ragdoll.Whole(f, grabber.Held())
	}
	return 0
}

// windUp runs a charged throw, and reports whether that has taken the button. It neither lunges nor kicks, so that
// it is safe at an edge, and for the friend who catches.
func windUp(f *world.Frame, e ecs.Entity, config *Config, controls *player.Controls) bool {
	share, charging := Charge(f, e)
	switch {
	case config.ChargeTime == 0 || loadOf(f, e) == 0:
		charges.Remove(f, e)
		return false
	case !charging && controls.Down(world.Kick):
		charges.Set(f, e, charge{began: f.Tick})
	case charging && !controls.Down(world.Kick):
		charges.Remove(f, e)
		Swings.Set(f, e, Swing{began: f.Tick - world.Ticks(config.HitDelay), lunged: true, struck: true, thrown: true})
		f.Emit(world.Event{Kind: Began, Entity: e, Position: f.Center(e)})
		throw(f, e, config, share)
	}
	return true
}

// throw sends a load along the look, with a share of the full speed. All who hold it heave together.
func throw(f *world.Frame, thrower ecs.Entity, config *Config, share float32) {
	const tossSpeed, tossLoft, loft, heaveLoft = 3, 0.9, 0.14, 0.35 // m/s; the rises for each metre ahead
	load, burden := loadOf(f, thrower), grab.Grabbers.Get(f, thrower).Burden()
	grab.ReleaseGrabbed.Raise(f, load)
	if burden > grab.DragFactor {
		return
	}
	// Whatever swing the load had is taken out, so that it goes where the player looks. A run-up still counts.
	gaze := player.Gaze(f, thrower).Orientation
	way, speed := gaze.Forward(), pushSpeed(f, load, config)
	if burden > 0 {
		speed = geom.Min(speed, config.ThrowSpeed(burden))
	}
	switch {
	case burden > 1: // The look is down at it.
		way = gaze.Heading().Forward().Add(geom.Up(heaveLoft)).Unit()
	case config.ChargeTime > 0:
		way = way.Add(geom.Up(geom.Lerp(tossLoft, loft, geom.Sqrt(share)))).Unit()
	}
	speed = float32(speed * multiplier(f, load))
	if share < 1 {
		speed = geom.Lerp(geom.Min(tossSpeed, speed*0.6), speed, share)
	}
	runUp := geom.Max(0, f.Physics.Velocity(f.Body(thrower)).Dot(way))
	ragdoll.Fling(f, load, way.Scale(runUp))
	push(f, thrower, load, way, speed)
	if config.ChargeTime > 0 {
		hitPointBlank(f, load, way, speed)
	}
}

// ThrowSpeed returns the m/s of a full throw, for a load's [grab.Grabber.Burden].
// A third of one's strength goes at the push speed, and more with the same energy.
func (c *Config) ThrowSpeed(burden float32) float32 {
	return c.PushSpeed / geom.Sqrt(geom.Max(3*burden, 1))
}

// hitPointBlank lets a load hit whoever it already leans on, which to the physics is no impact.
func hitPointBlank(f *world.Frame, load ecs.Entity, way geom.Vec3, speed float32) {
	const squarely = -0.5 // a cosine
	mass, _ := ragdoll.Momentum(f, load)
	var buffer [16]physics.Touch
	for _, touch := range f.Physics.Touches(f.Body(load), buffer[:0]) {
		victim := f.Owner(touch.Other)
		ragdollable := ragdoll.Ragdollables.Get(f, victim)
		if ragdollable == nil || touch.Impulse == 0 || touch.Normal.Dot(way) > squarely {
			continue
		}
		if config := ragdoll.Configs.Of(f, ragdollable.Config); config.KnockdownMomentum.Set ||
			speed > config.ImpactSpeed {
			ragdoll.Knock.Raise(f, ragdoll.Hit{Character: victim, By: load, Momentum: float32(mass * speed), Blow: way})
		}
	}
}
