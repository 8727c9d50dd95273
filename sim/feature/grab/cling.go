package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Whoever clings is tied by the shoulders with a rope joint, so their weight comes on what they hold.

const (
	friendReach = 2.2 // m from the eyes
	friendSpan  = 1.4 // m, of two arms
	hangSpan    = 0.6 // m, of one
	towSpeed    = 2.4 // m/s
)

// Climbed is the event for a jump up from what a character hung from, which is its Other.
var Climbed = world.NewPredictedEvent("climbed")

// Hangs reports whether a character clings to something with no ground under its feet.
func Hangs(f *world.Frame, e ecs.Entity) bool {
	grabber := Grabbers.Get(f, e)
	return grabber != nil && grabber.manner == Clinging && !grounded(f, e)
}

// catch begins to cling.
func catch(f *world.Frame, e, target ecs.Entity, point geom.Vec3) {
	grabber := Grabbers.Get(f, e)
	grabber.mantle = mantle{}
	setManner(f, e, grabber, Clinging)
	holdAt(f, e, grabber, target, point)
	f.Emit(world.Event{Kind: Grabbed, Entity: e, Other: target, Position: point})
}

func holdAt(f *world.Frame, e ecs.Entity, grabber *Grabber, target ecs.Entity, point geom.Vec3) {
	if player.AllControls.Has(f, target) { // On its axis, so that a friend who looks about swings nobody round.
		point = f.Center(target)
	}
	grabber.held = target
	grabber.grip = f.Pose(target).Unapply(point)
	grabber.touch = grabber.grip
	if !staysSolid(f, e, target) { // A KCC knows nothing of what a joint lets through.
		passThrough(f, e, target)
	}
	tie(f, e, grabber, geom.Max(shoulders(f, e).Distance(point), shortestSpan(f, grabber)))
}

// staysSolid tells a wall or a bucket from a link or a friend, which give way to whoever clings to them.
func staysSolid(f *world.Frame, e, held ecs.Entity) bool {
	return !isLoose(f, held) || f.Mass(held) > f.Mass(e)
}

func shortestSpan(f *world.Frame, grabber *Grabber) float32 {
	if player.AllControls.Has(f, grabber.held) {
		return friendSpan
	}
	return hangSpan
}

func tie(f *world.Frame, e ecs.Entity, grabber *Grabber, span float32) {
	unleash(f, grabber)
	grabber.span = span
	grabber.leash = f.Physics.AddJoint(physics.JointDef{
		Kind: physics.Distance, Max: span, Collides: staysSolid(f, e, grabber.held),
		A: f.Body(e), FrameA: geom.At(f.Pose(e).Unapply(shoulders(f, e))),
		B: f.Body(grabber.held), FrameB: geom.At(grabber.grip),
	})
}

func cling(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	const longestFall = 20 // ticks
	friend := player.AllControls.Get(f, grabber.held)
	hangs := Configs.Of(f, grabber.Config).Hang
	jumps := player.AllControls.Get(f, e).Pressed(world.Jump)
	grabber.blockedTicks++
	if hangs || grounded(f, e) && grounded(f, grabber.held) {
		grabber.blockedTicks = 0
	}
	switch {
	case grabber.blockedTicks > longestFall || walksOff(f, e, grabber):
		drop(f, e)
		return
	case hangs && jumps && isBelow(f, e, gripPoint(f, grabber)) && isAnchored(f, grabber.held):
		climb(f, e, grabber)
		return
	case friend != nil && friend.Pressed(world.Jump) && !Hangs(f, grabber.held):
		held := grabber.held // A friend jumps free, or up to whoever holds them over a drop.
		drop(f, e)
		if isBelow(f, held, f.Center(e)) && isAnchored(f, e) {
			leap(f, held, e, f.Center(e))
		}
		return
	}
	holdOn(f, e, grabber)
}

// holdOn takes in the slack of a hold, and steadies one who hangs by it.
func holdOn(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	const ratchet, settle = 0.1, 3 // m; 1/s
	way := gripPoint(f, grabber).Sub(shoulders(f, e))
	shortest := shortestSpan(f, grabber)
	if span := geom.Max(way.Length(), shortest); span < grabber.span-ratchet || span == shortest &&
		span < grabber.span {
		tie(f, e, grabber, span)
	}
	pullUp(f, e, grabber.held, way, shortest)
	if player.AllControls.Has(f, grabber.held) {
		pullUp(f, grabber.held, e, way.Neg(), shortest)
	}
	if !grounded(f, e) && !isRope(f, f.Body(grabber.held)) { // A rope is for swinging on.
		sway := f.Physics.Velocity(f.Body(e)).Sub(f.Physics.Velocity(f.Body(grabber.held))).Flat()
		ragdoll.Push(f, e, sway.Scale(-settle*world.Dt))
	}
}

// walksOff reports whether one who holds a ledge from the ground is leaving it.
func walksOff(f *world.Frame, e ecs.Entity, grabber *Grabber) bool {
	const taut = 0.1 // m
	way := gripPoint(f, grabber).Sub(shoulders(f, e))
	return grounded(f, e) && !isLoose(f, grabber.held) && way.Length() > grabber.span-taut &&
		player.AllControls.Get(f, e).DesiredMove().Dot(way.Flat()) < 0
}

// pullUp draws one who hangs to within a span. A joint that shrank would drag a friend off their feet, and would
// leave a KCC where it is.
func pullUp(f *world.Frame, e, from ecs.Entity, way geom.Vec3, span float32) {
	const quickness, fastest, leeway = 8, 2.5, 0.02 // 1/s; m/s; m
	excess, velocity := way.Length()-span-leeway, f.Physics.Velocity(f.Body(e))
	swings := velocity.Flat().Length() > fastest // Along a wall, the pull would speed that up without end.
	if grounded(f, e) || !isAnchored(f, from) || way.Y < 0 || excess < 0 || swings {
		return
	}
	lack := geom.Min(float32(excess*quickness), fastest) - velocity.Dot(way.Unit())
	ragdoll.Push(f, e, way.Unit().Scale(geom.Clamp(lack, 0, 1)))
}

// isAnchored reports whether a chain of friends leads from an entity to something that bears it.
func isAnchored(f *world.Frame, e ecs.Entity) bool {
	for range world.MaxPlayers {
		if !player.AllControls.Has(f, e) || grounded(f, e) {
			return true
		}
		if !Hangs(f, e) {
			return false
		}
		e = Grabbers.Get(f, e).held
	}
	return false
}

// isBelow reports whether a point is over a character's chest.
func isBelow(f *world.Frame, e ecs.Entity, point geom.Vec3) bool {
	return point.Y > f.Center(e).Y+0.4 || !grounded(f, e) && point.Y > f.Center(e).Y+0.2
}

// climb takes the hands up a rope or past a friend who hangs. From the top it takes the whole character up.
func climb(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	held, top := grabber.held, gripPoint(f, grabber)
	link := linkAbove(f, held)
	switch above := Grabbers.Get(f, held); {
	case link != 0:
		holdAt(f, e, grabber, link, f.Center(link))
	case Hangs(f, held) && above.held != e:
		holdAt(f, e, grabber, above.held, gripPoint(f, above))
		stepPast(f, e, held)
	default:
		drop(f, e)
		leap(f, e, held, top)
	}
	f.Emit(world.Event{Kind: Climbed, Entity: e, Other: held, Position: top})
}
