package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
)

// CollisionSystem lets a carrier and a load that it has dropped collide again, once they have parted.
// Any sooner, a crate dropped at one's feet would be a step into the air.
var CollisionSystem = world.System{
	Name: "carried_collisions", Help: "Lets a carrier and its dropped load collide again, once they have parted.",
	Run: collideAgain,
}

func collideAgain(f *world.Frame) {
	for e, grabber := range Grabbers.All(f) {
		if grabber.manner == Clinging || f.Tick < grabber.mantle.until {
			continue
		}
		if grabber.passing != 0 && !grabber.passes(f) && !overlaps(f, e, grabber.passing) {
			passThrough(f, e, 0)
		}
		if grabber.beside != 0 && !overlaps(f, e, grabber.beside) {
			stepPast(f, e, 0)
		}
	}
}

// passes reports whether it passes through its load. A prop that stays on the ground stays solid.
func (g *Grabber) passes(f *world.Frame) bool {
	return g.Lifts() || g.manner == Hoisted || g.manner == Dragged && ragdoll.Limbs.Has(f, g.held)
}

func overlaps(f *world.Frame, e, whole ecs.Entity) bool {
	for part := range ragdoll.Parts(f, whole) {
		if f.Physics.Enabled(f.Body(e)) && f.Physics.BodiesOverlap(f.Body(e), f.Body(part)) {
			return true
		}
	}
	return false
}

// passThrough makes a grabber pass through one whole, or none, in place of the last.
func passThrough(f *world.Frame, e, whole ecs.Entity) {
	grabber := Grabbers.Get(f, e)
	f.Physics.SetIgnored(f.Body(e), f.Body(grabber.passing), false) // It may have been standing when it was held.
	for part := range ragdoll.Parts(f, grabber.passing) {
		f.Physics.SetIgnored(f.Body(e), f.Body(part), false)
	}
	for part := range ragdoll.Parts(f, whole) {
		f.Physics.SetIgnored(f.Body(e), f.Body(part), true)
	}
	grabber.passing = whole
}

// stepPast makes a grabber pass through one friend, or none, in place of the last.
func stepPast(f *world.Frame, e, friend ecs.Entity) {
	grabber := Grabbers.Get(f, e)
	f.Physics.SetIgnored(f.Body(e), f.Body(grabber.beside), false)
	f.Physics.SetIgnored(f.Body(e), f.Body(friend), true)
	grabber.beside = friend
}
