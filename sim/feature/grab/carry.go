package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// HandPoint returns where a grabber with the given gaze wants a load that it lifts.
func HandPoint(f *world.Frame, e ecs.Entity, gaze geom.Pose) geom.Vec3 {
	// A load sags by so many metres at full strain. It follows the look only so far down that it hides no feet.
	const sag, lowest, highest = 0.4, -18 * geom.Degree, 89 * geom.Degree
	grabber := Grabbers.Get(f, e)
	config := Configs.Of(f, grabber.Config)
	hands := geom.V(0, -config.HoldDrop, -config.HoldDistance)
	if grabber.burden == 0 {
		return gaze.Apply(hands)
	}
	strain := geom.Min(grabber.burden, 1)
	yaw, pitch := geom.YawPitch(gaze.Orientation.Forward())
	pitch = geom.Clamp(pitch, lowest, geom.Lerp(highest, 25*geom.Degree, strain))
	gaze.Orientation = geom.Euler(geom.V(pitch, yaw, 0))
	return gaze.Apply(hands).AddScaled(geom.Up(-sag), strain)
}

func shoulders(f *world.Frame, e ecs.Entity) geom.Vec3 {
	const belowEyes = 0.2
	return player.Gaze(f, e).Position.Sub(geom.Up(belowEyes))
}

func gripPoint(f *world.Frame, grabber *Grabber) geom.Vec3 {
	return f.Pose(grabber.held).Apply(grabber.grip)
}

func touchPoint(f *world.Frame, grabber *Grabber) geom.Vec3 {
	return f.Pose(grabber.held).Apply(grabber.touch)
}

// toHands returns the way from the held object to the hand point.
func toHands(f *world.Frame, e ecs.Entity, grabber *Grabber) geom.Vec3 {
	return HandPoint(f, e, player.Gaze(f, e)).Sub(gripPoint(f, grabber))
}

func outOfReach(f *world.Frame, e ecs.Entity, grabber *Grabber) bool {
	distance := Configs.Of(f, grabber.Config).BreakDistance
	switch {
	case grabber.manner == Clinging:
		return shoulders(f, e).Distance(gripPoint(f, grabber)) > grabber.span+1 ||
			!f.Physics.Enabled(f.Body(grabber.held)) || !player.AllControls.Has(f, e)
	case !isLoose(f, grabber.held):
		return true
	case grabber.manner == Carried && grabber.burden == 0:
		return toHands(f, e, grabber).Length() > distance
	case grabber.stooped:
		distance += stoop
	}
	return shoulders(f, e).Distance(touchPoint(f, grabber)) > distance+armLength
}

// slips reports whether a hold is lost.
func slips(f *world.Frame, e ecs.Entity, grabber *Grabber) bool {
	if grabber.manner == Clinging {
		return outOfReach(f, e, grabber)
	}
	// A thing lifted over a ledge, or swung past a post, is out of sight for about this many ticks.
	// A heavy one is slower.
	longestBlocked := world.Tick(8)
	if grabber.burden > 0 {
		longestBlocked = 90
	}
	grabber.blockedTicks++
	if !f.Blocked(shoulders(f, e), gripPoint(f, grabber)) {
		grabber.blockedTicks = 0
	}
	return outOfReach(f, e, grabber) || grabber.blockedTicks > longestBlocked || liftsItself(f, e, grabber)
}

// carry draws a load that one lifts alone to the hand point.
func carry(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	const sluggish, clearance = 0.4, 0.15 // of the hands' speed, at full strain; m over the feet
	config := Configs.Of(f, grabber.Config)
	body := f.Body(grabber.held)
	walk := f.Physics.Velocity(f.Body(e))
	way := toHands(f, e, grabber)
	if grabber.burden > 0 {
		way.Y = geom.Max(way.Y, f.Pose(e).Position.Y+clearance-f.Bottom(grabber.held))
	}
	vigour := geom.Lerp(1, sluggish, grabber.burden)
	// The cap gives way to the carrier's own speed, or the leash would make the load a parachute.
	velocity := walk.AddScaled(way, config.Stiffness*vigour).Limit(geom.Max(config.MaxSpeed*vigour, walk.Length()))
	velocity = easeAgainst(f, body, velocity, Strength(f, e))
	f.Physics.SetVelocity(body, velocity)

	if whole := ragdoll.Whole(f, grabber.held); whole != grabber.held {
		dragAlong(f, whole, grabber.held, velocity)
		return
	}
	const fastestTurn = 12 // rad/s
	turnByLook(f, e, grabber)
	turn := f.Pose(e).Orientation.Mul(grabber.turn).Mul(f.Physics.Pose(body).Orientation.Inverse()).Turn()
	f.Physics.SetAngularVelocity(body, turn.Scale(config.Stiffness*vigour).Limit(fastestTurn))
}

// turnByLook turns a load about its carrier's up and right, as far as the look has moved with [Turn] down.
func turnByLook(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	controls := player.AllControls.Get(f, e)
	if controls == nil {
		return
	}
	if yaw, pitch := controls.Diverted(); yaw != 0 || pitch != 0 {
		grabber.turn = geom.Euler(geom.V(pitch, yaw, 0).Scale(geom.Degree)).Mul(grabber.turn).Unit()
	}
}

// easeAgainst takes most of the push out of a velocity that drives a load into the level, where it would chatter,
// or into something that the hands could not lift, which it would ram along.
func easeAgainst(f *world.Frame, body physics.BodyID, velocity geom.Vec3, strength ecs.Option[float32]) geom.Vec3 {
	const touching, usualLean = 0.02, 0.3 // m, m/s
	for _, touch := range f.Touches(body) {
		lean := float32(usualLean)
		if f.Physics.Motion(touch.Other) == physics.Dynamic {
			mass, _ := ragdoll.Momentum(f, ragdoll.Whole(f, f.Owner(touch.Other)))
			if mass <= strength.Or(mass) {
				continue
			}
			lean = geom.Min(lean, strength.Value*(feeblePull*world.Dt)/f.Physics.Mass(body))
		}
		if touch.Separation <= touching {
			push := f.Physics.VelocityAt(touch.Other, touch.Position).Sub(velocity).Dot(touch.Normal)
			velocity = velocity.AddScaled(touch.Normal, geom.Max(0, push-lean))
		}
	}
	return velocity
}

// dragAlong gives a body's other limbs a little of the held one's velocity. They still
// dangle, but one forearm does not have to haul the whole weight and be torn off by it.
func dragAlong(f *world.Frame, character, held ecs.Entity, velocity geom.Vec3) {
	const share = 0.1
	for limb := range ragdoll.Parts(f, character) {
		if body := f.Body(limb); limb != held {
			f.Physics.SetVelocity(body, f.Physics.Velocity(body).Lerp(velocity, share))
		}
	}
}
