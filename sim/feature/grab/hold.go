package grab

import (
	"iter"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Carrier returns who holds an object, or any limb of the same body, or zero. Of several it returns the first.
// Whoever clings to a thing does not carry it.
func Carrier(f *world.Frame, object ecs.Entity) ecs.Entity {
	for e, grabber := range Holders(f, object) {
		if grabber.manner != Clinging {
			return e
		}
	}
	return 0
}

// Holders yields all who have their hands on an object, or on any limb of the same body.
func Holders(f *world.Frame, object ecs.Entity) iter.Seq2[ecs.Entity, *Grabber] {
	return func(yield func(ecs.Entity, *Grabber) bool) {
		whole := ragdoll.Whole(f, object)
		for e, grabber := range Grabbers.All(f) {
			if grabber.held != 0 && ragdoll.Whole(f, grabber.held) == whole && !yield(e, grabber) {
				return
			}
		}
	}
}

func takeOnRequest(f *world.Frame, hold Hold) {
	if Grabbers.Has(f, hold.Carrier) && canTake(f, hold.Carrier, f.Body(hold.Object)) {
		drop(f, hold.Carrier)
		take(f, hold.Carrier, hold.Object, f.Center(hold.Object))
	}
}

func take(f *world.Frame, e, target ecs.Entity, point geom.Vec3) {
	// A small thing is held by its centre, and a large one this far, in metres, in from where it was touched.
	const deepestGrip = 0.7
	for other := range Holders(f, target) {
		if !shares(f, e) || !shares(f, other) {
			drop(f, other)
		}
	}
	grabber := Grabbers.Get(f, e)
	whole := ragdoll.Whole(f, target)
	pose := f.Pose(target)
	grabber.held = target
	grabber.blockedTicks = 0
	grabber.touch = pose.Unapply(point)
	grabber.grip = pose.Unapply(point.Add(f.Center(target).Sub(point).Limit(deepestGrip)))
	grabber.turn = f.Pose(e).Orientation.Inverse().Mul(pose.Orientation)
	grabber.span = spanTo(f, e, whole, point)
	grabber.trail = f.Center(e)
	grabber.stooped = liesBelow(f, e, whole)
	team := teamOf(f, whole)
	team.share(f)
	ragdoll.SetCarried.Raise(f, ragdoll.Request{Character: whole, Active: true})
	f.Emit(world.Event{Kind: Grabbed, Entity: e, Other: whole, Position: point})
}

// drop is the one way that a hold ends, so nothing of it is ever left behind.
func drop(f *world.Frame, e ecs.Entity) {
	grabber := Grabbers.Get(f, e)
	if grabber == nil || grabber.held == 0 {
		return
	}
	held, whole := grabber.held, ragdoll.Whole(f, grabber.held)
	if grabber.manner != Clinging {
		f.Physics.SetWeightless(f.Body(held), false)
		f.Physics.Wake(f.Body(held))
	}
	grabber.held = 0
	grabber.burden = 0
	grabber.reaching = false
	setManner(f, e, grabber, Empty)
	unleash(f, grabber)
	ragdoll.SetCarried.Raise(f, ragdoll.Request{Character: whole, Active: Carrier(f, whole) != 0})
	f.Emit(world.Event{Kind: Dropped, Entity: e, Other: whole, Position: f.Center(held)})
}

// setManner also lets the look turn what one carries alone, if that is rigid.
func setManner(f *world.Frame, e ecs.Entity, grabber *Grabber, manner Manner) {
	grabber.manner = manner
	diversion := player.Diversion{Character: e}
	if manner == Carried && !ragdoll.Limbs.Has(f, grabber.held) {
		diversion.While = Turn
	}
	player.DivertLook.Raise(f, diversion)
}

func release(f *world.Frame, object ecs.Entity) {
	for e := range Holders(f, object) {
		drop(f, e)
	}
}

func removeGrabber(f *world.Frame, e ecs.Entity) {
	drop(f, e)
	passThrough(f, e, 0)
	stepPast(f, e, 0)
}

// forget ends an entity's hold, and anyone's hold on it.
func forget(f *world.Frame, e ecs.Entity) {
	drop(f, e)
	release(f, e)
}

// followEdit ends the holds that an edit has pulled apart, before a leash can yank anyone across the level.
func followEdit(f *world.Frame, _ world.Edit) {
	for e, grabber := range Grabbers.All(f) {
		if grabber.held == 0 {
			continue
		}
		if outOfReach(f, e, grabber) {
			drop(f, e)
		} else if grabber.manner == Carried && leashExcess(f, e, grabber) > 0 {
			unleash(f, grabber)
		}
	}
}
