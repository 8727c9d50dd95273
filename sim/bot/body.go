package bot

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// body turns what a bot wants in one tick into a player's input.
type body struct {
	f    *world.Frame
	self ecs.Entity
	feet geom.Vec3
	eyes geom.Vec3
	held ecs.Entity // a whole

	pitfall ecs.Entity // what it is not to take for a floor

	move    geom.Vec3 // in the world, at most 1 long
	look    geom.Vec3 // zero for where it moves
	buttons action.Buttons
}

func bodyOf(f *world.Frame, avatar ecs.Entity) body {
	return body{
		f: f, self: avatar, held: heldBy(f, avatar),
		feet: f.Pose(avatar).Position, eyes: player.Gaze(f, avatar).Position,
	}
}

// heldBy returns the whole of what an avatar holds, or 0.
func heldBy(f *world.Frame, avatar ecs.Entity) ecs.Entity {
	if grabber := grab.Grabbers.Get(f, avatar); grabber != nil {
		return ragdoll.Whole(f, grabber.Held())
	}
	return 0
}

func (b *body) controls() *player.Controls { return player.AllControls.Get(b.f, b.self) }

// input turns the head no faster than a hand on a mouse does.
func (b *body) input() action.State {
	const fastestTurn = 10 // degrees in a tick
	yaw, pitch := b.controls().Angles()
	if b.look == (geom.Vec3{}) {
		b.look = b.move
	}
	if b.look != (geom.Vec3{}) {
		wantedYaw, wantedPitch := geom.YawPitch(b.look)
		turn := geom.WrapAngle(wantedYaw-float32(yaw*geom.Degree)) / geom.Degree
		yaw += geom.Clamp(turn, -fastestTurn, fastestTurn)
		pitch += geom.Clamp(wantedPitch/geom.Degree-pitch, -fastestTurn, fastestTurn)
	}
	return b.inputFor(yaw, pitch, geom.AxisAngle(geom.Up(1), float32(yaw*geom.Degree)).Unrotate(b.move))
}

// inputFor returns the input with its buttons, a look in degrees, and a move in the space of that look.
func (b *body) inputFor(yaw, pitch float32, move geom.Vec3) (input action.State) {
	input.SetLook(yaw, pitch)
	if !b.controls().IgnoresMove() { // After a fall it has to let go.
		input.SetMove(move.X, -move.Z)
	}
	input.Buttons = b.buttons
	return input
}

func (b *body) lookAt(place geom.Vec3) { b.look = place.Sub(b.eyes) }

// faces reports whether its head has come round to where it wants to look.
func (b *body) faces() bool {
	const near = 0.998 // the cosine of 3.6°
	return player.Gaze(b.f, b.self).Orientation.Forward().Dot(b.look.Unit()) > near
}

// distance returns how far a place is, seen from above.
func (b *body) distance(place geom.Vec3) float32 { return place.Sub(b.feet).Flat().Length() }

func (b *body) press(button action.Buttons) {
	if !b.controls().Down(button) {
		b.buttons |= button
	}
}

// struggle presses jump five times a second.
func (b *body) struggle() {
	if b.f.Tick%12 == 0 {
		b.press(world.Jump)
	}
}

func (b *body) letGo() {
	if b.held != 0 {
		b.press(world.Grab)
	}
}

// reachFor grabs a thing once the aim is on it.
func (b *body) reachFor(thing ecs.Entity) {
	b.lookAt(ragdoll.Center(b.f, thing))
	if target, _ := grab.Candidate(b.f, b.self, player.Gaze(b.f, b.self)); ragdoll.Whole(b.f, target) == thing {
		b.press(world.Grab)
	}
}

// toss taps the button, and so throws gently.
func (b *body) toss() { b.press(world.Kick) }

// hurl winds up, and throws the way that it wants to look once it has, and is ready.
func (b *body) hurl(ready bool) {
	if charge, _ := attack.Charge(b.f, b.self); charge < 1 || !ready || !b.faces() {
		b.buttons |= world.Kick
	}
}

// throwSpeed returns how fast a full throw sends the load, in m/s.
func (b *body) throwSpeed() float32 {
	config := attack.Configs.Main(b.f)
	if attacker := attack.Attackers.Get(b.f, b.self); attacker != nil {
		config = attack.Configs.Of(b.f, attacker.Config)
	}
	return config.ThrowSpeed(grab.Grabbers.Get(b.f, b.self).Burden())
}

// aimThrow looks as far above a place as the load will drop on its way there.
func (b *body) aimThrow(place geom.Vec3) {
	const loft = 0.14 // the rise for each metre that a throw adds to the look
	way := place.Sub(b.f.Center(b.held))
	far := geom.Max(way.Flat().Length(), 0.5)
	time := far / b.throwSpeed()
	rise := geom.Clamp((way.Y-float32(b.f.Settings().Gravity.Y*time*time/2))/far-loft, -1, 0.7)
	b.look = place.Sub(b.feet).Flat().Unit().Add(geom.Up(rise))
}

// flat returns the level direction of a way.
func flat(way geom.Vec3) geom.Vec3 { return way.Flat().Unit() }
