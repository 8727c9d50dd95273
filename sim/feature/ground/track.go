package ground

import (
	"cmp"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// A loose body must be held up for this many ticks to be firm ground.
const firmTicks = 3

func track(f *world.Frame) {
	for e, tracker := range Trackers.All(f) {
		if !f.Stores().Alive(tracker.standIn) { // The signal goes unheard while this system is off.
			tracker.standIn = 0
		}
		body := f.Body(cmp.Or(tracker.standIn, e))
		if f.Physics.Asleep(body) && f.Physics.Enabled(body) {
			continue
		}
		if touch, found, velocity := tracker.feel(f, e, body); found {
			tracker.stand(f, e, body, touch)
		} else {
			tracker.airTicks = min(tracker.airTicks+1, 1<<30)
			tracker.borneTicks = 0
			tracker.approach = velocity
			tracker.grounded = tracker.grounded &&
				world.Tick(tracker.airTicks) <= world.Ticks(Configs.Of(f, tracker.Config).Grace)
		}
	}
}

// feel returns a body's ground and velocity. A KCC on its feet knows both better than its body's contacts do.
func (t *Tracker) feel(
	f *world.Frame, e ecs.Entity, body physics.BodyID,
) (ground physics.Touch, found bool, velocity geom.Vec3) {
	if controller := kcc.Controllers.Get(f, e); controller != nil && t.standIn == 0 {
		ground, found = controller.Ground()
		return ground, found, controller.Velocity()
	}
	const alike = 0.999 // a cosine
	ground, found = t.findGround(f, body)
	t.onStep = t.foothold.Other != 0 && t.standIn == 0 && (!found || ground.Normal.Dot(t.foothold.Normal) < alike)
	if t.onStep {
		ground, found = t.foothold, true
	}
	t.foothold = physics.Touch{}
	return ground, found, f.Physics.Velocity(body)
}

// findGround returns the flattest walkable contact, with the impulse of all that holds the body up.
// Steep contacts that do so together are ground too, or whoever slid in between them could never leave.
func (t *Tracker) findGround(f *world.Frame, body physics.BodyID) (ground physics.Touch, found bool) {
	// Contacts are made a little before surfaces meet. Further than this, in metres, one holds nothing up.
	const furthest = 0.02
	var push geom.Vec3
	var bearing physics.Touch
	for _, touch := range f.Touches(body) {
		if touch.Separation > furthest {
			continue
		}
		push = push.AddScaled(touch.Normal, touch.Impulse)
		if touch.Normal.Y > ground.Normal.Y {
			ground = touch
		}
		if touch.Impulse > 0 && touch.Normal.Y > bearing.Normal.Y {
			bearing = touch
		}
	}
	if t.Walkable(f, bearing.Normal) { // To lean against a slope that it only nearly touches would make it creep.
		ground = bearing
	}
	ground.Impulse = push.Y
	if !t.Walkable(f, ground.Normal) {
		ground.Normal = push.Unit()
	}
	return ground, t.Walkable(f, ground.Normal)
}

func (t *Tracker) stand(f *world.Frame, e ecs.Entity, body physics.BodyID, ground physics.Touch) {
	// Less time in the air than this is a bump in the floor, and no landing.
	const shortestFlight = 10
	// Half a tick on, a turntable's velocity is along the chord, and its rider does not creep outward.
	velocity := f.Physics.VelocityAt(ground.Other, ground.Position)
	lastVelocity := t.velocity
	t.normal = ground.Normal
	belt := f.Physics.SurfaceVelocity(ground.Other, ground.Position, ground.Normal)
	t.velocity = velocity.AddScaled(f.Physics.AngularVelocity(ground.Other).Cross(velocity), world.Dt/2).Add(belt)
	if t.airTicks >= shortestFlight && t.standIn == 0 {
		f.Emit(world.Event{
			Kind: Landed, Entity: e, Position: ground.Position,
			Speed: geom.Max(0, velocity.Sub(t.approach).Dot(t.normal)),
		})
	}
	t.grounded = true
	t.airTicks = 0
	t.body = ground.Other

	// A loose body is held up if it bears a good part of the weight on it, or is not falling ever faster.
	halfPull := float32(f.GravityOn(e).Length() * (world.Dt / 2))
	switch motion := f.Physics.Motion(ground.Other); {
	case motion == physics.Static && belt == (geom.Vec3{}):
		t.saveSpot(f, e, body, ground)
		t.borneTicks = firmTicks
	case motion != physics.Dynamic:
		t.borneTicks = firmTicks
	case ground.Impulse >= f.Physics.Mass(body)*halfPull || lastVelocity.Y-t.velocity.Y <= halfPull:
		t.borneTicks = min(t.borneTicks+1, firmTicks)
	default:
		t.borneTicks = 0
	}
}
